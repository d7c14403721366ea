#include "model/compare/ballast-outliers.h"

#include <math.h>
#include <stdlib.h>

/* However steady the other runs are, a run that is this near to them belongs with them. */
#define LEAST_SHARE 0.1
#define LEAST_SAMPLING_DEVIATIONS 5

G_STATIC_ASSERT (BALLAST_MAX_RUNS <= 32);

BallastSummary
ballast_summarise (const double *values, guint n_values, guint32 left_out)
{
  BallastSummary summary = { 0 };

  for (guint i = 0; i < n_values; i++)
    if (!(left_out >> i & 1))
      {
        double step = values[i] - summary.mean;

        summary.mean += step / ++summary.n;
        summary.variance += step * (values[i] - summary.mean);
      }

  summary.variance = summary.n > 1 ? summary.variance / (summary.n - 1) : 0;
  return summary;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_median (const double *values, guint n_values)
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

guint32
ballast_find_outliers (const double *values, guint n_values, double sample_weight)
{
  guint32 suspects = 0, outliers = 0;
  double median;

  if (n_values < 3)
    return 0;

  /* Two outliers hide each other, so the search goes on past a suspect that is not one yet. */
  median = get_median (values, n_values);
  for (guint n_suspects = 1; n_suspects <= MAX (n_values / 4, 1); n_suspects++)
    {
      guint farthest = 0;
      double distance = -1;

      for (guint i = 0; i < n_values; i++)
        if (!(suspects >> i & 1) && fabs (values[i] - median) > distance)
          distance = fabs (values[farthest = i] - median);

      suspects |= 1U << farthest;
      if (is_far_from (values[farthest], ballast_summarise (values, n_values, suspects),
                       sample_weight))
        outliers = suspects;
    }

  return outliers;
}
