/* The table of a simpleperf report, in its two forms:
 *
 *   Overhead  Command      Shared Object  Symbol
 *   12.50%    Loader pool  /lib/libz.so   inflate(z_stream*, int)
 *
 *   Overhead,Command,Symbol,EventCount,EventName
 *   12.50%,Loader pool,"inflate(z_stream*, int)",500,cpu-clock
 *
 * Any cell may hold spaces, so aligned rows are cut at the header's byte offsets. The CSV
 * separator is any string; a cell that holds it is quoted, and quotes inside are not doubled.
 */

#include "importers/android/ballast-simpleperf-table.h"

static const struct
{
  const char *title;
  BallastSimpleperfField field;
} titles[] = {
  { "Overhead", BALLAST_SIMPLEPERF_SELF },
  { "Children", BALLAST_SIMPLEPERF_TOTAL },
  { "Self", BALLAST_SIMPLEPERF_SELF },
  { "Sample", BALLAST_SIMPLEPERF_SAMPLES },
  { "EventCount", BALLAST_SIMPLEPERF_SELF_COUNT },
  { "SelfEventCount", BALLAST_SIMPLEPERF_SELF_COUNT },
  { "AccEventCount", BALLAST_SIMPLEPERF_TOTAL_COUNT },
  { "EventName", BALLAST_SIMPLEPERF_EVENT_NAME },
  { "Command", BALLAST_SIMPLEPERF_COMMAND },
  { "Pid", BALLAST_SIMPLEPERF_PID },
  { "Tid", BALLAST_SIMPLEPERF_TID },
  { "Shared Object", BALLAST_SIMPLEPERF_LIBRARY },
  { "Symbol", BALLAST_SIMPLEPERF_SYMBOL },
  { "VaddrInFile", BALLAST_SIMPLEPERF_ADDRESS },
  { "Source Shared Object", BALLAST_SIMPLEPERF_SOURCE_LIBRARY },
  { "Source Symbol", BALLAST_SIMPLEPERF_SOURCE_SYMBOL },
  { "Target Shared Object", BALLAST_SIMPLEPERF_LIBRARY },
  { "Target Symbol", BALLAST_SIMPLEPERF_SYMBOL },
};

typedef struct
{
  BallastSpan items[BALLAST_SIMPLEPERF_MAX_COLUMNS];
  guint len;
} Cells;

/* Takes a known title, which may be in quotes, off the start of @text. */
static gboolean
eat_title (BallastSpan *text, BallastSimpleperfField *field)
{
  BallastSpan rest = *text;
  gboolean is_quoted = ballast_span_eat (&rest, "\"");
  gsize longest = 0;

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    {
      gsize len = strlen (titles[i].title);

      if (len > longest &&
          ballast_span_is_caseless (ballast_span_slice (rest, 0, len), titles[i].title))
        {
          longest = len;
          *field = titles[i].field;
        }
    }

  if (longest == 0)
    return FALSE;

  *text = ballast_span_from (rest, longest);
  if (is_quoted)
    ballast_span_eat (text, "\"");
  return TRUE;
}

static gboolean
take_quoted_cell (BallastSpan *rest, const char *separator, BallastSpan *cell)
{
  BallastSpan text = *rest;

  while (separator[0] != ' ' && ballast_span_starts_with (text, " "))
    text = ballast_span_from (text, 1);
  if (!ballast_span_eat (&text, "\""))
    return FALSE;

  for (gsize i = 0; i < text.len; i++)
    {
      BallastSpan after = ballast_span_from (text, i + 1);

      if (text.data[i] == '"' && (after.len == 0 || ballast_span_starts_with (after, separator)))
        {
          *cell = ballast_span_slice (text, 0, i);
          *rest = after;
          return TRUE;
        }
    }

  return FALSE;
}

static BallastSpan
take_csv_cell (BallastSpan *rest, const char *separator)
{
  BallastSpan cell = *rest, title = *rest;
  BallastSimpleperfField field;

  if (take_quoted_cell (rest, separator, &cell))
    return cell;

  /* Titles are never quoted, even when the separator is the space inside them. */
  if (g_str_equal (separator, " ") && eat_title (&title, &field) &&
      (title.len == 0 || title.data[0] == ' '))
    cell.len -= title.len;
  else
    ballast_span_cut (*rest, separator, &cell, NULL);

  *rest = ballast_span_from (*rest, cell.len);
  return ballast_span_trim (cell);
}

static gboolean
split_csv (BallastSpan line, const char *separator, Cells *cells)
{
  for (cells->len = 0; cells->len < BALLAST_SIMPLEPERF_MAX_COLUMNS;)
    {
      cells->items[cells->len++] = take_csv_cell (&line, separator);
      if (!ballast_span_eat (&line, separator))
        return TRUE;
    }

  return FALSE;
}

static gboolean
split_at_gaps (BallastSpan line, Cells *cells)
{
  for (cells->len = 0; cells->len < BALLAST_SIMPLEPERF_MAX_COLUMNS;)
    {
      BallastSpan *cell = &cells->items[cells->len++];

      *cell = line;
      if (!ballast_span_cut (line, "  ", cell, &line))
        return TRUE;
      line = ballast_span_trim_start (line);
    }

  return FALSE;
}

static gboolean
split_at_offsets (const BallastSimpleperfTable *self, BallastSpan line, Cells *cells)
{
  cells->len = self->n_columns;
  for (guint i = 0; i < self->n_columns; i++)
    {
      gboolean is_last = i + 1 == self->n_columns;
      gsize end = is_last ? line.len : self->starts[i + 1];
      BallastSpan cell = ballast_span_trim_end (ballast_span_slice (line, self->starts[i], end));

      if ((!is_last && self->starts[i] + cell.len + 2 > end) ||
          ballast_span_starts_with (cell, " "))
        return FALSE;
      cells->items[i] = cell;
    }

  return TRUE;
}

static gboolean
split_header (const BallastSimpleperfTable *self, BallastSpan line, Cells *cells)
{
  return self->separator[0] != '\0' ? split_csv (line, self->separator, cells)
                                    : split_at_gaps (line, cells);
}

/* The separator is what stands between the first two titles. */
static gboolean
find_separator (BallastSimpleperfTable *self, BallastSpan line)
{
  BallastSimpleperfField field;

  if (!eat_title (&line, &field) ||
      (field != BALLAST_SIMPLEPERF_SELF && field != BALLAST_SIMPLEPERF_TOTAL))
    return FALSE;

  if (ballast_span_starts_with (line, "  ") && !ballast_span_ends_with (line, "EventName"))
    return TRUE;

  for (gsize len = 1; len < sizeof self->separator; len++)
    {
      BallastSpan rest = ballast_span_from (line, len);

      if (eat_title (&rest, &field))
        {
          memcpy (self->separator, line.data, len);
          return TRUE;
        }
    }

  return FALSE;
}

/* Splits a title such as "SelfEventCount_instructions"; @counter is empty for most. */
static gboolean
read_title (BallastSpan title, BallastSimpleperfField *field, BallastSpan *counter)
{
  *counter = title;
  if (!eat_title (counter, field))
    return FALSE;

  return counter->len == 0 ||
         ((*field == BALLAST_SIMPLEPERF_SELF_COUNT || *field == BALLAST_SIMPLEPERF_TOTAL_COUNT) &&
          ballast_span_eat (counter, "_"));
}

gboolean
ballast_simpleperf_table_init (BallastSimpleperfTable *self, BallastSpan line, GPtrArray *counters)
{
  gboolean has_key = FALSE;
  Cells cells;

  *self = (BallastSimpleperfTable){ 0 };
  for (guint i = 0; i < BALLAST_SIMPLEPERF_N_FIELDS; i++)
    self->fields[i] = -1;
  if (!find_separator (self, line) || !split_header (self, line, &cells))
    return FALSE;

  self->n_columns = cells.len;
  for (guint i = 0; i < cells.len; i++)
    {
      BallastSimpleperfField field;
      BallastSpan counter;

      self->starts[i] = (gsize) (cells.items[i].data - line.data);
      if (!read_title (cells.items[i], &field, &counter))
        {
          self->n_unknown_columns += cells.items[i].len > 0;
          continue;
        }

      has_key |= field < BALLAST_SIMPLEPERF_N_KEYS;
      if (counter.len == 0)
        self->fields[field] = (int) i;
      else if (counters != NULL && field == BALLAST_SIMPLEPERF_SELF_COUNT)
        g_ptr_array_add (counters, g_utf8_make_valid (counter.data, (gssize) counter.len));
    }

  return has_key && self->fields[BALLAST_SIMPLEPERF_SELF] >= 0;
}

void
ballast_simpleperf_table_use_counter (BallastSimpleperfTable *self,
                                      BallastSpan line,
                                      const char *counter)
{
  Cells cells;

  split_header (self, line, &cells);
  for (guint i = 0; i < cells.len; i++)
    {
      BallastSimpleperfField field;
      BallastSpan name;

      if (read_title (cells.items[i], &field, &name) && ballast_span_is (name, counter))
        self->fields[field] = (int) i;
    }
}

static gboolean
split_row (const BallastSimpleperfTable *self, BallastSpan line, Cells *cells)
{
  BallastSpan core = ballast_span_trim (ballast_span (self->separator));

  /* A change of encoding moves the offsets in a row that is not ASCII, but keeps its gaps. */
  if (self->separator[0] == '\0')
    return split_at_offsets (self, line, cells) || split_at_gaps (line, cells);

  /* Spaces around a separator in the header may be padding that the rows lack. */
  if (core.len == 1 && self->separator[1] != '\0' &&
      split_csv (line, (char[]){ core.data[0], '\0' }, cells) && cells->len == self->n_columns)
    return TRUE;

  return split_csv (line, self->separator, cells);
}

gboolean
ballast_simpleperf_table_cut_row (const BallastSimpleperfTable *self,
                                  BallastSpan line,
                                  BallastSpan *fields)
{
  Cells cells;

  if (!split_row (self, line, &cells) || cells.len != self->n_columns)
    return FALSE;

  for (guint i = 0; i < BALLAST_SIMPLEPERF_N_FIELDS; i++)
    fields[i] = self->fields[i] >= 0 ? cells.items[self->fields[i]] : ballast_span (NULL);

  /* A thread or a mapping can be nameless; otherwise an empty cell means a row cut off. */
  for (guint i = 0; i < BALLAST_SIMPLEPERF_N_FIELDS; i++)
    if (self->fields[i] >= 0 && fields[i].len == 0 && i != BALLAST_SIMPLEPERF_COMMAND &&
        i != BALLAST_SIMPLEPERF_EVENT_NAME &&
        (i != BALLAST_SIMPLEPERF_LIBRARY || self->fields[i] + 1 == (int) self->n_columns))
      return FALSE;

  return TRUE;
}

gboolean
ballast_simpleperf_eat_share (BallastSpan *span, double *share)
{
  BallastSpan rest = *span;
  double scale = 100;
  gint64 digits;
  guint decimals;

  if (!ballast_span_eat_decimal (&rest, &digits, &decimals) || !ballast_span_eat (&rest, "%"))
    return FALSE;

  for (; decimals > 0; decimals--)
    scale *= 10;
  if ((double) digits > scale)
    return FALSE;

  *share = (double) digits / scale;
  *span = rest;
  return TRUE;
}
