#pragma once

#include "model/compare/ballast-pairing.h"

G_BEGIN_DECLS

/* Sets the byte of @is_outlier for each of one side's @values that lies far from all the others, as
 * a cold launch does, and clears the rest. They are at most a quarter, or one of three.
 * @sample_weight is 0 where figures are exact.
 */
void ballast_find_outliers (const double *values,
                            guint n_values,
                            double sample_weight,
                            guint8 *is_outlier);

/* There must be a value. */
double ballast_find_median (const double *values, guint n_values);

typedef struct
{
  guint n;
  double mean;
  double variance; /* 0 for one value */
} BallastSummary;

/* Of the @values whose byte is not set in @left_out, which may be NULL. */
BallastSummary ballast_summarise (const double *values, guint n_values, const guint8 *left_out);

G_END_DECLS
