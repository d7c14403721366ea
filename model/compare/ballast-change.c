#include "model/compare/ballast-change.h"

#include <math.h>

#include "model/compare/ballast-outliers.h"

#define NORMAL_95 1.96
#define MAX_NOISE 9e18

/* Student's t for 95%, both tails. Past the table, a series in 1/df is good to 0.2%. */
static double
get_critical_t (double degrees_of_freedom)
{
  static const double table[] = { 12.706, 4.303, 3.182, 2.776, 2.571 };
  guint whole = (guint) MAX (floor (degrees_of_freedom + 1e-9), 1);

  return whole <= G_N_ELEMENTS (table) ? table[whole - 1]
                                       : NORMAL_95 + 2.372 / whole + 3.2 / whole / whole;
}

/* Welch's test. A side with one run is taken to vary as the other does. */
static double
get_noise_of_runs (const BallastSummary *sides)
{
  double n_a = sides[BALLAST_SIDE_A].n, n_b = sides[BALLAST_SIDE_B].n;
  double a = sides[BALLAST_SIDE_A].variance / n_a, b = sides[BALLAST_SIDE_B].variance / n_b;

  if (a + b == 0)
    return 0;
  if (n_a == 1 || n_b == 1)
    return get_critical_t (n_a + n_b - 2) * sqrt ((a * n_a + b * n_b) * (1 / n_a + 1 / n_b));

  return get_critical_t (pow (a + b, 2) / (a * a / (n_a - 1) + b * b / (n_b - 1))) * sqrt (a + b);
}

/* Sample counts are Poisson: a figure of n samples varies by the root of n. If nothing changed,
 * one side's figure says what the other should have found, even where that found nothing.
 */
static double
get_noise_of_sampling (const BallastComparison *comparison, const gint64 *values)
{
  double variance = 0;

  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    variance += fabs ((double) values[BALLAST_COLUMN_B - side]) * comparison->sample_weights[side];

  return NORMAL_95 * sqrt (variance);
}

static BallastVerdict
choose_verdict (const BallastComparison *comparison, BallastChange change, gboolean is_whole)
{
  BallastSide empty = change.values[BALLAST_SIDE_A] == 0 ? BALLAST_SIDE_A : BALLAST_SIDE_B;

  if (change.delta == 0)
    return BALLAST_VERDICT_SAME;
  if (change.values[empty] == 0 && comparison->is_pruned[empty])
    return BALLAST_VERDICT_UNLISTED;
  if (ABS (change.delta) <= change.noise)
    return BALLAST_VERDICT_NOISE;
  if (change.values[empty] == 0 && is_whole)
    return empty == BALLAST_SIDE_A ? BALLAST_VERDICT_NEW : BALLAST_VERDICT_GONE;

  return change.delta > 0 ? BALLAST_VERDICT_GREW : BALLAST_VERDICT_SHRANK;
}

/* One run may be far out in one row only, and its spread would hide what all the others show.
 * The change is then real if it is so both as shown and without that run.
 */
static void
look_past_outliers (BallastChange *change,
                    const BallastComparison *comparison,
                    const double *runs,
                    double least_noise)
{
  BallastSummary sides[BALLAST_N_SIDES];
  double noise, delta, largest = 0;
  guint farthest = 0;

  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    {
      guint first = side == BALLAST_SIDE_A ? 0 : comparison->runs.n_before,
            n = ballast_runs_count (&comparison->runs, side);
      guint8 outliers[BALLAST_MAX_RUNS];

      ballast_find_outliers (runs + first, n, comparison->sample_weights[side] * n, outliers);
      sides[side] = ballast_summarise (runs + first, n, outliers);
      for (guint i = 0; i < n; i++)
        if (outliers[i] && fabs (runs[first + i] - sides[side].mean) > largest)
          largest = fabs (runs[farthest = first + i] - sides[side].mean);
    }

  noise = MAX (get_noise_of_runs (sides), least_noise);
  delta = sides[BALLAST_SIDE_B].mean - sides[BALLAST_SIDE_A].mean;
  if (largest > 0 && (change->delta > 0 ? delta : -delta) > noise &&
      fabs ((double) change->delta) > noise)
    {
      change->noise = (gint64) noise;
      change->outlier_column = comparison->run_column + farthest;
      change->outlier_value = (gint64) runs[farthest];
    }
}

static void
weigh_runs (BallastChange *change, const BallastComparison *comparison, const gint64 *values)
{
  double *runs = g_newa0 (double, comparison->runs.n_captures);
  double of_sampling = (double) change->noise;
  BallastSummary sides[BALLAST_N_SIDES];

  for (guint run = 0; run < comparison->runs.n_captures; run++)
    runs[run] = (double) values[comparison->run_column + run];

  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    {
      sides[side] =
          ballast_summarise (runs + (side == BALLAST_SIDE_A ? 0 : comparison->runs.n_before),
                             ballast_runs_count (&comparison->runs, side), NULL);
      if (sides[side].n > 1)
        change->spreads[side] = llround (sqrt (sides[side].variance));
    }

  change->noise = (gint64) CLAMP (get_noise_of_runs (sides), of_sampling, MAX_NOISE);
  if (ABS (change->delta) <= change->noise && (double) ABS (change->delta) > of_sampling)
    look_past_outliers (change, comparison, runs, of_sampling);
}

BallastChange
ballast_change_judge (const BallastComparison *comparison, const gint64 *values, gboolean is_whole)
{
  BallastChange change = { { values[BALLAST_COLUMN_A], values[BALLAST_COLUMN_B] },
                           values[BALLAST_COLUMN_B] - values[BALLAST_COLUMN_A],
                           { BALLAST_UNKNOWN, BALLAST_UNKNOWN } };

  change.noise = (gint64) fmin (get_noise_of_sampling (comparison, values), MAX_NOISE);
  if (ballast_comparison_has_runs (comparison))
    weigh_runs (&change, comparison, values);
  change.verdict = choose_verdict (comparison, change, is_whole);
  return change;
}

BallastChange
ballast_change_at (const BallastComparison *comparison,
                   gint64 *const *columns,
                   guint32 index,
                   gboolean is_whole)
{
  gint64 values[BALLAST_MAX_COLUMNS];

  values[BALLAST_COLUMN_A] = columns[BALLAST_COLUMN_A][index];
  values[BALLAST_COLUMN_B] = columns[BALLAST_COLUMN_B][index];
  for (guint run = 0; run < comparison->runs.n_captures; run++)
    values[comparison->run_column + run] = columns[comparison->run_column + run][index];

  return ballast_change_judge (comparison, values, is_whole);
}

const char *
ballast_verdict_get_name (BallastVerdict verdict)
{
  static const char *const names[] = {
    "same", "noise", "grew", "shrank", "new", "gone", "unlisted"
  };

  return names[verdict];
}
