/* The figures of each of a view's runs. */

#include <math.h>

#include "model/compare/ballast-outliers.h"
#include "model/view/ballast-view-steps.h"

static GArray *
dup_entrants (const BallastView *self)
{
  GArray *entrants;
  BallastEntrant *all;
  double totals[BALLAST_MAX_RUNS];
  guint8 is_outlier[BALLAST_MAX_RUNS];

  if (self->comparison != NULL)
    return g_array_ref (self->comparison->entrants);

  entrants = ballast_entrants_new (&self->cut->given);
  all = (gpointer) entrants->data;
  for (guint i = 0; i < entrants->len; i++)
    totals[i] = (double) ballast_capture_get_metric (all[i].capture, 0)->total;
  ballast_find_outliers (totals, entrants->len, 0, is_outlier);
  for (guint i = 0; i < entrants->len; i++)
    all[i].is_outlier = is_outlier[i];

  /* The cut has checked the state. */
  ballast_entrants_choose (entrants, self->state, NULL);
  return entrants;
}

static void
measure_launches (BallastRunSheet *sheet)
{
  sheet->metric = *ballast_capture_get_metric (ballast_run_sheet_get (sheet, 0)->capture, 0);
  sheet->budget = BALLAST_LAUNCH_BUDGET;
  for (guint run = 0; run < sheet->entrants->len; run++)
    {
      BallastCapture *launch = ballast_run_sheet_get (sheet, run)->capture;

      sheet->figures[run].value = ballast_capture_get_metric (launch, 0)->total;
      ballast_capture_measure_phases (launch, sheet->figures[run].phases);
    }
}

/* The total of @subject as the table has it, or without one that of all that @all shows. */
static void
measure_runs (BallastRunSheet *sheet, const BallastView *all, const char *subject)
{
  const BallastComparison *comparison = all->comparison;
  const BallastTree *tree = all->scope.tree;
  BallastStringId name = subject != NULL ? ballast_tree_lookup_name (tree, subject) : BALLAST_NONE;
  guint32 row = name != BALLAST_NONE ? all->rows->row_of_name[name] : BALLAST_NONE;
  g_autoptr (GArray) groups = ballast_tree_list_outermost (tree, all->scope.top, name);
  gboolean is_whole = subject == NULL && all->is_whole && all->pane.top == BALLAST_NODE_ROOT;
  guint column = comparison->run_column + comparison->runs.n_captures - sheet->entrants->len;

  sheet->metric = *all->metric;
  if (is_whole && ballast_view_is_of_launches (all) && all->metric->unit != BALLAST_UNIT_PERCENT)
    sheet->budget = BALLAST_LAUNCH_BUDGET * llround (pow (10, all->metric->decimals));

  for (guint run = 0; run < sheet->entrants->len; run++, column++)
    {
      gint64 *value = &sheet->figures[run].value;

      if (subject == NULL)
        *value =
            is_whole ? comparison->totals[column] : all->pane.tree->total[column][all->pane.top];
      else if (row != BALLAST_NONE)
        *value = all->rows->total[column][row];
      else
        for (guint i = 0; i < groups->len; i++)
          *value += tree->total[column][g_array_index (groups, BallastNodeId, i)];
    }
}

void
ballast_view_resolve_runs (BallastView *self, const BallastRuns *given)
{
  g_autoptr (GArray) entrants = dup_entrants (self);

  self->runs = ballast_run_sheet_new (entrants, given);
  if (ballast_view_draws (self, BALLAST_DRAWS_LAUNCHES))
    measure_launches (self->runs);
  else
    measure_runs (self->runs, self->all_runs, self->state->subject);
  ballast_run_sheet_sum_up (self->runs);
}
