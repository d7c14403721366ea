/* A launch against its budget, and the phases and initialisers that take the time. */

#include <glib/gi18n.h>

#include "model/capture/ballast-capture-runs.h"
#include "model/insights/ballast-insights-private.h"

/* Apple's goal for a launch, in nanoseconds. */
#define LAUNCH_BUDGET G_GINT64_CONSTANT (400000000)

#define MAX_OF_A_KIND 3
#define MIN_PERCENT 5

static void
append_spread (BallastSurvey *self, GString *text)
{
  guint n_runs = ballast_capture_get_n_runs (self->capture), n_over = 0;
  gint64 least = G_MAXINT64, most = 0;

  for (guint i = 0; i < n_runs; i++)
    {
      gint64 total =
          ballast_capture_get_metric (ballast_capture_get_run (self->capture, i), 0)->total;

      least = MIN (least, total);
      most = MAX (most, total);
      n_over += total > LAUNCH_BUDGET;
    }

  if (n_runs > 1)
    g_string_append_printf (
        text, _ (" This is the mean of %u launches, from %s to %s, with %u over the budget."),
        n_runs, ballast_survey_format (self, least).text, ballast_survey_format (self, most).text,
        n_over);
}

static void
survey_budget (BallastSurvey *self)
{
  gint64 total = self->metric->total;
  GString *text = g_string_new (_ ("Apple's goal is 400 ms to the first frame, so main() and the "
                                   "app's own start must fit in it too."));
  char *title = total > LAUNCH_BUDGET
                    ? g_strdup_printf (_ ("Before main: %s, %s over the 400 ms budget"),
                                       ballast_survey_format (self, total).text,
                                       ballast_survey_format (self, total - LAUNCH_BUDGET).text)
                    : g_strdup_printf (_ ("Before main: %s, %s of the 400 ms budget"),
                                       ballast_survey_format (self, total).text,
                                       ballast_format_share (total, LAUNCH_BUDGET).text);

  append_spread (self, text);
  ballast_survey_add (self, BALLAST_INSIGHT_LAUNCH, title, g_string_free (text, FALSE))
      ->is_warning = total > LAUNCH_BUDGET;
}

static gboolean
is_phase (BallastSurvey *self, BallastStringId name)
{
  const BallastStringId *phases = ballast_capture_get_record_texts (self->capture, 0);

  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (self->capture); record++)
    if (phases[record] == name)
      return TRUE;

  return FALSE;
}

static void
add_row (BallastSurvey *self, BallastStringId name, gint64 time)
{
  BallastInsightKind kind =
      is_phase (self, name) ? BALLAST_INSIGHT_PHASE : BALLAST_INSIGHT_INITIALISER;
  const char *whole_name = ballast_capture_get_string (self->capture, name);
  const char *advice = ballast_capture_get_description (self->capture, whole_name);
  g_autofree char *short_name = ballast_survey_dup_name (self, name);
  BallastInsight *insight;

  if (self->found[kind]->len == MAX_OF_A_KIND)
    return;

  insight = ballast_survey_add (
      self, kind,
      g_strdup_printf ("%s: %s, %s", short_name, ballast_survey_format (self, time).text,
                       ballast_survey_format_share (self, time).text),
      g_strdup (advice != NULL ? advice
                               : _ ("Look for +load methods and static constructors in it. Its "
                                    "initialisers are among the slowest.")));
  ballast_text_set (&insight->target, whole_name);
}

gboolean
ballast_survey_launch (BallastSurvey *self)
{
  const BallastRows *rows;
  g_autofree guint8 *is_told = NULL;
  guint n_warnings;

  if (!g_str_equal (ballast_capture_get_format (self->capture), "dyld") || self->view == NULL)
    return FALSE;

  /* Even a whole log leaves small initialisers unlisted. */
  ballast_capture_get_warnings (self->capture, &n_warnings);
  if (n_warnings > 0)
    ballast_survey_doubts (self);

  survey_budget (self);
  rows = self->view->rows;
  is_told = g_new0 (guint8, rows->n_rows + 1);
  for (guint n_told = 0; n_told < 100 / MIN_PERCENT; n_told++)
    {
      guint32 best = BALLAST_NONE;

      for (guint32 row = 0; row < rows->n_rows; row++)
        if (!is_told[row] && (best == BALLAST_NONE || rows->total[0][row] > rows->total[0][best]))
          best = row;
      if (best == BALLAST_NONE ||
          !ballast_survey_is_share (self, rows->total[0][best], MIN_PERCENT))
        break;

      is_told[best] = TRUE;
      if (!g_str_equal (ballast_capture_get_string (self->capture, rows->names[best]),
                        BALLAST_UNLISTED))
        add_row (self, rows->names[best], rows->total[0][best]);
    }

  return TRUE;
}
