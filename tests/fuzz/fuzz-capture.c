#include "tests/fuzz/fuzz-capture.h"

#include "model/view/ballast-view.h"
#include "model/words/ballast-insight-words.h"
#include "tests/support/tracks.h"
#include "widgets/charts/ballast-charts.h"

void
fuzz_check_text (const char *text)
{
  if (text[0] == '\0' || !g_utf8_validate (text, -1, NULL))
    g_error ("Expected some UTF-8, found “%s”", text);
}

static void
check_promises (BallastCapture *capture)
{
  guint n_warnings;
  const char *const *warnings = ballast_capture_get_warnings (capture, &n_warnings);

  for (guint i = 0; i < n_warnings; i++)
    fuzz_check_text (warnings[i]);

  for (guint i = 0; i < ballast_capture_get_n_metrics (capture); i++)
    {
      const gint64 *values = ballast_capture_get_record_values (capture, i);
      gint64 sum = 0;

      fuzz_check_text (ballast_capture_get_metric (capture, i)->name);
      for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
        g_assert_false (__builtin_add_overflow (sum, values[record], &sum));
    }
}

static guint
draw (gsize *seed, guint n)
{
  guint drawn = *seed % n;

  *seed /= n;
  return drawn;
}

static BallastViewState *
choose_state (BallastCapture *capture, gsize seed)
{
  BallastViewState *state = ballast_view_state_new ();
  guint n_groupings;
  const BallastGrouping *groupings = ballast_capture_get_groupings (capture, &n_groupings);
  guint metric = draw (&seed, ballast_capture_get_n_metrics (capture));
  const BallastChartKind *chart =
      ballast_charts[draw (&seed, g_strv_length ((GStrv) ballast_charts) + 1)];

  if (chart == NULL)
    return state;

  state->metric = g_strdup (ballast_capture_get_metric (capture, metric)->name);
  state->chart = g_strdup (chart->id);
  state->inverted = draw (&seed, 2) == 1;
  if (n_groupings > 0)
    state->grouping = g_strdup (groupings[draw (&seed, n_groupings)].levels);
  return state;
}

static void
phrase_insights (BallastCapture *capture)
{
  g_autoptr (GPtrArray) insights = ballast_list_insights (capture, 0);

  for (guint i = 0; i < insights->len; i++)
    g_free (ballast_insight_dup_title (insights->pdata[i]));
}

void
fuzz_use_capture (BallastCapture *capture, gsize seed)
{
  gsize mixed = (guint32) (seed * 2654435761u) >> 4;
  guint use = draw (&mixed, 8);
  g_autoptr (BallastViewState) state = choose_state (capture, mixed);
  g_autoptr (BallastLineup) lineup = ballast_lineup_new (use == 0, FALSE);
  BallastView *view;

  check_promises (capture);
  assert_tracks_add_up (capture);

  /* Half of the inputs stop here, to leave the time to the parser. */
  if (use == 3)
    phrase_insights (capture);
  if (use >= 3)
    return;

  for (guint i = 0; i <= lineup->n_before; i++)
    ballast_lineup_add (lineup, capture, "run");
  view = ballast_view_new_for_lineup (lineup, state, ballast_charts, BALLAST_VIEW_ALL, NULL, NULL,
                                      NULL);
  g_clear_pointer (&view, ballast_view_unref);
}
