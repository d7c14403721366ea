/* What the gauges of a comparison tell that its rows do not. */

#include "model/compare/ballast-comparison-private.h"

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

static gboolean
has_count_changed (const BallastGauge *gauge, gint64 before, gint64 after)
{
  gint64 low = MIN (before, after), high = MAX (before, after);

  return gauge->kind == BALLAST_GAUGE_STRICT_COUNT ? high - low >= gauge->least
                                                   : ballast_gauge_is_far_above (gauge, low, high);
}

void
ballast_comparison_compare_gauges (BallastComparison *self)
{
  guint n_gauges, n_earlier = self->caveats->len;
  const BallastGauge *gauges = ballast_capture_get_gauges (self->runs.captures[0], &n_gauges);
  double listed = (double) (self->totals[BALLAST_COLUMN_B] - self->totals[BALLAST_COLUMN_A]) /
                  pow (10, self->metric.decimals);

  for (guint i = 0; i < n_gauges; i++)
    {
      BallastGauge gauge = gauges[i];
      gint64 means[BALLAST_N_SIDES];
      BallastCaveat caveat = { BALLAST_CAVEAT_COUNT_CHANGED, gauge.name };

      if (!average (&self->runs, &gauge, means))
        continue;
      if (gauge.kind == BALLAST_GAUGE_FOOTPRINT && self->state->metric == NULL &&
          !ballast_capture_lists_leaks (self->runs.captures[0]))
        memcpy (self->footprints, means, sizeof means);

      caveat.before = means[BALLAST_SIDE_A];
      caveat.after = means[BALLAST_SIDE_B];
      if (gauge.kind == BALLAST_GAUGE_FOOTPRINT)
        {
          caveat.kind = BALLAST_CAVEAT_UNATTRIBUTED;
          caveat.amount = ballast_gauge_get_unattributed (&gauge, caveat.before, caveat.after,
                                                          llround (listed));
        }
      if (gauge.kind == BALLAST_GAUGE_FOOTPRINT
              ? self->metric.unit == BALLAST_UNIT_BYTES && caveat.amount != 0
              : has_count_changed (&gauge, caveat.before, caveat.after))
        ballast_add_caveat (self->caveats, caveat);
    }

  self->gauges_differ = self->caveats->len > n_earlier;
}
