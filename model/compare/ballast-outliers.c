#include "model/compare/ballast-outliers.h"

#include <math.h>
#include <stdlib.h>

/* However steady the other runs are, a run that is this near to them belongs with them. */
#define LEAST_SHARE 0.1
#define LEAST_SAMPLING_DEVIATIONS 5

typedef struct
{
  double distance; /* from the median */
  guint index;
} Rank;

/* Welford's method. Until finish(), the variance is the sum of the squares. */
static void
add_value (BallastSummary *summary, double value)
{
  double step = value - summary->mean;

  summary->mean += step / ++summary->n;
  summary->variance += step * (value - summary->mean);
}

static BallastSummary
finish (BallastSummary summary)
{
  summary.variance = summary.n > 1 ? summary.variance / (summary.n - 1) : 0;
  return summary;
}

BallastSummary
ballast_summarise (const double *values, guint n_values, const guint8 *left_out)
{
  BallastSummary summary = { 0 };

  for (guint i = 0; i < n_values; i++)
    if (left_out == NULL || !left_out[i])
      add_value (&summary, values[i]);

  return finish (summary);
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* The nearest first, and of two that are as near, the later run. */
static int
compare_ranks (const void *a, const void *b)
{
  const Rank *first = a, *second = b;
  int order = compare_doubles (&first->distance, &second->distance);

  return order != 0 ? order : (int) second->index - (int) first->index;
}

double
ballast_find_median (const double *values, guint n_values)
{
  double sorted[BALLAST_MAX_RUNS];

  memcpy (sorted, values, n_values * sizeof (double));
  qsort (sorted, n_values, sizeof (double), compare_doubles);
  return (sorted[(n_values - 1) / 2] + sorted[n_values / 2]) / 2;
}

/* Few runs may agree by chance, so it takes more of their standard deviations. */
static gboolean
is_far_from (double value, BallastSummary others, double sample_weight)
{
  static const double deviations[] = { [2] = 25, [3] = 12, [4] = 8, [5] = 6 };
  double distance = fabs (value - others.mean);

  return distance > deviations[MIN (others.n, 5)] * sqrt (others.variance) &&
         distance > LEAST_SHARE * fabs (others.mean) &&
         distance > LEAST_SAMPLING_DEVIATIONS *
                        sqrt (MAX (fabs (value), fabs (others.mean)) * sample_weight);
}

void
ballast_find_outliers (const double *values,
                       guint n_values,
                       double sample_weight,
                       guint8 *is_outlier)
{
  Rank ranks[BALLAST_MAX_RUNS];
  BallastSummary nearer = { 0 };
  gboolean is_far = FALSE;
  double median;

  memset (is_outlier, FALSE, n_values);
  if (n_values < 3)
    return;

  median = ballast_find_median (values, n_values);
  for (guint i = 0; i < n_values; i++)
    ranks[i] = (Rank){ fabs (values[i] - median), i };
  qsort (ranks, n_values, sizeof (Rank), compare_ranks);

  /* Two outliers hide each other, so each suspect is held against the nearer runs only. */
  for (guint i = 0; i < n_values; i++)
    {
      double value = values[ranks[i].index];

      is_far |= n_values - i <= MAX (n_values / 4, 1) &&
                is_far_from (value, finish (nearer), sample_weight);
      is_outlier[ranks[i].index] = is_far;
      add_value (&nearer, value);
    }
}
