#pragma once

#include "importers/io/ballast-json.h"

G_BEGIN_DECLS

#define BALLAST_CELL_NULL BALLAST_NONE
#define BALLAST_CELL_OTHER (BALLAST_NONE - 1)

/* Rows of numbers under a schema, which may follow them. A row may be shorter than its schema. */
typedef struct
{
  gint64 columns[2];            /* the wanted ones, or -1 */
  BALLAST_ARRAY (double) cells; /* NAN for null, and infinite for what is no number */
  BALLAST_ARRAY (guint32) row_ends;
} BallastGeckoTable;

/* Wants the columns @first and @second, and must have the first @n_needed of the two. Gives whether
 * it states a length, as only the tables of a processed profile do.
 */
gboolean ballast_gecko_table_read (BallastGeckoTable *table,
                                   BallastJson *json,
                                   BallastBuilder *builder,
                                   const char *first,
                                   const char *second,
                                   guint n_needed);
void ballast_gecko_table_clear (BallastGeckoTable *table);

/* @wanted is 0 or 1. A cell is a row of another table, or one of the two values above. */
double ballast_gecko_table_get_number (const BallastGeckoTable *table, guint32 row, guint wanted);
guint32 ballast_gecko_table_get_cell (const BallastGeckoTable *table, guint32 row, guint wanted);

G_END_DECLS
