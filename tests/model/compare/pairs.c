#include "tests/model/compare/pairs.h"

#include "widgets/charts/ballast-charts.h"

static void
fill_with_stacks (Pair *self, GRand *rand, guint n_lines, gboolean with_negatives)
{
  g_autoptr (GArray) lines = plain_new_random (rand, n_lines, with_negatives);
  g_autoptr (GArray) a = g_array_new (FALSE, FALSE, sizeof (PlainLine));
  g_autoptr (GArray) b = g_array_new (FALSE, FALSE, sizeof (PlainLine));

  for (guint i = 0; i < n_lines; i++)
    {
      PlainLine line = g_array_index (lines, PlainLine, i);
      int fate = g_rand_int_range (rand, i == 0 ? 2 : 0, 6);

      if (fate != 0)
        g_array_append_val (a, line);
      if (fate == 2 || fate == 3)
        line.values[0] = g_rand_int_range (rand, 0, 5000);
      if (fate != 1)
        g_array_append_val (b, line);
    }

  self->a = plain_to_capture (a);
  self->b = plain_to_capture (b);
  self->state = plain_new_random_state (rand);
}

Pair *
pair_new_random (guint seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Pair *self = g_new0 (Pair, 1);

  if (seed % 7 == 0)
    {
      self->a = new_random_graph (rand, 30);
      self->b = new_random_graph (rand, 40);
      self->state = ballast_view_state_new ();
    }
  else
    fill_with_stacks (self, rand, 1 + seed % 80, seed % 5 == 0);

  ballast_text_set (&self->state->mode, ballast_mode_get_name (seed % BALLAST_N_MODES));
  return self;
}

void
pair_free (Pair *self)
{
  g_object_unref (self->a);
  g_object_unref (self->b);
  ballast_view_state_unref (self->state);
  g_free (self);
}

BallastView *
compare_runs (const BallastRuns *runs, const BallastViewState *state)
{
  g_autoptr (BallastViewState) defaults = ballast_view_state_new ();
  g_autoptr (GError) error = NULL;
  BallastView *view =
      ballast_view_new_for_runs (runs, NULL, state != NULL ? state : defaults, ballast_charts,
                                 BALLAST_VIEW_ALL, NULL, NULL, &error);

  g_assert_no_error (error);
  return view;
}

BallastView *
compare (BallastCapture *a, BallastCapture *b, const BallastViewState *state)
{
  return compare_runs (&(BallastRuns){ { a, b }, 2, 1 }, state);
}
