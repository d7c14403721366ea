#pragma once

#include "model/compare/ballast-comparison.h"

G_BEGIN_DECLS

/* One capture on its way into the shared tree. */
typedef struct
{
  BallastComparison *comparison;
  BallastCapture *capture;
  guint metric;
  guint count_metric;
  gboolean keeps_libraries;
  guint number;  /* within its side, from 1 */
  double factor; /* from its values to the comparison's */
  double count_factor;
  BallastLevels levels;
  guint8 *is_called; /* by the capture's string: it names a frame that has a caller */
  BallastStringId *known[BALLAST_N_NAME_KINDS]; /* by the capture's string, plus one */
} BallastRun;

static inline const BallastMetric *
ballast_run_get_metric (const BallastRun *run)
{
  return ballast_capture_get_metric (run->capture, run->metric);
}

/* In the capture's own values; 0 where they are exact. */
double ballast_run_estimate_sample_weight (const BallastRun *run);

/* From a run's values to base units on the comparison's basis. */
double ballast_run_get_basis_factor (const BallastRun *run, guint metric);

/* As ballast_comparison_average(), and the counts too. */
void ballast_comparison_average_all (const BallastComparison *self,
                                     gint64 *const *columns,
                                     guint32 index);

/* Steps of ballast_comparison_new(), in order. The first leaves in @runs those that count, and
 * after them the outliers. */
gboolean ballast_comparison_choose_runs (BallastComparison *self, BallastRun *runs, GError **error);
void ballast_comparison_choose_columns (BallastComparison *self, BallastRun *runs);
gboolean ballast_comparison_choose_scale (BallastComparison *self,
                                          BallastRun *runs,
                                          guint n_runs,
                                          gboolean as_shares,
                                          GError **error);
void ballast_comparison_name_outliers (BallastComparison *self,
                                       const BallastRuns *given,
                                       const BallastRun *runs);
void ballast_comparison_compare_gauges (BallastComparison *self);

G_END_DECLS
