#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

#define BALLAST_SIMPLEPERF_MAX_COLUMNS 64

/* Percentages have two decimals, so a share is this far from the truth at most. */
#define BALLAST_SIMPLEPERF_ROUNDING 0.00005

typedef enum
{
  /* The sort keys. */
  BALLAST_SIMPLEPERF_COMMAND,
  BALLAST_SIMPLEPERF_PID,
  BALLAST_SIMPLEPERF_TID,
  BALLAST_SIMPLEPERF_LIBRARY,
  BALLAST_SIMPLEPERF_SYMBOL,
  BALLAST_SIMPLEPERF_ADDRESS,
  BALLAST_SIMPLEPERF_SOURCE_LIBRARY,
  BALLAST_SIMPLEPERF_SOURCE_SYMBOL,
  BALLAST_SIMPLEPERF_N_KEYS,

  BALLAST_SIMPLEPERF_SELF = BALLAST_SIMPLEPERF_N_KEYS,
  BALLAST_SIMPLEPERF_TOTAL,
  BALLAST_SIMPLEPERF_SAMPLES,
  BALLAST_SIMPLEPERF_SELF_COUNT,
  BALLAST_SIMPLEPERF_TOTAL_COUNT,
  BALLAST_SIMPLEPERF_EVENT_NAME,
  BALLAST_SIMPLEPERF_N_FIELDS,
} BallastSimpleperfField;

/* The layout of a report's table, aligned or CSV, as its header line gives it. */
typedef struct
{
  guint n_columns;
  gsize starts[BALLAST_SIMPLEPERF_MAX_COLUMNS];
  char separator[32]; /* empty unless it is CSV */
  guint n_unknown_columns;
  int fields[BALLAST_SIMPLEPERF_N_FIELDS]; /* the column of each, or -1 */
} BallastSimpleperfTable;

/* FALSE if @line is no header. The names of the counters that have columns
 * (record --add-counter) are added to @counters, which may be NULL.
 */
gboolean
ballast_simpleperf_table_init (BallastSimpleperfTable *self, BallastSpan line, GPtrArray *counters);

/* Takes the counts from the columns of @counter. @line is the header again. */
void ballast_simpleperf_table_use_counter (BallastSimpleperfTable *self,
                                           BallastSpan line,
                                           const char *counter);

/* Cuts a row into its BALLAST_SIMPLEPERF_N_FIELDS @fields; those without a column are empty. */
gboolean ballast_simpleperf_table_cut_row (const BallastSimpleperfTable *self,
                                           BallastSpan line,
                                           BallastSpan *fields);

/* Takes "12.34%" as 0.1234. */
gboolean ballast_simpleperf_eat_share (BallastSpan *span, double *share);

G_END_DECLS
