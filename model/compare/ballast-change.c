#include "model/compare/ballast-change.h"

#include <glib/gi18n.h>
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
      guint32 outliers =
          ballast_find_outliers (runs + first, n, comparison->sample_weights[side] * n);

      sides[side] = ballast_summarise (runs + first, n, outliers);
      for (guint i = 0; i < n; i++)
        if (outliers >> i & 1 && fabs (runs[first + i] - sides[side].mean) > largest)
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
  double runs[G_N_ELEMENTS (comparison->runs.captures)] = { 0 },
                           of_sampling = (double) change->noise;
  BallastSummary sides[BALLAST_N_SIDES];

  for (guint run = 0; run < comparison->runs.n_captures; run++)
    runs[run] = (double) values[comparison->run_column + run];

  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    {
      sides[side] =
          ballast_summarise (runs + (side == BALLAST_SIDE_A ? 0 : comparison->runs.n_before),
                             ballast_runs_count (&comparison->runs, side), 0);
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

BallastFigure
ballast_change_format_relative (BallastChange change)
{
  double percent = 100 * (double) change.delta / fabs ((double) change.values[BALLAST_SIDE_A]);
  BallastFigure figure = { "" };

  if (change.verdict == BALLAST_VERDICT_UNLISTED)
    g_strlcpy (figure.text, _ ("not listed"), sizeof figure.text);
  else if (change.verdict == BALLAST_VERDICT_NEW)
    g_strlcpy (figure.text, _ ("new"), sizeof figure.text);
  else if (change.verdict == BALLAST_VERDICT_GONE)
    g_strlcpy (figure.text, _ ("gone"), sizeof figure.text);
  else if (change.delta == 0 || change.values[BALLAST_SIDE_A] == 0)
    g_strlcpy (figure.text, change.delta == 0 ? "0%" : "–", sizeof figure.text);
  else if (fabs (percent) >= 99.95 && change.values[BALLAST_SIDE_B] != 0 &&
           (percent > 0 || percent < -100))
    g_snprintf (figure.text, sizeof figure.text, "%s%s%%", percent > 0 ? "+" : "−",
                ballast_format_count (llround (MIN (fabs (percent), 1e15))).text);
  else
    g_snprintf (
        figure.text, sizeof figure.text, "%s%s", percent > 0 ? "+" : "−",
        ballast_format_share (ABS (change.delta), ABS (change.values[BALLAST_SIDE_A])).text);

  return figure;
}

/* A count shows every digit, but those of a spread mean nothing after the third. */
static BallastFigure
format_spread (const BallastMetric *metric, gint64 spread)
{
  BallastMetric rounded = *metric;

  rounded.is_scaled = TRUE;
  return ballast_format_value (&rounded, spread);
}

BallastFigure
ballast_change_format_side (BallastChange change, const BallastMetric *metric, BallastSide side)
{
  BallastFigure figure = ballast_format_value (metric, change.values[side]);

  if (change.spreads[side] != BALLAST_UNKNOWN &&
      (change.spreads[side] != 0 || change.values[side] != 0))
    {
      g_strlcat (figure.text, " ± ", sizeof figure.text);
      g_strlcat (figure.text, format_spread (metric, change.spreads[side]).text,
                 sizeof figure.text);
    }

  return figure;
}

char *
ballast_change_dup_sentence (BallastChange change, const BallastMetric *metric)
{
  BallastFigure a = ballast_change_format_side (change, metric, BALLAST_SIDE_A),
                b = ballast_change_format_side (change, metric, BALLAST_SIDE_B);
  BallastFigure delta = ballast_format_delta (metric, change.delta);

  if (change.verdict == BALLAST_VERDICT_SAME)
    return g_strdup_printf (_ ("%s → %s, unchanged"), a.text, b.text);
  if (change.verdict == BALLAST_VERDICT_UNLISTED)
    return g_strdup_printf ("%s → %s",
                            change.values[BALLAST_SIDE_A] != 0 ? a.text : _ ("not listed"),
                            change.values[BALLAST_SIDE_B] != 0 ? b.text : _ ("not listed"));
  if (change.verdict == BALLAST_VERDICT_NEW || change.verdict == BALLAST_VERDICT_GONE)
    return g_strdup_printf ("%s → %s, %s (%s)", a.text, b.text, delta.text,
                            ballast_change_format_relative (change).text);
  if (change.values[BALLAST_SIDE_A] == 0)
    return g_strdup_printf ("%s → %s, %s", a.text, b.text, delta.text);

  return g_strdup_printf (_ ("%s → %s, %s (%s of A)"), a.text, b.text, delta.text,
                          ballast_change_format_relative (change).text);
}

char *
ballast_change_dup_confidence (BallastChange change, const BallastComparison *comparison)
{
  BallastFigure noise = format_spread (&comparison->metric, change.noise);
  gboolean is_noise = change.verdict == BALLAST_VERDICT_NOISE;
  guint run = change.outlier_column - comparison->run_column;

  if (change.verdict == BALLAST_VERDICT_UNLISTED)
    return g_strdup (
        _ ("One report does not list this, and was pruned or cut short, so it may well be there."));
  if (change.verdict == BALLAST_VERDICT_SAME ||
      (change.noise == 0 && !ballast_comparison_has_runs (comparison)))
    return NULL;
  if (change.outlier_column != 0)
    return g_strdup_printf (
        _ ("More than the spread of the runs (±%s at 95%%), apart from outliers such as %s in run "
           "%u of %s."),
        noise.text, ballast_format_value (&comparison->metric, change.outlier_value).text,
        comparison->run_numbers[run],
        ballast_runs_get_side (&comparison->runs, run) == BALLAST_SIDE_A ? "A" : "B");
  if (ballast_comparison_has_runs (comparison))
    return g_strdup_printf (is_noise ? _ ("Within the spread of the runs (±%s at 95%%).")
                                     : _ ("More than the spread of the runs (±%s at 95%%)."),
                            noise.text);

  return g_strdup_printf (is_noise ? _ ("Within sampling noise (±%s at 95%%).")
                                   : _ ("More than sampling noise (±%s at 95%%)."),
                          noise.text);
}
