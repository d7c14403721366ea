#include "importers/runtimes/ballast-cells.h"

/* Takes a cell that starts with a quote, and the separator after it. */
static BallastCellsState
take_quoted (BallastCells *self, BallastSpan *row, char separator, BallastSpan *cell)
{
  BallastSpan rest = ballast_span_from (ballast_span_trim_start (*row), 1);
  gsize start = self->unquoted->len;
  gboolean is_doubled = TRUE;

  while (is_doubled)
    {
      gssize quote = ballast_span_find (rest, "\"");

      if (quote < 0)
        return BALLAST_CELLS_OPEN_QUOTE;

      is_doubled = ballast_span_starts_with (ballast_span_from (rest, quote), "\"\"");
      g_string_append_len (self->unquoted, rest.data, quote + is_doubled);
      rest = ballast_span_from (rest, quote + 1 + is_doubled);
    }

  rest = ballast_span_trim_start (rest);
  if (rest.len > 0 && rest.data[0] != separator)
    {
      g_string_truncate (self->unquoted, start);
      return BALLAST_CELLS_STRAY_QUOTE;
    }

  *cell = (BallastSpan){ self->unquoted->str + start, self->unquoted->len - start };
  *row = ballast_span_from (rest, 1);
  return BALLAST_CELLS_WHOLE;
}

BallastCellsState
ballast_cells_split (BallastCells *self, BallastSpan row, char separator)
{
  gboolean has_quotes = separator != '\t' && ballast_span_contains (row, "\"");
  BallastCellsState state = BALLAST_CELLS_WHOLE;

  if (has_quotes)
    {
      /* Grown first, so that the cells in it do not move. */
      if (self->unquoted == NULL)
        self->unquoted = g_string_new (NULL);
      g_string_truncate (g_string_set_size (self->unquoted, row.len), 0);
    }

  self->len = 0;
  for (guint position = 0; position < BALLAST_MAX_CELLS && row.len > 0; position++)
    {
      BallastSpan cell = { NULL, 0 };

      if (has_quotes && ballast_span_starts_with (ballast_span_trim_start (row), "\""))
        {
          BallastCellsState quoting = take_quoted (self, &row, separator, &cell);

          if (quoting != BALLAST_CELLS_WHOLE)
            state = quoting;
          if (quoting == BALLAST_CELLS_OPEN_QUOTE)
            {
              cell = row;
              row.len = 0;
            }
        }
      if (cell.data == NULL)
        ballast_span_next (&row, separator, &cell);

      self->items[position] = ballast_span_trim (cell);
      if (self->items[position].len > 0)
        self->len = position + 1;
    }

  return state;
}

void
ballast_cells_clear (BallastCells *self)
{
  if (self->unquoted != NULL)
    g_string_free (g_steal_pointer (&self->unquoted), TRUE);
}
