/* What the rules word their insights with. */

#include "model/base/ballast-names.h"
#include "model/insights/ballast-insights-private.h"

#define MAX_NAME_LENGTH 48

static const struct
{
  const char *name;
  gboolean is_warning;
} kinds[BALLAST_N_INSIGHT_KINDS] = {
  [BALLAST_INSIGHT_BUDGET] = { "budget", FALSE },
  [BALLAST_INSIGHT_CUT_OFF] = { "cut-off", TRUE },
  [BALLAST_INSIGHT_LAUNCH] = { "launch", FALSE },
  [BALLAST_INSIGHT_PHASE] = { "phase", FALSE },
  [BALLAST_INSIGHT_INITIALISER] = { "initialiser", FALSE },
  [BALLAST_INSIGHT_BROKEN_STACKS] = { "broken-stacks", TRUE },
  [BALLAST_INSIGHT_CYCLE] = { "cycle", TRUE },
  [BALLAST_INSIGHT_UNREACHABLE] = { "unreachable", TRUE },
  [BALLAST_INSIGHT_LEAKED] = { "leaked", TRUE },
  [BALLAST_INSIGHT_HELD_FREE] = { "held-free", FALSE },
  [BALLAST_INSIGHT_LARGE_BLOCK] = { "large-block", FALSE },
  [BALLAST_INSIGHT_OWNER] = { "owner", FALSE },
  [BALLAST_INSIGHT_LARGE] = { "large", FALSE },
  [BALLAST_INSIGHT_HEAVY] = { "heavy", FALSE },
  [BALLAST_INSIGHT_FRAGMENTED_ZONE] = { "fragmented-zone", FALSE },
  [BALLAST_INSIGHT_FRAGMENTED_REGION] = { "fragmented-region", FALSE },
  [BALLAST_INSIGHT_TINY_BLOCKS] = { "tiny-blocks", FALSE },
  [BALLAST_INSIGHT_UNSYMBOLISED] = { "unsymbolised", FALSE },
};

BallastInsight *
ballast_survey_add (BallastSurvey *self, BallastInsightKind kind, char *title, char *text)
{
  BallastInsight *insight = g_new0 (BallastInsight, 1);

  insight->kind = kinds[kind].name;
  insight->is_warning = kinds[kind].is_warning;
  insight->title = title;
  insight->text = text;
  insight->state = ballast_view_state_new ();

  /* A run opens on its trend, but insights are of its peak. */
  if (ballast_capture_is_series (self->capture))
    ballast_text_set (&insight->state->chart, ballast_capture_get_default_chart (self->capture));

  g_ptr_array_add (self->found[kind], insight);
  return insight;
}

gboolean
ballast_survey_is_share (const BallastSurvey *self, gint64 part, double percent)
{
  return self->metric->total > 0 && (double) part * 100 >= (double) self->metric->total * percent;
}

BallastFigure
ballast_survey_format (const BallastSurvey *self, gint64 value)
{
  return ballast_format_value (self->metric, value);
}

BallastFigure
ballast_survey_format_share (const BallastSurvey *self, gint64 value)
{
  /* A total that its file has rounded down can be less than a row. */
  return ballast_format_share (MIN (value, self->metric->total), self->metric->total);
}

char *
ballast_survey_dup_name (const BallastSurvey *self, BallastStringId name)
{
  g_autofree char *text = NULL;

  for (BallastNameForm form = BALLAST_NAME_WHOLE; form < BALLAST_N_NAME_FORMS; form++)
    if (text == NULL || g_utf8_strlen (text, -1) > MAX_NAME_LENGTH)
      {
        g_free (text);
        text = ballast_name_shorten (ballast_capture_get_string (self->capture, name), form);
      }

  return ballast_name_dup_start (text, MAX_NAME_LENGTH);
}

void
ballast_insight_show_block (BallastInsight *self, const char *chart, const char *id)
{
  ballast_text_set (&self->state->chart, chart);
  ballast_text_set (&self->state->subject, id);
  ballast_text_set (&self->target, id);
}
