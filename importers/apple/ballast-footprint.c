/* footprint: what the system charges to a process.
 *
 *   Orchard [410]: 64-bit    Footprint: 96 MB (16384 bytes per page)
 *     Dirty      Clean  Reclaimable    Regions    Category
 *     96 MB        0 B        10 MB          4    MALLOC_LARGE
 *     96 MB        0 B        10 MB          4    TOTAL
 *       phys_footprint: 96 MB
 *
 * Several processes are followed by what they share, and by a summary of it all. With
 * --noCategories there are no tables, and --sample puts "Time: 2025-05-06T09:30:00Z" above each
 * report.
 */

#include "importers/apple/ballast-apple-time.h"
#include "importers/apple/ballast-footprint-table.h"
#include "importers/io/ballast-json.h"

#define HEAD_SIZE (4 << 20)

/* How soon a report of several processes shows that it is one. */
#define SHARING_LOOK (256 << 10)

typedef struct
{
  BallastFootprint *footprint;
  GHashTable *processes; /* those seen, by string id */
  gint64 page_size;      /* 0 until stated */
  gboolean may_have_several;

  /* The open block. */
  BallastFootprintTable *table; /* NULL in a block of shared memory, and after TOTAL */
  BallastAppleSize stated;      /* by its title */
  guint columns[BALLAST_FOOTPRINT_N_COLUMNS];
  guint n_columns; /* 0 above its heading */
} Parser;

static gboolean
split_title (BallastSpan line, BallastSpan *process, gint64 *pid, BallastSpan *footprint)
{
  BallastSpan digits;

  if (!ballast_span_cut_last (line, " Footprint: ", &line, footprint) ||
      !ballast_span_cut_last (line, "]", process, NULL) ||
      !ballast_span_cut_last (*process, "[", NULL, &digits))
    return FALSE;

  process->len++;
  return ballast_span_to_count (digits, pid);
}

static gboolean
is_json (BallastSpan head)
{
  return ballast_json_has_path (head, "bytes per unit") ||
         (ballast_json_has_path (head, "processes/categories") &&
          ballast_span_contains (head, "\"reclaimable\""));
}

gint64
ballast_footprint_find_pid (BallastSpan head)
{
  gint64 found = BALLAST_UNKNOWN, pid;
  BallastSpan line, process, footprint;
  guint n_found = 0;

  if (is_json (head))
    while (ballast_span_cut (head, "\"pid\"", NULL, &head))
      {
        head = ballast_span_trim_start (head);
        ballast_span_eat (&head, ":");
        head = ballast_span_trim_start (head);
        n_found += ballast_span_eat_count (&head, &found);
      }
  else
    while (ballast_span_next_line (&head, &line))
      if (split_title (line, &process, &pid, &footprint))
        {
          found = pid;
          n_found++;
        }

  return n_found == 1 ? found : BALLAST_UNKNOWN;
}

/* The number of columns before "Category"; 0 if @line is not the heading. */
static guint
split_heading (BallastSpan line, guint *columns)
{
  guint n = 0, found[BALLAST_FOOTPRINT_N_COLUMNS];
  BallastSpan word;

  if (!ballast_span_starts_with (line, "Dirty") || !ballast_span_last_word (&line, &word) ||
      !ballast_span_is (word, "Category"))
    return 0;

  while (ballast_span_next_word (&line, &word))
    if (n == G_N_ELEMENTS (found) ||
        (found[n++] = ballast_footprint_find_column (word)) == BALLAST_NONE)
      return 0;

  memcpy (columns, found, n * sizeof *found);
  return n;
}

static BallastMatch
rate_line (BallastSpan line)
{
  guint columns[BALLAST_FOOTPRINT_N_COLUMNS];
  BallastSpan process, size;
  gint64 pid;

  if (split_heading (line, columns) > 1)
    return BALLAST_MATCH_CERTAIN;

  /* After a bullet or a comment's mark, a title is only quoted. */
  return ballast_span_ends_with (line, " bytes per page)") && !g_ascii_ispunct (line.data[0]) &&
                 split_title (line, &process, &pid, &size)
             ? BALLAST_MATCH_CERTAIN
             : BALLAST_MATCH_NONE;
}

static BallastMatch
footprint_sniff (BallastSpan head)
{
  return is_json (head) ? BALLAST_MATCH_CERTAIN
                        : ballast_apple_sniff (head, "footprint", rate_line);
}

/* A size without a unit is in pages, which need their size. */
static gboolean
eat_size (Parser *self, BallastSpan *text, BallastAppleSize *size)
{
  return ballast_apple_eat_size (text, self->page_size, size) &&
         (self->page_size > 0 || !g_ascii_isdigit (text->data[-1]));
}

/* Without a TOTAL row, the title tells how much is missing. */
static void
end_block (Parser *self)
{
  BallastFootprint *footprint = self->footprint;

  if (self->table == &footprint->processes && self->stated.value > 0 && self->n_columns == 0 &&
      !footprint->has_column[BALLAST_FOOTPRINT_DIRTY])
    ballast_footprint_add_lump (footprint, self->table, footprint->process, self->stated);
  if (self->table != NULL && self->stated.value > 0)
    ballast_footprint_add_total (self->table, BALLAST_FOOTPRINT_DIRTY, self->stated);
  if (self->table != NULL && self->n_columns > 0)
    ballast_builder_warn_cut_off (
        footprint->report.builder,
        _ ("A table has no TOTAL row, so the report was truncated or filtered."));

  self->table = NULL;
  self->stated = (BallastAppleSize){ 0 };
  self->n_columns = 0;
}

static void
begin_block (Parser *self, BallastFootprintTable *table, BallastSpan footprint)
{
  BallastSpan page;
  gint64 page_size;

  end_block (self);
  self->table = table;
  self->footprint->report.in_body = TRUE;
  if (table == &self->footprint->summary)
    self->may_have_several = FALSE;
  if (ballast_span_cut_last (footprint, "(", NULL, &page) &&
      ballast_span_eat_count (&page, &page_size) && page_size <= G_MAXINT32)
    self->page_size = page_size;

  footprint = ballast_span_trim_start (footprint);
  eat_size (self, &footprint, &self->stated);
}

static void
begin_process (Parser *self, BallastSpan name, gint64 pid, BallastSpan size)
{
  BallastFootprint *footprint = self->footprint;
  BallastStringId process = ballast_builder_intern (footprint->report.builder, name);

  if (!g_hash_table_add (self->processes, GUINT_TO_POINTER (process)) ||
      (footprint->report.in_body && (!self->may_have_several || footprint->n_processes == 0)))
    {
      ballast_input_end_report (footprint->report.input);
      return;
    }

  begin_block (self, &footprint->processes, size);
  footprint->n_processes++;
  footprint->process = process;
  footprint->pid = pid;
}

static gboolean
read_row (Parser *self, BallastSpan line)
{
  BallastFootprint *footprint = self->footprint;
  BallastFootprintRow row = { self->table == &footprint->processes ? footprint->process : 0 };

  for (guint i = 0; i < self->n_columns; i++)
    {
      BallastAppleSize *figure = &row.figures[self->columns[i]];

      if (!(self->columns[i] == BALLAST_FOOTPRINT_REGIONS
                ? ballast_span_eat_count (&line, &figure->value)
                : eat_size (self, &line, figure)) ||
          line.len == 0 || !ballast_is_blank (line.data[0]))
        return FALSE;

      line = ballast_span_trim_start (line);
    }

  for (guint i = 0; i < self->n_columns; i++)
    footprint->has_column[self->columns[i]] = TRUE;

  if (ballast_span_is (line, "TOTAL"))
    {
      for (guint i = 0; i < self->n_columns; i++)
        ballast_footprint_add_total (self->table, self->columns[i], row.figures[self->columns[i]]);
      self->table = NULL;
      return TRUE;
    }

  row.category = ballast_builder_intern (footprint->report.builder, line);
  ballast_check_memory (footprint->report.builder, ballast_array_append (&self->table->rows, row));
  return TRUE;
}

/* Rules, and the regions of -v, which their category's row counts again. */
static gboolean
is_ignored (BallastSpan line)
{
  guint64 address;

  if (ballast_span_eat_hex (&line, &address))
    line = ballast_span_trim_start (line);

  return line.len == 0 || line.data[0] == '-' || line.data[0] == '=';
}

static void
read_time (BallastFootprint *footprint, BallastSpan text)
{
  gint64 time = ballast_apple_to_instant (text);

  if (time == BALLAST_UNKNOWN)
    return;
  if (footprint->report.in_body)
    ballast_input_end_report (footprint->report.input);
  else
    ballast_builder_set_time (footprint->report.builder, time, text);
}

static void
read_line (Parser *self, BallastSpan line)
{
  BallastFootprint *footprint = self->footprint;
  BallastSpan name, rest;
  BallastAppleSize size;
  gint64 pid, *auxiliary;
  guint n_columns;

  if (ballast_span_eat (&line, "Summary Footprint:"))
    begin_block (self, &footprint->summary, line);
  else if (ballast_span_starts_with (line, "Shared with") ||
           ballast_span_starts_with (line, "Shared Cache"))
    end_block (self);
  else if (ballast_span_starts_with (line, "Time: "))
    read_time (footprint, ballast_span_from (line, strlen ("Time: ")));
  else if (split_title (line, &name, &pid, &rest))
    begin_process (self, name, pid, rest);
  else if ((n_columns = split_heading (line, self->columns)) > 0)
    {
      /* A pasted table may have lost its title. */
      if (footprint->n_processes == 0 && footprint->processes.rows.len > 0)
        {
          ballast_input_end_report (footprint->report.input);
          return;
        }

      if (footprint->n_processes == 0 && self->table == NULL)
        self->table = &footprint->processes;
      footprint->report.in_body = TRUE;
      self->n_columns = n_columns;
    }
  else if (ballast_span_cut (line, ": ", &name, &rest) &&
           (auxiliary = ballast_footprint_find_auxiliary (footprint, name)) != NULL)
    {
      if (ballast_apple_to_size (ballast_span_trim (rest), self->page_size, &size))
        *auxiliary = size.value;
    }
  else if (self->table != NULL && self->n_columns > 0 && !read_row (self, line) &&
           !is_ignored (line))
    ballast_input_reject_line (footprint->report.input, _ ("sizes, a count and a category"));
}

static void
read_text (BallastFootprint *footprint)
{
  g_autoptr (GHashTable) processes = g_hash_table_new (NULL, NULL);
  Parser self = { footprint, processes };
  BallastSpan head = ballast_input_peek (footprint->report.input, SHARING_LOOK), line;

  self.may_have_several = ballast_span_contains (head, "Summary Footprint:") ||
                          ballast_span_contains (head, "Shared with");
  while (ballast_apple_report_next_line (&footprint->report, &line))
    read_line (&self, ballast_span_trim_start (line));

  end_block (&self);
}

static gboolean
footprint_parse (BallastInput *input, BallastBuilder *builder, GError **error)
{
  BallastFootprint footprint = { { input, builder } };
  gboolean is_read = TRUE;

  if (is_json (ballast_input_peek (input, HEAD_SIZE)))
    is_read = ballast_footprint_read_json (&footprint, error);
  else
    read_text (&footprint);

  if (is_read && !ballast_footprint_settle (&footprint))
    is_read = ballast_input_fail (input, error,
                                  _ ("expected a process with a table of categories. Check that "
                                     "footprint found the process; it may need sudo."));

  g_free (footprint.processes.rows.items);
  g_free (footprint.summary.rows.items);
  return is_read;
}

const BallastImporter ballast_importer_footprint = {
  .id = "footprint",
  .title = N_ ("Memory footprint by category"),
  .platform = "Apple",
  .command = "footprint -f bytes PID > footprint.txt",
  .sniff = footprint_sniff,
  .parse = footprint_parse,
};
