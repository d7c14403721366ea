#include "importers/runtimes/ballast-gecko-table.h"

#include <glib/gi18n.h>
#include <math.h>

static void
read_row (BallastGeckoTable *table, BallastJson *json, BallastBuilder *builder)
{
  BALLAST_JSON_FOR_ITEMS (json)
    {
      BallastJsonType type = ballast_json_get_type (json);
      double cell = type == BALLAST_JSON_NULL ? NAN : INFINITY;
      gint64 value;

      if (ballast_span_to_count (ballast_json_get_text (json), &value))
        cell = (double) value;
      else if (type == BALLAST_JSON_NUMBER)
        cell = ballast_json_get_double (json);

      ballast_check_memory (builder, ballast_array_append (&table->cells, cell));
    }

  ballast_check_memory (builder, ballast_array_append (&table->row_ends, table->cells.len));
}

gboolean
ballast_gecko_table_read (BallastGeckoTable *table,
                          BallastJson *json,
                          BallastBuilder *builder,
                          const char *first,
                          const char *second,
                          guint n_needed)
{
  gboolean has_length = FALSE;

  table->columns[0] = table->columns[1] = -1;
  BALLAST_JSON_FOR_MEMBERS (json)
    if (ballast_json_key_is (json, "data"))
      BALLAST_JSON_FOR_ITEMS (json)
        read_row (table, json, builder);
    else if (ballast_json_key_is (json, "schema"))
      BALLAST_JSON_FOR_MEMBERS (json)
        {
          if (ballast_json_key_is (json, first))
            table->columns[0] = ballast_json_get_count (json);
          else if (ballast_json_key_is (json, second))
            table->columns[1] = ballast_json_get_count (json);
        }
    else if (ballast_json_key_is (json, "length"))
      has_length = TRUE;

  if (table->row_ends.len > 0 && (table->columns[0] < 0 || (n_needed > 1 && table->columns[1] < 0)))
    ballast_json_expect (json, _ ("a table whose “schema” names its columns"));
  return has_length;
}

double
ballast_gecko_table_get_number (const BallastGeckoTable *table, guint32 row, guint wanted)
{
  guint32 start = row > 0 ? table->row_ends.items[row - 1] : 0;
  gint64 column = table->columns[wanted];

  return column >= 0 && column < table->row_ends.items[row] - start
             ? table->cells.items[start + column]
             : NAN;
}

guint32
ballast_gecko_table_get_cell (const BallastGeckoTable *table, guint32 row, guint wanted)
{
  double number = ballast_gecko_table_get_number (table, row, wanted);

  if (isnan (number))
    return BALLAST_CELL_NULL;

  return number >= 0 && number < BALLAST_CELL_OTHER && number == floor (number)
             ? (guint32) number
             : BALLAST_CELL_OTHER;
}

void
ballast_gecko_table_clear (BallastGeckoTable *table)
{
  g_free (table->cells.items);
  g_free (table->row_ends.items);
}
