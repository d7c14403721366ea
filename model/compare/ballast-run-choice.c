#include "model/compare/ballast-run-choice.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"
#include "model/capture/ballast-capture-runs.h"

GArray *
ballast_entrants_new (const BallastRuns *given)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (BallastEntrant));
  guint counts[BALLAST_N_SIDES] = { 0 };

  for (guint i = 0; i < given->n_captures; i++)
    for (guint run = 0; run < ballast_capture_get_n_runs (given->captures[i]); run++)
      {
        BallastSide side = ballast_runs_get_side (given, i);
        BallastEntrant entrant = { ballast_capture_get_run (given->captures[i], run), side,
                                   ++counts[side], .source = i };

        g_snprintf (entrant.name, sizeof entrant.name, "%s%u",
                    given->n_before > 0 ? ballast_side_get_name (side) : "", entrant.number);
        g_array_append_val (self, entrant);
      }

  return self;
}

static const BallastEntrant *
find (const GArray *self, const char *name, GError **error)
{
  const BallastEntrant *all = (gconstpointer) self->data;

  for (guint i = 0; i < self->len; i++)
    if (g_str_equal (all[i].name, name))
      return &all[i];

  ballast_fail (error, BALLAST_ERROR_OPTION,
                _ ("There is no run “%s”. The first is %s, and the last %s."), name, all[0].name,
                all[self->len - 1].name);
  return NULL;
}

/* A single log is the mean of all that it holds. */
static gboolean
is_set_aside (const GArray *self, const BallastEntrant *entrant, const BallastViewState *state)
{
  return entrant->is_outlier && g_array_index (self, BallastEntrant, 0).side == BALLAST_SIDE_A &&
         !ballast_list_has (state->kept_outliers, entrant->name) &&
         !ballast_list_has (state->kept_outliers, BALLAST_ALL_OUTLIERS);
}

gboolean
ballast_entrants_choose (GArray *self, const BallastViewState *state, GError **error)
{
  BallastEntrant *all = (gpointer) self->data;
  guint n_counted[BALLAST_N_SIDES] = { 0 };

  for (GStrv name = state->left_out; name != NULL && *name != NULL; name++)
    if (find (self, *name, error) == NULL)
      return FALSE;
  for (GStrv name = state->kept_outliers; name != NULL && *name != NULL; name++)
    if (!g_str_equal (*name, BALLAST_ALL_OUTLIERS) && find (self, *name, error) == NULL)
      return FALSE;

  for (guint i = 0; i < self->len; i++)
    {
      all[i].is_left_out =
          ballast_list_has (state->left_out, all[i].name) || is_set_aside (self, &all[i], state);
      n_counted[all[i].side] += !all[i].is_left_out;
    }

  return (n_counted[all[0].side] > 0 && n_counted[BALLAST_SIDE_B] > 0) ||
         ballast_fail (error, BALLAST_ERROR_OPTION,
                       _ ("The last run that counts cannot be left out."));
}

gboolean
ballast_entrants_toggle (GArray *self, const char *name, BallastViewState *state, GError **error)
{
  const BallastEntrant *entrant = find (self, name, error);
  g_autoptr (GArray) trial = g_array_copy (self);

  if (entrant == NULL)
    return FALSE;

  if (ballast_list_has (state->left_out, name) || is_set_aside (self, entrant, state))
    {
      ballast_list_remove (&state->left_out, name);
      if (is_set_aside (self, entrant, state))
        ballast_list_add (&state->kept_outliers, name);
    }
  else
    {
      ballast_list_remove (&state->kept_outliers, name);
      if (!is_set_aside (self, entrant, state))
        ballast_list_add (&state->left_out, name);
    }

  return ballast_entrants_choose (trial, state, error);
}

static void
swap_names (GStrv names)
{
  for (; names != NULL && *names != NULL; names++)
    if (**names == 'A' || **names == 'B')
      **names = **names == 'A' ? 'B' : 'A';
}

void
ballast_view_state_swap_runs (BallastViewState *state)
{
  swap_names (state->left_out);
  swap_names (state->kept_outliers);
}
