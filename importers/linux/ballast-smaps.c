/* /proc/PID/smaps and smaps_rollup; pmap, which is made from them, is the same format.
 *
 *   7f3b00000000-7f3b00300000 rw-s 00000000 fe:00 1056800     /opt/level (2).pak
 *   Size:               3072 kB
 *   Rss:                1024 kB
 *   VmFlags: rd wr sh
 *
 * Names hold spaces and colons, keys vary with the kernel, and there is no total.
 */

#include "importers/ballast-importer.h"
#include "importers/linux/ballast-pmap.h"

#define ROLLUP "[rollup]"
#define MAX_LINES_BETWEEN 8

typedef struct
{
  guint64 start, end;
  BallastSpan permissions, name;
} Header;

static gboolean
split_header (BallastSpan line, Header *header)
{
  BallastSpan offset, device, inode;

  line = ballast_span_trim_start (line);
  if (!ballast_span_eat_hex (&line, &header->start) || !ballast_span_eat (&line, "-") ||
      !ballast_span_eat_hex (&line, &header->end) ||
      !ballast_span_next_word (&line, &header->permissions) ||
      !ballast_span_next_word (&line, &offset) || !ballast_span_next_word (&line, &device) ||
      !ballast_span_next_word (&line, &inode))
    return FALSE;

  header->name = ballast_span_trim (line);
  return header->permissions.len == 4 && ballast_span_contains (device, ":") &&
         header->start <= header->end;
}

static gboolean
split_field (BallastSpan line, BallastSpan *key, BallastSpan *value)
{
  if (!ballast_span_cut (ballast_span_trim_start (line), ":", key, value))
    return FALSE;

  *value = ballast_span_trim (*value);
  return !ballast_span_contains (*key, " ");
}

static BallastMatch
smaps_sniff (BallastSpan head)
{
  BallastSpan line, before = { "", 0 }, key, value;
  gboolean has_header = FALSE;
  Header header;

  while (ballast_span_next_line (&head, &line))
    {
      if (line.len == 0)
        continue;
      if (ballast_pmap_starts_at (line, before))
        return BALLAST_MATCH_LIKELY;

      if (!split_field (line, &key, &value))
        has_header = split_header (line, &header);
      else if (has_header && ballast_mapping_key_get_figures (key) != 0 &&
               ballast_span_ends_with (value, " kB"))
        return BALLAST_MATCH_LIKELY;
      before = line;
    }

  return BALLAST_MATCH_NONE;
}

/* The range of a rollup is not a size. */
static gboolean
add_mapping (BallastMappings *mappings, Header header)
{
  return ballast_mappings_add (
      mappings, (BallastMapping){ header.start,
                                  ballast_span_is (header.name, ROLLUP) ? header.start : header.end,
                                  ballast_builder_intern (mappings->builder, header.name),
                                  ballast_builder_intern (mappings->builder, header.permissions) });
}

/* A rollup is the sum of a process, and so a report by itself. */
static gboolean
starts_report (BallastMappings *mappings, Header header)
{
  return ballast_span_is (header.name, ROLLUP) ||
         mappings->list.items[0].start == mappings->list.items[0].end ||
         ballast_mappings_start_again (mappings, header.start, header.name);
}

/* A loop may print the time, or a rule, between two readings. */
static gboolean
precedes_report (BallastMappings *mappings, BallastSpan ahead)
{
  BallastSpan line;
  Header header;

  for (guint i = 0; i < MAX_LINES_BETWEEN && ballast_span_next_line (&ahead, &line); i++)
    if (split_header (line, &header))
      return starts_report (mappings, header);

  return FALSE;
}

static gboolean
read_field (BallastMappingFigures *figures, BallastSpan line)
{
  BallastSpan key, value;
  guint wanted;

  if (!split_field (line, &key, &value))
    return FALSE;

  wanted = ballast_mapping_key_get_figures (key);
  return wanted == 0 || (ballast_span_cut (value, " kB", &value, NULL) &&
                         ballast_mapping_figures_add (figures, wanted, value));
}

static void
check_complete (BallastMappings *mappings)
{
  for (guint32 i = 1; i < mappings->list.len; i++)
    if (mappings->list.items[i].figures.known != mappings->list.items[0].figures.known)
      {
        ballast_builder_warn_cut_off (mappings->builder,
                                      _ ("Some mappings lack values that others have, so the file "
                                         "is truncated or damaged. The totals may be too low."));
        return;
      }
}

static void
read_smaps (BallastMappings *mappings, Header header)
{
  gboolean can_go_on = add_mapping (mappings, header);
  BallastSpan line, ahead;

  while (can_go_on && ballast_input_next_line_and_look (mappings->input, &line, &ahead))
    if (split_header (line, &header))
      {
        if (starts_report (mappings, header))
          ballast_input_end_report (mappings->input);
        else
          can_go_on = add_mapping (mappings, header);
      }
    else if (line.len > 0 &&
             !read_field (&mappings->list.items[mappings->list.len - 1].figures, line) &&
             !precedes_report (mappings, ahead))
      ballast_input_reject_line (mappings->input, _ ("a mapping, or a line such as “Rss: 4 kB”"));

  check_complete (mappings);
}

static gboolean
smaps_parse (BallastInput *input, BallastBuilder *builder, GError **error)
{
  g_auto (BallastMappings) mappings = { input, builder };
  g_autoptr (GString) before = g_string_new (NULL);
  BallastSpan line;
  Header header;

  while (!ballast_builder_has_failed (builder) && ballast_input_next_line (input, &line))
    if (split_header (line, &header))
      read_smaps (&mappings, header);
    else if (ballast_pmap_starts_at (line, ballast_span (before->str)))
      ballast_pmap_read (&mappings, line, ballast_span (before->str));
    else if (line.len > 0)
      g_string_append_len (g_string_truncate (before, 0), line.data, (gssize) line.len);

  return ballast_mappings_finish (&mappings, error);
}

const BallastImporter ballast_importer_smaps = {
  .id = "smaps",
  .title = N_ ("A process's mappings, from smaps or pmap"),
  .platform = "Linux",
  .command = "cat /proc/PID/smaps > app.smaps",
  .sniff = smaps_sniff,
  .parse = smaps_parse,
  .shows_last_report = TRUE,
};
