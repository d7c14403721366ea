#include "model/compare/ballast-budget.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-error.h"

gboolean
ballast_budget_parse (const char *text, BallastBudget *budget, GError **error)
{
  if (ballast_amount_parse (text, budget))
    return TRUE;

  return ballast_fail (error, BALLAST_ERROR_OPTION,
                       _ ("Expected a budget such as 5MiB, 250ms, 1000 or 10%%, found “%s”."),
                       text);
}

static gboolean
is_over (const BallastBudget *self, double before, double growth, guint decimals)
{
  return self->has_unit && self->unit == BALLAST_UNIT_PERCENT
             ? growth * 100 > self->amount * fabs (before)
             : growth > self->amount * pow (10, decimals);
}

gboolean
ballast_budget_check (const BallastBudget *self,
                      const BallastComparison *comparison,
                      BallastChange change,
                      gboolean is_of_all,
                      BallastExcess *excess,
                      GError **error)
{
  const BallastMetric *metric = &comparison->metric;
  gint64 footprint = comparison->footprints[BALLAST_SIDE_A];
  gint64 growth = comparison->footprints[BALLAST_SIDE_B] - footprint;

  *excess = (BallastExcess){ 0 };
  if (metric->unit == BALLAST_UNIT_PERCENT)
    return ballast_fail (error, BALLAST_ERROR_OPTION,
                         _ ("A budget applies to absolute values. Remove --shares."));
  if (self->has_unit && self->unit != BALLAST_UNIT_PERCENT && self->unit != metric->unit)
    return ballast_fail (
        error, BALLAST_ERROR_OPTION, _ ("The budget is in %s, but the unit of “%s” is %s."),
        ballast_unit_get_name (self->unit), metric->name, ballast_unit_get_name (metric->unit));

  if (is_over (self, (double) change.values[BALLAST_SIDE_A], (double) change.delta,
               metric->decimals))
    *excess = (BallastExcess){ change.delta };
  else if (is_of_all && metric->unit == BALLAST_UNIT_BYTES &&
           is_over (self, (double) footprint, (double) growth, 0))
    *excess = (BallastExcess){ growth, .is_of_footprint = TRUE };
  return TRUE;
}

/* What the outliers would add to the change. A slow first run is a cold start, and adds nothing;
 * any other may be a fault that shows only now and then.
 */
static double
weigh_outliers (const BallastComparison *comparison)
{
  double growth = 0;

  for (guint i = 0; i < comparison->outliers->len; i++)
    {
      BallastOutlier outlier = g_array_index (comparison->outliers, BallastOutlier, i);
      double excess =
          (double) (outlier.total - comparison->totals[BALLAST_COLUMN_A + outlier.side]);

      if (outlier.number > 1 || excess < 0 || comparison->measures_allocation)
        growth += (outlier.side == BALLAST_SIDE_A ? -excess : excess) /
                  ballast_comparison_count_runs (comparison, outlier.side);
    }

  return growth;
}

gboolean
ballast_budget_may_pass (const BallastBudget *self,
                         const BallastComparison *comparison,
                         const BallastExplanation *explanation,
                         GError **error)
{
  const BallastBasis *basis = &comparison->basis;
  double before = (double) explanation->whole.values[BALLAST_SIDE_A],
         growth = (double) explanation->whole.delta,
         seconds = (double) basis->durations[BALLAST_SIDE_A].mean / 1e9;
  guint decimals = comparison->metric.decimals;

  if (basis->lacks_rates)
    return ballast_fail (error, BALLAST_ERROR_INCOMPARABLE,
                         _ ("The budget was not checked: these cannot be compared per second."));
  /* Nothing in a recording says whether it is a part of steady work or one whole job. An amount
   * was meant for a recording as long as A, unless the user says that it is for a second.
   */
  if (basis->is_per_second && !basis->is_chosen &&
      (is_over (self, (double) explanation->recorded.values[BALLAST_SIDE_A],
                (double) explanation->recorded.delta, 0) ||
       is_over (self, before * seconds, growth * seconds, decimals)))
    return ballast_fail (error, BALLAST_ERROR_INCOMPARABLE,
                         _ ("The budget is met per second, but not over a whole recording, and the "
                            "recordings differ in length. Add --basis second if they sample a "
                            "steady workload, or --basis total if each is one whole job."));
  if (is_over (self, before, growth + weigh_outliers (comparison), decimals))
    return ballast_fail (error, BALLAST_ERROR_INCOMPARABLE,
                         _ ("The budget is met only if outliers are ignored. Repeat those runs, or "
                            "remove them if they were disturbed."));

  return TRUE;
}
