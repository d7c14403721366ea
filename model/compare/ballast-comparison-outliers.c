/* The runs that a comparison leaves out. */

#include "model/compare/ballast-comparison-private.h"

#include <glib/gi18n.h>

#include "model/compare/ballast-outliers.h"

/* A bit for each run of a side, which are @runs. */
static guint32
find_outlying_runs (const BallastRun *runs, guint n_runs)
{
  double totals[BALLAST_MAX_RUNS] = { 0 }, sample_weight = 0;

  for (guint i = 0; i < n_runs && n_runs > 1; i++)
    {
      double factor = ballast_run_get_basis_factor (&runs[i], runs[i].metric);

      totals[i] = (double) ballast_run_get_metric (&runs[i])->total * factor;
      sample_weight = MAX (sample_weight, ballast_run_estimate_sample_weight (&runs[i]) * factor);
    }

  return ballast_find_outliers (totals, n_runs, sample_weight);
}

/* Whole runs are left out, so that all figures are means of the same runs, and add up. */
void
ballast_comparison_set_outliers_aside (BallastComparison *self, BallastRun *runs)
{
  BallastRuns all = self->runs;
  BallastRun outliers[G_N_ELEMENTS (all.captures)];

  self->runs = (BallastRuns){ 0 };
  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    {
      BallastRun *first = runs + (side == BALLAST_SIDE_A ? 0 : all.n_before);
      guint32 outlying = find_outlying_runs (first, ballast_runs_count (&all, side));

      for (guint i = 0; i < ballast_runs_count (&all, side); i++)
        {
          first[i].number = i + 1;
          if (outlying >> i & 1)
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

static char *
dup_run_name (const BallastRuns *given, BallastCapture *capture, BallastOutlier outlier)
{
  const char *side = outlier.side == BALLAST_SIDE_A ? "A" : "B";

  for (guint i = 0; i < given->n_captures; i++)
    if (given->captures[i] == capture && given->labels[i] != NULL)
      return g_strdup_printf (_ ("Run %u of %s (%s)"), outlier.number, side, given->labels[i]);

  return g_strdup_printf (_ ("Run %u of %s"), outlier.number, side);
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
      g_autofree char *name = dup_run_name (given, run->capture, *outlier);

      outlier->total = ballast_scale_value (ballast_run_get_metric (run)->total, run->factor);
      g_ptr_array_add (
          self->notes,
          g_strdup_printf (_ ("%s is an outlier at %s, and is left out."), name,
                           self->metric.unit == BALLAST_UNIT_PERCENT
                               ? ballast_format_value (ballast_run_get_metric (run),
                                                       ballast_run_get_metric (run)->total)
                                     .text
                               : ballast_format_value (&self->metric, outlier->total).text));
    }
}

guint
ballast_comparison_count_runs (const BallastComparison *self, BallastSide side)
{
  guint n_runs = ballast_runs_count (&self->runs, side);

  for (guint i = 0; i < self->outliers->len; i++)
    n_runs += g_array_index (self->outliers, BallastOutlier, i).side == side;

  return n_runs;
}
