/* A comparison's columns, and the factors from each run's values to theirs. */

#include "model/compare/ballast-comparison-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-error.h"

#define MEAN_DECIMALS 2
#define SHARE_DECIMALS 9
#define SCALED_DIGITS 4 /* that a scaled sample keeps, so that rounding does not add up */

/* So many weights do not share a divisor by chance. */
#define ENOUGH_FOR_PERIOD 12

/* Half of what fits, since a slot can be as much as both sides together. */
#define MAX_MAGNITUDE 4e18

/* A side's runs can then be added up. */
#define MAX_COUNT 1e17

/* Stacks folded from perf weigh a period for each sample, and do not say so. Then every
 * weight is a multiple of the smallest.
 */
static double
find_period (const BallastRun *run)
{
  const gint64 *values = ballast_capture_get_record_values (run->capture, run->metric);
  guint32 n_records = ballast_capture_get_n_records (run->capture), n_weights = 0;
  gint64 least = G_MAXINT64;

  for (BallastRecordId record = 0; record < n_records; record++)
    if (values[record] > 0)
      {
        least = MIN (least, values[record]);
        n_weights++;
      }
  for (BallastRecordId record = 0; record < n_records && least > 1; record++)
    if (values[record] % least != 0)
      return 1;

  return n_weights >= ENOUGH_FOR_PERIOD ? (double) least : 1;
}

double
ballast_run_estimate_sample_weight (const BallastRun *run)
{
  const BallastMetric *metric = ballast_run_get_metric (run);
  gint64 period = ballast_capture_get_origin (run->capture)->byte_period;
  guint samples = ballast_capture_find_metric (run->capture, "samples");
  const BallastMetric *count =
      samples != BALLAST_NONE ? ballast_capture_get_metric (run->capture, samples) : NULL;

  if (samples == run->metric && metric->decimals == 0 &&
      ballast_capture_get_n_metrics (run->capture) == 1)
    return find_period (run);
  if (count != NULL && count->total > 0 && count->decimals == 0)
    return fabs ((double) metric->total / (double) count->total);

  return period > 0 && metric->unit == BALLAST_UNIT_BYTES ? (double) period : 0;
}

double
ballast_run_get_basis_factor (const BallastRun *run, guint metric)
{
  return ballast_basis_get_factor (&run->comparison->basis, run->capture, metric) /
         pow (10, ballast_capture_get_metric (run->capture, metric)->decimals);
}

/* From a run's values to @target's. Dividing powers of ten could make a whole factor inexact. */
static double
get_factor (const BallastRun *run, guint metric, const BallastMetric *target)
{
  return ballast_basis_get_factor (&run->comparison->basis, run->capture, metric) *
         pow (10, target->decimals - ballast_capture_get_metric (run->capture, metric)->decimals);
}

/* Gives @target the decimals that @run needs once it is scaled. */
static void
fit_decimals (BallastMetric *target, const BallastRun *run, guint metric, double sample_weight)
{
  double factor = ballast_basis_get_factor (&run->comparison->basis, run->capture, metric);
  double needed =
      SCALED_DIGITS -
      floor (log10 (MAX (sample_weight, 1) * ballast_run_get_basis_factor (run, metric)));

  target->is_scaled |= factor != 1;
  if (factor != floor (factor))
    target->decimals =
        MAX (target->decimals, (guint) CLAMP (needed, MEAN_DECIMALS, SHARE_DECIMALS));
}

static void
relabel (BallastComparison *self, BallastMetric *metric, gboolean is_brief)
{
  g_autofree char *label = ballast_basis_dup_label (&self->basis, metric, is_brief);

  metric->label = g_string_chunk_insert (self->texts, label);
}

gboolean
ballast_comparison_choose_scale (BallastComparison *self,
                                 BallastRun *runs,
                                 guint n_runs,
                                 gboolean as_shares,
                                 GError **error)
{
  self->metric = *ballast_run_get_metric (&runs[self->runs.n_before]);
  for (BallastRun *run = runs; run < runs + n_runs; run++)
    self->metric.decimals = MAX (self->metric.decimals, ballast_run_get_metric (run)->decimals);
  if (ballast_comparison_has_runs (self))
    self->metric.decimals += MEAN_DECIMALS;

  for (BallastRun *run = runs; run < runs + n_runs && !as_shares; run++)
    if (self->basis.is_per_second || self->basis.common_interval > 0)
      fit_decimals (&self->metric, run, run->metric, ballast_run_estimate_sample_weight (run));

  if (as_shares)
    {
      self->metric.unit = BALLAST_UNIT_PERCENT;
      self->metric.decimals = SHARE_DECIMALS;
    }
  else
    relabel (self, &self->metric, FALSE);

  for (BallastRun *run = runs; run < runs + n_runs; run++)
    {
      const BallastMetric *metric = ballast_run_get_metric (run);
      const gint64 *values = ballast_capture_get_record_values (run->capture, run->metric);
      double magnitude = 0;

      for (BallastRecordId record = 0; record < ballast_capture_get_n_records (run->capture);
           record++)
        magnitude += fabs ((double) values[record]);

      run->factor = !as_shares ? get_factor (run, run->metric, &self->metric)
                    : metric->total != 0
                        ? 100 * pow (10, SHARE_DECIMALS) / fabs ((double) metric->total)
                        : 0;
      if (MAX (magnitude, fabs ((double) metric->total)) * run->factor > MAX_MAGNITUDE)
        return ballast_fail (error, BALLAST_ERROR_LIMIT,
                             _ ("The values are too large to compare without overflow."));
    }

  return TRUE;
}

/* FALSE unless every run counts as well as weighs. */
static gboolean
choose_counts (BallastComparison *self, BallastRun *runs)
{
  BallastRun *end = runs + self->runs.n_captures, *first_after = &runs[self->runs.n_before];

  for (BallastRun *run = runs; run < end; run++)
    {
      run->count_metric = ballast_choose_count_metric (run->capture, run->metric);
      if (run->count_metric == BALLAST_NONE ||
          ballast_capture_get_metric (run->capture, run->count_metric)->decimals != 0)
        return FALSE;
    }

  self->count_metric =
      *ballast_capture_get_metric (first_after->capture, first_after->count_metric);
  self->count_metric.decimals = self->runs.n_captures > BALLAST_N_SIDES ? MEAN_DECIMALS : 0;
  relabel (self, &self->count_metric, TRUE);
  for (BallastRun *run = runs; run < end; run++)
    fit_decimals (&self->count_metric, run, run->count_metric, 1);

  for (BallastRun *run = runs; run < end; run++)
    {
      gint64 total = ballast_capture_get_metric (run->capture, run->count_metric)->total;

      run->count_factor = get_factor (run, run->count_metric, &self->count_metric);
      if (fabs ((double) total) * run->count_factor >= MAX_COUNT)
        return FALSE;
    }

  return TRUE;
}

void
ballast_comparison_choose_columns (BallastComparison *self, BallastRun *runs)
{
  gboolean has_counts = choose_counts (self, runs);

  self->count_column = has_counts ? BALLAST_COLUMN_B + 1 : BALLAST_NONE;
  self->n_columns = BALLAST_COLUMN_B + 1 + (has_counts ? BALLAST_N_SIDES : 0);
  self->run_column = BALLAST_COLUMN_A;
  if (self->runs.n_captures > BALLAST_N_SIDES)
    {
      self->run_column = self->n_columns;
      self->n_columns += self->runs.n_captures;
    }
}
