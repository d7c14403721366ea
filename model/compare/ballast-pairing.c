/* What it takes for captures to be comparable, and by which metric and grouping. */

#include "model/compare/ballast-pairing.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"
#include "model/capture/ballast-metric-choice.h"

gboolean
ballast_runs_add (BallastRuns *self, BallastSide side, BallastCapture *capture, GError **error)
{
  if (ballast_runs_count (self, side) == BALLAST_MAX_RUNS)
    return ballast_fail (error, BALLAST_ERROR_LIMIT,
                         _ ("A side of a comparison can have at most %d runs."), BALLAST_MAX_RUNS);

  self->captures[self->n_captures++] = capture;
  self->n_before += side == BALLAST_SIDE_A;
  return TRUE;
}

gboolean
ballast_runs_equal (const BallastRuns *a, const BallastRuns *b)
{
  return a->n_captures == b->n_captures && a->n_before == b->n_before &&
         memcmp (a->captures, b->captures, a->n_captures * sizeof (BallastCapture *)) == 0;
}

static gboolean
all_have_metric (const BallastRuns *self, const char *name)
{
  for (guint i = 0; i < self->n_captures; i++)
    if (ballast_capture_find_metric (self->captures[i], name) == BALLAST_NONE)
      return FALSE;

  return TRUE;
}

gboolean
ballast_runs_are_of_one_format (const BallastRuns *self)
{
  for (guint i = 1; i < self->n_captures; i++)
    if (!g_str_equal (ballast_capture_get_format (self->captures[i]),
                      ballast_capture_get_format (self->captures[0])))
      return FALSE;

  return TRUE;
}

/* The first capture's choice that all have, or NULL. */
static const char *
find_shared_choice (const BallastRuns *self, const char *wanted)
{
  for (guint i = 0; i < self->n_captures; i++)
    {
      const char *name =
          ballast_capture_name_metric (self->captures[i], BALLAST_PURPOSE_COMPARISON, wanted);

      if (all_have_metric (self, name))
        return name;
    }

  return NULL;
}

/* Gives @wanted to leave each capture its own. Between formats, a name alone proves little. */
static const char *
choose_shared_metric (const BallastRuns *self, const char *wanted)
{
  BallastCapture *first = self->captures[0];
  const char *name;

  if (ballast_metric_is_named (wanted) || !ballast_runs_are_of_one_format (self))
    return wanted;

  if ((name = find_shared_choice (self, wanted)) != NULL ||
      (name = find_shared_choice (self, BALLAST_METRIC_DEFAULT)) != NULL)
    return name;
  for (guint i = 0; i < ballast_capture_get_n_metrics (first); i++)
    if (all_have_metric (self, ballast_capture_get_metric (first, i)->name))
      return ballast_capture_get_metric (first, i)->name;

  return wanted;
}

static const char *
name_side (const BallastRuns *self, guint run)
{
  return ballast_side_get_name (ballast_runs_get_side (self, run));
}

/* Cycles and objects are both counts. Where only one capture names its event, the other must
 * count that, or not say what it counts.
 */
static gboolean
may_count_event (const BallastMetric *metric, const char *event)
{
  return event == NULL || metric->unit != BALLAST_UNIT_COUNT ||
         g_str_equal (metric->name, "samples") || g_str_equal (metric->name, "events") ||
         g_str_has_prefix (event, metric->name) || g_str_has_suffix (event, metric->name);
}

static gboolean
check_pair (const BallastRuns *self,
            const guint *metrics,
            guint first,
            guint second,
            gboolean are_of_one_format,
            GError **error)
{
  const BallastMetric *a = ballast_capture_get_metric (self->captures[first], metrics[first]);
  const BallastMetric *b = ballast_capture_get_metric (self->captures[second], metrics[second]);
  const char *event_a = ballast_capture_get_text (self->captures[first], BALLAST_FACT_EVENT);
  const char *event_b = ballast_capture_get_text (self->captures[second], BALLAST_FACT_EVENT);
  gboolean have_events = event_a != NULL && event_b != NULL;

  if (have_events && !g_str_equal (event_a, event_b))
    return ballast_fail (
        error, BALLAST_ERROR_INCOMPARABLE,
        _ ("These cannot be compared: %s sampled the event “%s” and %s “%s”. Record both "
           "with the same event, or choose it with --event."),
        name_side (self, first), event_a, name_side (self, second), event_b);
  if (a->unit != b->unit)
    return ballast_fail (
        error, BALLAST_ERROR_INCOMPARABLE,
        _ ("These cannot be compared: %s measures %s (%s) and %s measures %s (%s). Choose "
           "a metric that both have."),
        name_side (self, first), a->name, ballast_unit_get_name (a->unit), name_side (self, second),
        b->name, ballast_unit_get_name (b->unit));
  if (!have_events && (!may_count_event (a, event_b) || !may_count_event (b, event_a)))
    return ballast_fail (error, BALLAST_ERROR_INCOMPARABLE,
                         _ ("These cannot be compared: %s counts “%s” and %s “%s”."),
                         name_side (self, first), event_a != NULL ? event_a : a->name,
                         name_side (self, second), event_b != NULL ? event_b : b->name);
  if (have_events && are_of_one_format && a->counts_waiting != b->counts_waiting)
    return ballast_fail (
        error, BALLAST_ERROR_INCOMPARABLE,
        _ ("These cannot be compared, since they measure different things. %s: %s %s: %s"),
        name_side (self, first), a->meaning != NULL ? a->meaning : a->label,
        name_side (self, second), b->meaning != NULL ? b->meaning : b->label);

  return TRUE;
}

/* Whether check_pair() cannot tell them apart. */
static gboolean
measure_alike (const BallastRuns *self, const guint *metrics, guint first, guint second)
{
  const BallastMetric *a = ballast_capture_get_metric (self->captures[first], metrics[first]);
  const BallastMetric *b = ballast_capture_get_metric (self->captures[second], metrics[second]);

  return g_str_equal (a->name, b->name) && a->unit == b->unit &&
         a->counts_waiting == b->counts_waiting &&
         g_strcmp0 (ballast_capture_get_text (self->captures[first], BALLAST_FACT_EVENT),
                    ballast_capture_get_text (self->captures[second], BALLAST_FACT_EVENT)) == 0;
}

gboolean
ballast_runs_choose_metrics (const BallastRuns *self,
                             const char *name,
                             guint *metrics,
                             GError **error)
{
  gboolean are_of_one_format = ballast_runs_are_of_one_format (self);

  name = choose_shared_metric (self, name);
  for (guint i = 0; i < self->n_captures; i++)
    {
      metrics[i] = ballast_choose_metric (
          self->captures[i],
          ballast_capture_name_metric (self->captures[i], BALLAST_PURPOSE_COMPARISON, name), error);
      if (metrics[i] == BALLAST_NONE)
        {
          g_prefix_error (error, "%s: ", name_side (self, i));
          return FALSE;
        }

      for (guint earlier = 0; earlier < i && !measure_alike (self, metrics, earlier, i); earlier++)
        if (!check_pair (self, metrics, earlier, i, are_of_one_format, error))
          return FALSE;
    }

  return TRUE;
}

/* Block indexes differ from capture to capture, so blocks are compared by their owners' classes. */
static const char *
without_blocks (const char *grouping)
{
  return g_ascii_strcasecmp (grouping, BALLAST_GROUPING_USAGE) == 0 ||
                 g_ascii_strcasecmp (grouping, BALLAST_GROUPING_RETAINED) == 0
             ? BALLAST_GROUPING_OWNERS
             : grouping;
}

static gboolean
is_offered (BallastCapture *capture, const char *grouping)
{
  guint n_groupings;
  const BallastGrouping *groupings = ballast_capture_get_groupings (capture, &n_groupings);

  for (guint i = 0; i < n_groupings; i++)
    if (g_str_equal (without_blocks (groupings[i].levels), grouping))
      return TRUE;

  return FALSE;
}

static gboolean
all_can_group (const BallastRuns *self, const char *grouping, gboolean must_be_offered)
{
  BallastLevels levels;

  for (guint i = 0; i < self->n_captures; i++)
    if (!ballast_levels_parse (&levels, self->captures[i], grouping, NULL) ||
        (must_be_offered && !is_offered (self->captures[i], grouping)))
      return FALSE;

  return TRUE;
}

gboolean
ballast_runs_share_grouping (const BallastRuns *self, const char *grouping)
{
  return without_blocks (grouping) == grouping && all_can_group (self, grouping, FALSE);
}

/* The same whichever side a capture is on: the earliest in anyone's list, then by its text. */
static const char *
choose_shared_grouping (const BallastRuns *self, gboolean must_be_offered)
{
  const char *best = NULL;
  guint best_rank = G_MAXUINT;

  for (guint run = 0; run < self->n_captures; run++)
    {
      guint n_groupings;
      const BallastGrouping *groupings =
          ballast_capture_get_groupings (self->captures[run], &n_groupings);

      for (guint rank = 0; rank < n_groupings && rank <= best_rank; rank++)
        {
          const char *grouping = without_blocks (groupings[rank].levels);

          if ((rank < best_rank || g_strcmp0 (grouping, best) < 0) &&
              all_can_group (self, grouping, must_be_offered))
            {
              best = grouping;
              best_rank = rank;
            }
        }
    }

  return best;
}

gboolean
ballast_runs_choose_levels (const BallastRuns *self,
                            const char *grouping,
                            BallastLevels *levels,
                            const char **chosen,
                            GError **error)
{
  *chosen = grouping != NULL && grouping[0] != '\0' ? without_blocks (grouping)
                                                    : choose_shared_grouping (self, TRUE);
  if (*chosen == NULL)
    *chosen = choose_shared_grouping (self, FALSE);

  /* With nothing in common, each keeps its own levels and only the names can meet. */
  for (guint i = 0; i < self->n_captures; i++)
    {
      guint n_groupings;
      const char *own =
          without_blocks (ballast_capture_get_groupings (self->captures[i], &n_groupings)->levels);

      if (!ballast_levels_parse (&levels[i], self->captures[i], *chosen != NULL ? *chosen : own,
                                 error))
        {
          g_prefix_error (error, "%s: ", name_side (self, i));
          return FALSE;
        }
    }

  return TRUE;
}
