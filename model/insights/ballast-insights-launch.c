/* A launch against its budget, and the phases and initialisers that take the time. */

#include "model/base/ballast-sort.h"
#include "model/capture/ballast-capture-runs.h"
#include "model/insights/ballast-survey.h"

#define MAX_OF_A_KIND 3
#define MIN_PERCENT 5

static void
survey_budget (BallastSurvey *self)
{
  BallastInsight found = { BALLAST_INSIGHT_LAUNCH,
                           .is_warning = self->metric->total > BALLAST_LAUNCH_BUDGET,
                           .amount = self->metric->total,
                           .count = ballast_capture_get_n_runs (self->capture),
                           .launch = { .least = G_MAXINT64 } };

  for (guint i = 0; i < found.count; i++)
    {
      gint64 total =
          ballast_capture_get_metric (ballast_capture_get_run (self->capture, i), 0)->total;

      found.launch.least = MIN (found.launch.least, total);
      found.launch.most = MAX (found.launch.most, total);
      found.launch.n_over += total > BALLAST_LAUNCH_BUDGET;
    }

  ballast_survey_add (self, found);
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
  BallastInsight found = { is_phase (self, name) ? BALLAST_INSIGHT_PHASE
                                                 : BALLAST_INSIGHT_INITIALISER,
                           .name = ballast_capture_get_string (self->capture, name),
                           .amount = time };

  if (self->found[found.kind]->len < MAX_OF_A_KIND && !g_str_equal (found.name, BALLAST_UNLISTED) &&
      ballast_survey_is_share (self, time, MIN_PERCENT))
    ballast_survey_add_row (self, found);
}

gboolean
ballast_survey_launch (BallastSurvey *self)
{
  const BallastRows *rows;
  g_autofree guint32 *order = NULL;
  guint n_warnings;

  if (!ballast_capture_is_launch (self->capture) || self->view == NULL)
    return FALSE;

  /* Even a whole log leaves small initialisers unlisted. */
  ballast_capture_get_warnings (self->capture, &n_warnings);
  if (n_warnings > 0)
    ballast_survey_doubts (self);

  survey_budget (self);
  rows = self->view->rows;
  order = g_new (guint32, rows->n_rows);
  for (guint32 row = 0; row < rows->n_rows; row++)
    order[row] = row;
  ballast_sort_descending (order, rows->n_rows, rows->total[0]);
  for (guint32 i = 0; i < MIN (rows->n_rows, 100 / MIN_PERCENT); i++)
    add_row (self, rows->names[order[i]], rows->total[0][order[i]]);

  return TRUE;
}
