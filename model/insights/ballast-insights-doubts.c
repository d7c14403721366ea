/* Reasons to trust a capture's figures less. */

#include <glib/gi18n.h>

#include "model/insights/ballast-insights-private.h"
#include "model/words/ballast-fact-words.h"

#define MIN_UNLISTED_PERCENT 1
#define MIN_BROKEN_PERCENT 10
#define MIN_UNSYMBOLISED_PERCENT 20

static gint64
count_unsized (BallastGraph *graph)
{
  gint64 n = 0;

  for (BallastObjectId id = 0; graph != NULL && id < ballast_graph_get_n_objects (graph); id++)
    n += (ballast_graph_get_objects (graph)[id].flags &
          (BALLAST_OBJECT_UNCOUNTED | BALLAST_OBJECT_SYNTHETIC)) == BALLAST_OBJECT_UNCOUNTED;

  return n;
}

static gint64
get_unlisted (const BallastSurvey *self)
{
  BallastStringId name = ballast_strings_lookup (ballast_capture_get_strings (self->capture),
                                                 ballast_span (BALLAST_UNLISTED));
  const BallastRows *rows = self->view != NULL ? self->view->rows : NULL;

  return name != BALLAST_NONE && rows != NULL && rows->row_of_name[name] != BALLAST_NONE
             ? rows->self[0][rows->row_of_name[name]]
             : 0;
}

static void
survey_cut (BallastSurvey *self)
{
  const char *warning = ballast_capture_get_cut_off_warning (self->capture);
  gint64 unlisted = get_unlisted (self), n_unsized;
  BallastInsight *insight;

  self->is_cut_off = warning != NULL;
  if (ballast_survey_is_share (self, unlisted, MIN_UNLISTED_PERCENT))
    {
      self->is_cut_off = TRUE;
      insight = ballast_survey_add (
          self, BALLAST_INSIGHT_CUT_OFF,
          g_strdup_printf (_ ("%s of the total is not listed"),
                           ballast_survey_format_share (self, unlisted).text),
          g_strdup_printf (_ ("The file states a total of %s and does not say what %s of it is. It "
                              "was cut short or pruned, so the largest things may be missing."),
                           ballast_survey_format (self, self->metric->total).text,
                           ballast_survey_format (self, unlisted).text));
      ballast_text_set (&insight->state->grouping, self->view->state->grouping);
      ballast_text_set (&insight->target, BALLAST_UNLISTED);
    }
  else if (warning != NULL)
    {
      n_unsized = count_unsized (ballast_capture_get_graph (self->capture));
      ballast_survey_add (
          self, BALLAST_INSIGHT_CUT_OFF,
          n_unsized > 1 ? g_strdup_printf (_ ("Cut off: %s blocks have no size"),
                                           ballast_format_count (n_unsized).text)
                        : g_strdup_printf (_ ("Cut off: %s may not be all"),
                                           ballast_survey_format (self, self->metric->total).text),
          g_strdup (warning));
    }
}

static gboolean
states_share (const BallastFact *fact, double percent)
{
  return fact != NULL && fact->whole > 0 &&
         100 * (double) fact->number >= percent * (double) fact->whole;
}

/* What weighs on stacks whose outermost frame is a profiler's word for not knowing. */
static gint64
weigh_unknown_roots (const BallastSurvey *self)
{
  static const char *const words[] = { "unknown", "[unknown]", "???", NULL };
  const BallastTree *tree = self->view->filtered->base;
  gint64 weight = 0;

  for (BallastNodeId node = 1; node < tree->n_nodes;)
    if (tree->nodes[node].label.level != BALLAST_LEVEL_STACK)
      node++;
    else
      {
        if (g_strv_contains (words, ballast_tree_get_name (tree, node)))
          weight += tree->total[0][node];
        node = tree->nodes[node].end;
      }

  return weight;
}

static void
survey_stacks (BallastSurvey *self)
{
  const BallastFact *stated = ballast_capture_find_fact (self->capture, BALLAST_FACT_BROKEN_STACKS);
  g_autofree char *share = ballast_fact_dup_text (stated);
  gint64 weight = stated == NULL && self->view != NULL ? weigh_unknown_roots (self) : 0;
  BallastInsight *insight;

  if (!states_share (stated, MIN_BROKEN_PERCENT) &&
      !ballast_survey_is_share (self, weight, MIN_BROKEN_PERCENT))
    return;

  insight = ballast_survey_add (
      self, BALLAST_INSIGHT_BROKEN_STACKS,
      stated != NULL ? g_strdup_printf (_ ("Broken stacks in %s"), share)
                     : g_strdup_printf (_ ("Broken stacks in %s of the total"),
                                        ballast_survey_format_share (self, weight).text),
      g_strdup (_ ("These stacks do not reach the start of their thread, so the totals of outer "
                   "functions are too low. Build with frame pointers or unwind tables, and record "
                   "again.")));
  ballast_text_set (&insight->state->chart, "flame");
}

static void
survey_symbols (BallastSurvey *self)
{
  const BallastFact *stated = ballast_capture_find_fact (self->capture, BALLAST_FACT_UNSYMBOLISED);
  g_autofree char *share = ballast_fact_dup_text (stated);

  if (states_share (stated, MIN_UNSYMBOLISED_PERCENT))
    ballast_survey_add (self, BALLAST_INSIGHT_UNSYMBOLISED,
                        g_strdup_printf (_ ("No function names for %s"), share),
                        g_strdup (_ ("That code is shown by address, so one function may be spread "
                                     "over many rows. Add the binaries that have its symbols.")));
}

void
ballast_survey_doubts (BallastSurvey *self)
{
  survey_cut (self);
  survey_stacks (self);
  survey_symbols (self);
}
