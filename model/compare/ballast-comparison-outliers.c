/* The runs that a comparison leaves out. */

#include "model/compare/ballast-comparison-private.h"

#include "model/compare/ballast-outliers.h"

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
void
ballast_comparison_set_outliers_aside (BallastComparison *self, BallastRun *runs)
{
  BallastRuns all = self->runs;
  g_autofree BallastRun *outliers = g_new (BallastRun, all.n_captures);

  self->runs = (BallastRuns){ 0 };
  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    {
      BallastRun *first = runs + (side == BALLAST_SIDE_A ? 0 : all.n_before);
      guint8 is_outlier[BALLAST_MAX_RUNS];

      find_outlying_runs (first, ballast_runs_count (&all, side), is_outlier);
      for (guint i = 0; i < ballast_runs_count (&all, side); i++)
        {
          first[i].number = i + 1;
          if (is_outlier[i])
            {
              outliers[self->outliers->len] = first[i];
              g_array_append_vals (self->outliers, &(BallastOutlier){ side, i + 1 }, 1);
            }
          else
            {
              ballast_runs_add (&self->runs, side, first[i].capture, NULL);
              runs[self->runs.n_captures - 1] = first[i];
            }
        }
    }

  memcpy (runs + self->runs.n_captures, outliers, self->outliers->len * sizeof (BallastRun));
  ballast_basis_measure (&self->basis, &self->runs);
}

void
ballast_comparison_name_outliers (BallastComparison *self,
                                  const BallastRuns *given,
                                  const BallastRun *runs)
{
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
      ballast_add_caveat (self->caveats, caveat);
    }
}
