/* pmap, whose columns depend on its options and on the kernel:
 *
 *   4100:   ./demo
 *   Address           Kbytes     RSS   Dirty Mode  Mapping
 *   000055d000002000      16      16       0 r-x-- demo
 *   00007f3b00000000    3072    1024    1024 rw---   [ anon ]
 *   ---------------- ------- ------- -------
 *   total kB            3088    1040    1024
 *
 * With no option or with -q there is no header. The VmFlags of -XX hold spaces.
 */

#include "importers/linux/ballast-pmap.h"

#include <glib/gi18n.h>

#include "importers/linux/ballast-native-frames.h"

#define MAX_COLUMNS 64

typedef struct
{
  guint figures[MAX_COLUMNS]; /* of those between the address and the flags or the name */
  guint n_columns;
  guint permissions, size; /* columns */
  gsize name_offset;       /* where flags come before the name; otherwise 0 */
} Columns;

static gboolean
split_title (BallastSpan line, gint64 *pid, BallastSpan *command)
{
  BallastSpan number;

  return ballast_span_cut (line, ": ", &number, command) && ballast_span_to_count (number, pid);
}

static gboolean
read_header (BallastSpan line, Columns *columns)
{
  BallastSpan rest = line, word;

  *columns = (Columns){ .permissions = BALLAST_NONE, .size = BALLAST_NONE };
  if (!ballast_span_next_word (&rest, &word) || !ballast_span_is_caseless (word, "Address"))
    return FALSE;

  while (ballast_span_next_word (&rest, &word) && columns->n_columns < MAX_COLUMNS)
    {
      if (ballast_span_is_caseless (word, "VmFlags") && ballast_span_next_word (&rest, &word))
        columns->name_offset = word.data - line.data;
      if (ballast_span_is_caseless (word, "Mapping"))
        return columns->permissions != BALLAST_NONE && columns->size != BALLAST_NONE;

      if (ballast_span_is_caseless (word, "Mode") || ballast_span_is_caseless (word, "Perm"))
        columns->permissions = columns->n_columns;
      if (ballast_mapping_key_get_figures (word) == 1u << BALLAST_FIGURE_VIRTUAL)
        columns->size = columns->n_columns;
      columns->figures[columns->n_columns++] = ballast_mapping_key_get_figures (word);
    }

  return FALSE;
}

/* Old versions print a dash for what they do not know. */
static gboolean
add_cell (BallastMappingFigures *figures, guint wanted, BallastSpan cell)
{
  if (ballast_span_ends_with (cell, "K"))
    cell.len--;

  return wanted == 0 || ballast_span_is (cell, "-") ||
         ballast_mapping_figures_add (figures, wanted, cell);
}

static gboolean
split_row (const Columns *columns,
           BallastSpan line,
           BallastMapping *mapping,
           BallastSpan *permissions,
           BallastSpan *name)
{
  BallastSpan rest = line, cell;

  if (!ballast_span_next_word (&rest, &cell) || !ballast_span_to_hex (cell, &mapping->start))
    return FALSE;

  for (guint i = 0; i < columns->n_columns; i++)
    if (!ballast_span_next_word (&rest, &cell) ||
        !add_cell (&mapping->figures, columns->figures[i], cell))
      return FALSE;
    else if (i == columns->permissions)
      *permissions = cell;

  *name = ballast_span_trim (
      columns->name_offset > 0 ? ballast_span_from (line, columns->name_offset) : rest);
  mapping->end = mapping->start + MIN ((guint64) mapping->figures.values[BALLAST_FIGURE_VIRTUAL],
                                       G_MAXUINT64 - mapping->start);
  return permissions->len >= 4 && permissions->len <= 6 &&
         (permissions->data[0] == 'r' || permissions->data[0] == '-');
}

static gboolean
guess_columns (BallastSpan row, BallastSpan before, Columns *columns)
{
  static const char *const headers[] = { "Address Kbytes RSS Dirty Mode Mapping",
                                         "Address Kbytes Mode Mapping" };
  BallastSpan command;
  gint64 pid;

  for (guint i = 0; i < G_N_ELEMENTS (headers) && split_title (before, &pid, &command); i++)
    {
      BallastSpan permissions = { "", 0 }, name;
      BallastMapping mapping = { 0 };

      /* Only the plain form has a "K"; that keeps -dq, with more columns, from passing for it. */
      if (read_header (ballast_span (headers[i]), columns) &&
          split_row (columns, row, &mapping, &permissions, &name) &&
          (i == 0 || ballast_span_contains (row, "K ")))
        return TRUE;
    }

  return FALSE;
}

gboolean
ballast_pmap_starts_at (BallastSpan line, BallastSpan before)
{
  Columns columns;

  return read_header (line, &columns) || guess_columns (line, before, &columns);
}

/* "total kB 1 2 3", " total 1K", "mapped: 1K ..." of -d, or "1 2 3 KB" of -X. */
static gboolean
read_totals (const Columns *columns, BallastSpan line, BallastMappingFigures *totals)
{
  BallastMappingFigures read = { 0 };
  BallastSpan rest = ballast_span_trim (line), cell;

  if (!ballast_span_eat (&rest, "total kB") && !ballast_span_eat (&rest, "total") &&
      !ballast_span_eat (&rest, "mapped:") && !ballast_span_ends_with (rest, " KB"))
    return FALSE;

  for (guint i = columns->size; i < columns->n_columns && ballast_span_next_word (&rest, &cell);
       i++)
    if (!add_cell (&read, columns->figures[i], cell))
      return FALSE;

  *totals = read;
  return TRUE;
}

static gboolean
is_rule (BallastSpan line)
{
  line = ballast_span_trim (line);
  return line.len == 0 || ballast_span_starts_with (line, "---") ||
         ballast_span_starts_with (line, "==");
}

void
ballast_pmap_read (BallastMappings *mappings, BallastSpan line, BallastSpan before)
{
  BallastSpan command;
  gint64 pid;
  Columns columns;
  gboolean has_header = read_header (line, &columns), has_totals = FALSE;

  if (!has_header)
    guess_columns (line, before, &columns);
  if (split_title (before, &pid, &command))
    {
      ballast_set_command (mappings->builder, command);
      ballast_builder_set_pid (mappings->builder, pid);
    }

  for (gboolean has_line = !has_header || ballast_input_next_line (mappings->input, &line);
       has_line; has_line = ballast_input_next_line (mappings->input, &line))
    {
      BallastSpan permissions = { "", 0 }, name;
      BallastMapping mapping = { 0 };
      Columns next;

      if (split_title (line, &pid, &command) || read_header (line, &next))
        ballast_input_end_report (mappings->input);
      else if (split_row (&columns, line, &mapping, &permissions, &name))
        {
          mapping.name = ballast_builder_intern (mappings->builder, name);
          mapping.permissions = ballast_builder_intern (mappings->builder, permissions);
          if (!ballast_mappings_add (mappings, mapping))
            return;
        }
      else if (!has_totals && read_totals (&columns, line, &mappings->stated_totals))
        has_totals = TRUE;
      else if (!has_totals && !is_rule (line))
        ballast_input_reject_line (mappings->input, _ ("a mapping with a value in each column"));
    }

  if (!has_totals && has_header)
    ballast_builder_warn_cut_off (mappings->builder,
                                  _ ("The report is truncated before its totals."));
  else if (!has_totals)
    ballast_builder_warn (mappings->builder, _ ("There is no line of totals, so the report may be "
                                                "truncated; pmap -q also leaves it out."));
}
