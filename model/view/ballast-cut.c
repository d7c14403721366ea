#include "model/view/ballast-cut.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"
#include "model/capture/ballast-capture-runs.h"
#include "model/capture/ballast-samples.h"
#include "model/compare/ballast-run-choice.h"
#include "model/time/ballast-instants.h"
#include "model/tree/ballast-levels.h"

static gboolean
read_baseline (BallastCut *self, GError **error)
{
  const char *against = self->state->against;
  g_auto (GStrv) ends = g_strsplit (against, BALLAST_RANGE_MARK, 2);

  self->baseline = self->excerpt;
  self->baseline.is_outside = g_ascii_strcasecmp (against, BALLAST_AGAINST_REST) == 0;

  if (self->given.n_captures > 1 || !self->excerpt.has_range)
    ballast_fail (error, BALLAST_ERROR_OPTION,
                  _ ("--against compares two parts of one recording. Give one capture, and "
                     "the other part with --from and --until."));
  else if (!self->baseline.is_outside && g_strv_length (ends) != 2)
    ballast_fail (error, BALLAST_ERROR_OPTION,
                  _ ("Expected “rest” or a time range such as 1s..2s, found “%s”."), against);
  else
    return self->baseline.is_outside ||
           ballast_range_parse (ends[0], ends[1], &self->baseline.range, error);

  return FALSE;
}

static gboolean
check_range (BallastCapture *capture,
             const BallastExcerpt *excerpt,
             const char *metric_name,
             GError **error)
{
  gint64 end = ballast_capture_get_end (capture);
  guint metric = ballast_choose_metric (capture, metric_name, NULL);

  if (end == 0)
    ballast_fail (error, BALLAST_ERROR_OPTION,
                  _ ("A time range needs the time of each sample, and this capture has "
                     "none."));
  else if (metric != BALLAST_NONE && !ballast_capture_has_times (capture, metric))
    ballast_fail (error, BALLAST_ERROR_OPTION,
                  _ ("The metric “%s” has no times, so a time range cannot be applied to it."),
                  ballast_capture_get_metric (capture, metric)->name);
  else if (excerpt->range.from >= end)
    ballast_fail (error, BALLAST_ERROR_OPTION,
                  _ ("The time range starts after the recording ends, at %s."),
                  ballast_format_time (end).text);
  else if (excerpt->is_outside && excerpt->range.from == 0 && excerpt->range.until >= end)
    ballast_fail (error, BALLAST_ERROR_OPTION,
                  _ ("The time range is the whole recording, so no rest is left to compare "
                     "it with."));
  else
    return TRUE;

  return FALSE;
}

/* In a comparison, a thread may be new or gone. */
static gboolean
check_thread (const BallastRuns *runs, const char *name, GError **error)
{
  for (guint run = 0; run < runs->n_captures; run++)
    if (ballast_capture_has_thread (runs->captures[run], name))
      return TRUE;

  return ballast_fail (error, BALLAST_ERROR_OPTION,
                       _ ("There is no thread “%s”. Group by thread to see their names."), name);
}

static gboolean
keep (BallastCut *self, guint run, BallastSide side, const BallastExcerpt *excerpt, GError **error)
{
  BallastCapture *whole = self->given.captures[run];

  if (excerpt->has_range && !check_range (whole, excerpt, self->state->metric, error))
    return FALSE;

  self->kept.n_before += side == BALLAST_SIDE_A;
  self->kept.captures[self->kept.n_captures++] = ballast_view_state_cuts (self->state)
                                                     ? ballast_capture_dup_excerpt (whole, excerpt)
                                                     : g_object_ref (whole);
  return TRUE;
}

/* A comparison chooses among its runs itself. */
static gboolean
leave_runs_out (BallastCut *self, GError **error)
{
  g_autoptr (GArray) entrants = ballast_entrants_new (&self->kept);
  g_autofree guint8 *left_out = g_new (guint8, entrants->len);
  g_autoptr (BallastCapture) mean = NULL;

  if (!ballast_entrants_choose (entrants, self->state, error))
    return FALSE;

  for (guint i = 0; i < entrants->len; i++)
    left_out[i] = g_array_index (entrants, BallastEntrant, i).is_left_out;
  mean = ballast_capture_dup_without_runs (self->kept.captures[0], left_out, error);
  return mean != NULL && g_set_object (&self->kept.captures[0], mean);
}

static gboolean
cut (BallastCut *self, GError **error)
{
  const BallastViewState *state = self->state;

  self->excerpt.has_range = state->from != NULL || state->until != NULL;
  self->excerpt.threads = state->threads;
  self->compares = state->against != NULL;
  if (!ballast_range_parse (state->from, state->until, &self->excerpt.range, error))
    return FALSE;

  for (GStrv name = state->threads; name != NULL && *name != NULL; name++)
    if (!check_thread (&self->given, *name, error))
      return FALSE;

  if (self->compares &&
      (!read_baseline (self, error) || !keep (self, 0, BALLAST_SIDE_A, &self->baseline, error)))
    return FALSE;

  for (guint run = 0; run < self->given.n_captures; run++)
    if (!keep (self, run, ballast_runs_get_side (&self->given, run), &self->excerpt, error))
      return FALSE;

  return self->kept.n_before > 0 || ballast_list_is_empty (state->left_out) ||
         leave_runs_out (self, error);
}

BallastCut *
ballast_cut_new (const BallastRuns *runs,
                 const BallastViewState *state,
                 const BallastCut *previous,
                 GError **error)
{
  BallastCut *self;

  if (previous != NULL && ballast_runs_equal (&previous->given, runs) &&
      ballast_view_states_cut_alike (state, previous->state))
    return g_atomic_rc_box_acquire ((BallastCut *) previous);

  self = g_atomic_rc_box_new0 (BallastCut);
  self->state = ballast_view_state_ref (state);
  self->given.n_before = runs->n_before;
  for (guint run = 0; run < runs->n_captures; run++)
    self->given.captures[self->given.n_captures++] = g_object_ref (runs->captures[run]);

  if (!cut (self, error))
    g_clear_pointer (&self, ballast_cut_unref);
  return self;
}

static void
clear_cut (gpointer data)
{
  BallastCut *self = data;

  for (guint run = 0; run < self->given.n_captures; run++)
    g_object_unref (self->given.captures[run]);
  for (guint run = 0; run < self->kept.n_captures; run++)
    g_object_unref (self->kept.captures[run]);
  ballast_view_state_unref (self->state);
}

void
ballast_cut_unref (BallastCut *self)
{
  g_atomic_rc_box_release_full (self, clear_cut);
}

BallastRange
ballast_cut_clamp (const BallastCut *self, const BallastExcerpt *excerpt)
{
  return (BallastRange){ excerpt->range.from,
                         MIN (excerpt->range.until,
                              ballast_capture_get_end (ballast_cut_get_whole (self))) };
}

gboolean
ballast_cut_keeps_thread (const BallastCut *self, BallastStringId name, BallastStringId id)
{
  const char *const *threads = (const char *const *) self->state->threads;
  BallastCapture *whole = ballast_cut_get_whole (self);

  return ballast_list_is_empty (self->state->threads) ||
         g_strv_contains (threads, ballast_capture_get_string (whole, name)) ||
         g_strv_contains (threads, ballast_capture_get_string (whole, id));
}
