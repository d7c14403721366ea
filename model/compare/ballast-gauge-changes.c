#include "model/compare/ballast-gauge-changes.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/capture/ballast-gauges.h"

/* FALSE unless every run has the gauge. It gets the widest of their least changes. */
static gboolean
average (const BallastRuns *runs, BallastGauge *gauge, gint64 *means)
{
  double sums[BALLAST_N_SIDES] = { 0 };

  for (guint i = 0; i < runs->n_captures; i++)
    {
      const BallastGauge *own = ballast_capture_find_gauge (runs->captures[i], gauge->name);

      if (own == NULL)
        return FALSE;

      sums[ballast_runs_get_side (runs, i)] += (double) own->value;
      gauge->least = MAX (gauge->least, own->least);
    }

  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    means[side] = llround (sums[side] / ballast_runs_count (runs, side));

  return TRUE;
}

static char *
dup_count_note (const BallastGauge *gauge, gint64 before, gint64 after)
{
  gint64 low = MIN (before, after), high = MAX (before, after);

  if (gauge->kind == BALLAST_GAUGE_STRICT_COUNT ? high - low < gauge->least
                                                : !ballast_gauge_is_far_above (gauge, low, high))
    return NULL;

  return g_strdup_printf (_ ("Live %s: %s → %s."), gauge->name, ballast_format_count (before).text,
                          ballast_format_count (after).text);
}

void
ballast_comparison_compare_gauges (BallastComparison *self, const char *wanted_metric)
{
  guint n_gauges;
  const BallastGauge *gauges = ballast_capture_get_gauges (self->runs.captures[0], &n_gauges);
  double listed = (double) (self->totals[BALLAST_COLUMN_B] - self->totals[BALLAST_COLUMN_A]) /
                  pow (10, self->metric.decimals);

  for (guint i = 0; i < n_gauges; i++)
    {
      BallastGauge gauge = gauges[i];
      gint64 means[BALLAST_N_SIDES];
      char *note = NULL;

      if (!average (&self->runs, &gauge, means))
        continue;

      if (gauge.kind != BALLAST_GAUGE_FOOTPRINT)
        note = dup_count_note (&gauge, means[BALLAST_SIDE_A], means[BALLAST_SIDE_B]);
      else if (self->metric.unit == BALLAST_UNIT_BYTES)
        note = ballast_gauge_dup_unattributed (&gauge, means[BALLAST_SIDE_A], means[BALLAST_SIDE_B],
                                               llround (listed));

      if (gauge.kind == BALLAST_GAUGE_FOOTPRINT && wanted_metric == NULL &&
          !ballast_capture_lists_leaks (self->runs.captures[0]))
        memcpy (self->footprints, means, sizeof means);
      if (note != NULL)
        g_ptr_array_add (self->notes, note);
      self->gauges_differ |= note != NULL;
    }
}
