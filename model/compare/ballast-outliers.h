#pragma once

#include "model/compare/ballast-pairing.h"

G_BEGIN_DECLS

/* A bit for each of one side's @values that lies far from all the others, as a cold launch does.
 * They are at most a quarter, or one of three. @sample_weight is 0 where figures are exact.
 */
guint32 ballast_find_outliers (const double *values, guint n_values, double sample_weight);

typedef struct
{
  guint n;
  double mean;
  double variance; /* 0 for one value */
} BallastSummary;

/* Of the @values whose bit is not set in @left_out. */
BallastSummary ballast_summarise (const double *values, guint n_values, guint32 left_out);

G_END_DECLS
