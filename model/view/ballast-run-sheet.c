#include "model/view/ballast-run-sheet.h"

#include <math.h>

#include "model/compare/ballast-outliers.h"

BallastRunSheet *
ballast_run_sheet_new (GArray *entrants, const BallastRuns *given)
{
  BallastRunSheet *self = g_new0 (BallastRunSheet, 1);

  self->entrants = g_array_ref (entrants);
  self->figures = g_new0 (BallastRunFigures, entrants->len);
  self->labels = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < given->n_captures; i++)
    {
      BallastSide side = ballast_runs_get_side (given, i);

      g_ptr_array_add (self->labels, g_strdup (given->labels[i]));
      if (ballast_runs_count (given, side) == 1)
        self->sides[side].label = self->labels->pdata[i];
    }

  for (guint run = 0; run < entrants->len; run++)
    self->sides[ballast_run_sheet_get (self, run)->side].n_runs++;
  self->sides[BALLAST_SIDE_B].first = self->sides[BALLAST_SIDE_A].n_runs;
  return self;
}

static void
sum_up_side (const BallastRunSheet *self, BallastSheetSide *side)
{
  g_autofree double *values = g_new (double, side->n_runs);

  for (guint run = side->first; run < side->first + side->n_runs; run++)
    if (!ballast_run_sheet_get (self, run)->is_left_out)
      {
        values[side->n_counted++] = (double) self->figures[run].value;
        for (guint phase = 0; phase < BALLAST_N_PHASES; phase++)
          side->mean.phases[phase] += self->figures[run].phases[phase];
      }

  side->median = llround (ballast_find_median (values, side->n_counted));
  side->mean.value = llround (ballast_summarise (values, side->n_counted, NULL).mean);
  for (guint phase = 0; phase < BALLAST_N_PHASES; phase++)
    side->mean.phases[phase] /= MAX (side->n_counted, 1);
}

void
ballast_run_sheet_sum_up (BallastRunSheet *self)
{
  for (BallastSide side = ballast_run_sheet_get_first_side (self); side < BALLAST_N_SIDES; side++)
    sum_up_side (self, &self->sides[side]);
}

void
ballast_run_sheet_free (BallastRunSheet *self)
{
  g_array_unref (self->entrants);
  g_ptr_array_unref (self->labels);
  g_free (self->figures);
  g_free (self);
}
