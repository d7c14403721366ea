#pragma once

#include "importers/interchange/ballast-pprof-file.h"

G_BEGIN_DECLS

/* Which sample type each metric is, and how many base units its unit has. */
typedef struct
{
  guint n_metrics;
  guint32 n_types;
  guint32 types[BALLAST_MAX_METRICS]; /* ascending */
  gint64 factors[BALLAST_MAX_METRICS];
  gboolean has_bytes;
} BallastPprofMetrics;

/* A unit that is neither a size nor a time is a count. */
BallastUnit ballast_pprof_parse_unit (BallastSpan name, gint64 *factor);

/* Adds the metrics to the builder. FALSE if the file has no sample types, or not their names. */
gboolean ballast_pprof_metrics_init (BallastPprofMetrics *self, BallastPprofFile *file);

/* Sets a value for each metric. FALSE unless @sample has one for each type. */
gboolean
ballast_pprof_metrics_read (const BallastPprofMetrics *self, BallastSpan sample, gint64 *values);

G_END_DECLS
