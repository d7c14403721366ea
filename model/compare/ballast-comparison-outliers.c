/* The runs that a comparison leaves out. */

#include "model/compare/ballast-comparison-private.h"

#include "model/compare/ballast-outliers.h"

#define MAX_NAMED 4

/* A byte for each run of a side, which are @runs. */
static void
find_outlying_runs (const BallastRun *runs, guint n_runs, guint8 *is_outlier)
{
  double totals[BALLAST_MAX_RUNS] = { 0 }, sample_weight = 0;

  for (guint i = 0; i < n_runs && n_runs > 1; i++)
    {
      double factor = ballast_run_get_basis_factor (&runs[i], runs[i].metric);

      totals[i] = (double) ballast_run_get_metric (&runs[i])->total * factor;
      sample_weight = MAX (sample_weight, ballast_run_estimate_sample_weight (&runs[i]) * factor);
    }

  ballast_find_outliers (totals, n_runs, sample_weight, is_outlier);
}

/* Whole runs are left out, so that all figures are means of the same runs, and add up. */
gboolean
ballast_comparison_choose_runs (BallastComparison *self, BallastRun *runs, GError **error)
{
  BallastEntrant *all = (gpointer) self->entrants->data;
  guint n_all = self->runs.n_captures, n_before = self->runs.n_before;
  g_autofree BallastRun *outliers = g_new (BallastRun, n_all);
  g_autofree guint8 *is_outlier = g_new (guint8, n_all);

  find_outlying_runs (runs, n_before, is_outlier);
  find_outlying_runs (runs + n_before, n_all - n_before, is_outlier + n_before);
  for (guint i = 0; i < n_all; i++)
    all[i].is_outlier = is_outlier[i];
  if (!ballast_entrants_choose (self->entrants, self->state, error))
    return FALSE;

  self->runs.n_captures = self->runs.n_before = 0;
  for (guint i = 0; i < n_all; i++)
    {
      runs[i].number = all[i].number;
      if (!all[i].is_left_out)
        {
          runs[self->runs.n_captures] = runs[i];
          ballast_runs_add (&self->runs, all[i].side, all[i].capture, NULL);
        }
      else if (!ballast_list_has (self->state->left_out, all[i].name))
        {
          outliers[self->outliers->len] = runs[i];
          g_array_append_vals (self->outliers, &(BallastOutlier){ all[i].side, all[i].number }, 1);
        }
    }

  memcpy (runs + self->runs.n_captures, outliers, self->outliers->len * sizeof (BallastRun));
  ballast_basis_measure (&self->basis, &self->runs);
  return TRUE;
}

void
ballast_comparison_name_outliers (BallastComparison *self,
                                  const BallastRuns *given,
                                  const BallastRun *runs)
{
  guint n_named = self->outliers->len <= MAX_NAMED ? self->outliers->len : MAX_NAMED - 1;

  for (guint i = 0; i < self->outliers->len; i++)
    {
      BallastOutlier *outlier = &g_array_index (self->outliers, BallastOutlier, i);
      const BallastRun *run = &runs[self->runs.n_captures + i];
      const BallastMetric *own = ballast_run_get_metric (run);
      BallastCaveat caveat = { BALLAST_CAVEAT_OUTLIER, .side = outlier->side,
                               .number = outlier->number };

      /* As a share, every run's total is 100%. */
      outlier->total = ballast_scale_value (own->total, run->factor);
      caveat.metric = self->metric.unit == BALLAST_UNIT_PERCENT ? own : &self->metric;
      caveat.amount = caveat.metric == own ? own->total : outlier->total;
      for (guint j = 0; j < given->n_captures && caveat.name == NULL; j++)
        if (given->captures[j] == run->capture && given->labels[j] != NULL)
          caveat.name = g_string_chunk_insert (self->texts, given->labels[j]);
      if (i < n_named)
        ballast_add_caveat (self->caveats, caveat);
    }

  if (n_named < self->outliers->len)
    ballast_add_caveat (self->caveats, (BallastCaveat){ BALLAST_CAVEAT_MORE_OUTLIERS,
                                                        .number = self->outliers->len - n_named });
}
