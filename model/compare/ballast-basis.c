#include "model/compare/ballast-basis.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"

/* Recordings that were meant to be alike differ by less than these ratios. */
#define SAME_MEAN_DURATION 1.05
#define SAME_RUN_DURATION 1.25
#define SAME_INTERVAL 1.01

static gboolean
differ (gint64 a, gint64 b, double ratio)
{
  return (double) MAX (a, b) > (double) MIN (a, b) * ratio;
}

static BallastTimes
measure_times (const BallastRuns *runs, BallastSide side, gboolean of_intervals)
{
  BallastTimes times = { G_MAXINT64, 0, 0 };
  __int128 sum = 0;

  for (guint run = 0; run < runs->n_captures; run++)
    {
      const BallastOrigin *origin = ballast_capture_get_origin (runs->captures[run]);
      gint64 time = of_intervals ? origin->interval : origin->duration;

      if (ballast_runs_get_side (runs, run) != side)
        continue;
      if (time == BALLAST_UNKNOWN || time <= 0)
        return (BallastTimes){ BALLAST_UNKNOWN, BALLAST_UNKNOWN, BALLAST_UNKNOWN };

      times.least = MIN (times.least, time);
      times.most = MAX (times.most, time);
      sum += time;
    }

  times.mean = (gint64) (sum / MAX (ballast_runs_count (runs, side), 1));
  times.vary = differ (times.least, times.most, SAME_MEAN_DURATION);
  return times;
}

void
ballast_basis_measure (BallastBasis *self, const BallastRuns *runs)
{
  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    {
      self->durations[side] = measure_times (runs, side, FALSE);
      self->intervals[side] = measure_times (runs, side, TRUE);
    }
}

static gboolean
are_known (const BallastTimes *times)
{
  return times[BALLAST_SIDE_A].mean != BALLAST_UNKNOWN &&
         times[BALLAST_SIDE_B].mean != BALLAST_UNKNOWN;
}

static gboolean
any_differ (const BallastTimes *times, double ratio)
{
  return differ (MIN (times[BALLAST_SIDE_A].least, times[BALLAST_SIDE_B].least),
                 MAX (times[BALLAST_SIDE_A].most, times[BALLAST_SIDE_B].most), ratio);
}

static gboolean
counts_samples (const BallastMetric *metric)
{
  return metric->unit == BALLAST_UNIT_COUNT && g_str_equal (metric->name, "samples");
}

/* Time, samples and events do; the bytes and objects of a heap stand at one moment. */
static gboolean
adds_up_over_time (BallastCapture *capture, const BallastMetric *metric)
{
  return metric->unit == BALLAST_UNIT_NANOSECONDS ||
         (metric->unit == BALLAST_UNIT_COUNT &&
          (ballast_capture_find_metric (capture, "samples") != BALLAST_NONE ||
           ballast_capture_get_text (capture, BALLAST_FACT_EVENT) != NULL ||
           ballast_capture_get_origin (capture)->interval != BALLAST_UNKNOWN));
}

gboolean
ballast_basis_init (BallastBasis *self,
                    const BallastRuns *runs,
                    const guint *metrics,
                    const char *name,
                    GError **error)
{
  gboolean wants_rates = name != NULL && g_ascii_strcasecmp (name, BALLAST_BASIS_SECOND) == 0;

  if (name != NULL && !wants_rates && g_ascii_strcasecmp (name, BALLAST_BASIS_TOTAL) != 0)
    return ballast_fail (error, BALLAST_ERROR_OPTION,
                         _ ("There is no basis “%s”. Choose total or second."), name);

  *self = (BallastBasis){ .is_chosen = name != NULL };
  ballast_basis_measure (self, runs);
  if (are_known (self->intervals) && any_differ (self->intervals, SAME_INTERVAL))
    self->common_interval =
        MIN (self->intervals[BALLAST_SIDE_A].least, self->intervals[BALLAST_SIDE_B].least);

  self->has_rates = are_known (self->durations);
  for (guint run = 0; run < runs->n_captures; run++)
    self->has_rates &= adds_up_over_time (
        runs->captures[run], ballast_capture_get_metric (runs->captures[run], metrics[run]));

  self->durations_differ =
      self->has_rates && (differ (self->durations[BALLAST_SIDE_A].mean,
                                  self->durations[BALLAST_SIDE_B].mean, SAME_MEAN_DURATION) ||
                          any_differ (self->durations, SAME_RUN_DURATION));
  self->lacks_rates = wants_rates && !self->has_rates;
  self->is_per_second = self->is_chosen ? wants_rates && self->has_rates : self->durations_differ;
  return TRUE;
}

double
ballast_basis_get_interval_factor (const BallastBasis *self, BallastCapture *capture, guint metric)
{
  return self->common_interval > 0 && counts_samples (ballast_capture_get_metric (capture, metric))
             ? (double) ballast_capture_get_origin (capture)->interval /
                   (double) self->common_interval
             : 1;
}

double
ballast_basis_get_factor (const BallastBasis *self, BallastCapture *capture, guint metric)
{
  return ballast_basis_get_interval_factor (self, capture, metric) *
         (self->is_per_second ? 1e9 / (double) ballast_capture_get_origin (capture)->duration : 1);
}

char *
ballast_basis_dup_label (const BallastBasis *self, const BallastMetric *metric, gboolean is_brief)
{
  if (self->is_per_second)
    return g_strdup_printf (is_brief ? _ ("%s/s") : _ ("%s per second"), metric->label);
  if (self->common_interval > 0 && counts_samples (metric) && !is_brief)
    return g_strdup_printf (_ ("Samples at %s"), ballast_format_time (self->common_interval).text);

  return g_strdup (metric->label);
}
