#include "app/window/document/ballast-time-actions.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-actions.h"
#include "app/window/document/ballast-document-private.h"
#include "model/time/ballast-instants.h"
#include "model/view/ballast-hitch-state.h"
#include "widgets/charts/timeline/ballast-timeline.h"

gboolean
ballast_view_has_timeline (const BallastView *view)
{
  return view != NULL && ballast_view_offers_chart (view, &ballast_chart_timeline.kind);
}

/* However many keys it takes to place a range, that is one step back. */
static void
on_range (BallastDocument *document, gint64 from, gint64 until, gboolean is_nudge)
{
  BallastViewState *state = ballast_document_dup_state (document);
  gboolean replaces = is_nudge && state->from != NULL;

  ballast_view_state_set_range (state, &(BallastRange){ from, until });
  if (!replaces)
    {
      ballast_document_apply (document, state);
      return;
    }

  ballast_document_replace_state (document, state);
  ballast_document_request_view (document, BALLAST_NONE, FALSE);
}

static void
on_clear_range (BallastDocument *document)
{
  BallastViewState *state = ballast_document_dup_state (document);

  ballast_view_state_set_range (state, NULL);
  ballast_document_apply (document, state);
}

/* A zoom would lead into another thread. */
static void
on_choose_thread (BallastDocument *document, const char *name)
{
  BallastViewState *state = ballast_document_dup_state (document);

  ballast_list_take (&state->threads, NULL);
  if (name[0] != '\0')
    {
      ballast_list_add (&state->threads, name);
      ballast_list_take (&state->zoom, NULL);
    }
  ballast_document_apply (document, state);
}

static void
show_hitch (BallastDocument *document, const BallastHitch *hitch)
{
  BallastViewState *state = ballast_document_dup_state (document);

  ballast_view_state_show_hitch (
      state, ballast_cut_get_whole (ballast_document_get_view (document)->cut), hitch);
  ballast_document_apply (document, state);
}

static void
on_show_hitch (BallastDocument *document, guint index)
{
  const GArray *hitches = ballast_document_get_view (document)->hitches->hitches;

  if (index < hitches->len)
    show_hitch (document, &g_array_index (hitches, BallastHitch, index));
}

/* In time order from the start of the range, and round again. */
static void
on_step_hitch (BallastDocument *document, int direction)
{
  const BallastViewState *state = ballast_document_get_state (document);
  const GArray *hitches = ballast_document_get_view (document)->hitches->hitches;
  const BallastHitch *nearest = NULL;
  guint64 least = G_MAXUINT64;
  gint64 from = -1;

  if (state->from != NULL)
    ballast_instant_parse (state->from, &from, NULL);

  for (guint i = 0; i < hitches->len; i++)
    {
      const BallastHitch *hitch = &g_array_index (hitches, BallastHitch, i);
      guint64 distance = (guint64) ((hitch->start - from) * direction - 1);

      if (distance <= least)
        {
          least = distance;
          nearest = hitch;
        }
    }

  if (nearest != NULL)
    show_hitch (document, nearest);
  else
    ballast_document_say (document, "%s", _ ("No hitches found in this recording"));
}

static char *
dup_range_text (const BallastViewState *state)
{
  return g_strconcat (state->from != NULL ? state->from : "", BALLAST_RANGE_MARK, state->until,
                      NULL);
}

static void
on_compare_range (BallastDocument *document, gboolean is_baseline)
{
  const BallastView *view = ballast_document_get_view (document);
  BallastViewState *state = ballast_document_dup_state (document);
  g_autofree char *range = dup_range_text (state);

  /* A chart of one capture gives way. */
  if (!ballast_view_draws_tree (view) || ballast_view_draws (view, BALLAST_DRAWS_CALLS))
    ballast_text_set (&state->chart, NULL);

  ballast_text_set (&state->against, is_baseline ? range : BALLAST_AGAINST_REST);
  ballast_document_apply (document, state);
  if (is_baseline)
    ballast_document_say (document, "%s", _ ("This range is A. Choose B on the timeline."));
}

void
ballast_swap_ranges (BallastDocument *document)
{
  g_autoptr (BallastViewState) state = ballast_document_dup_state (document);
  g_auto (GStrv) ends =
      g_strsplit (state->against != NULL ? state->against : "", BALLAST_RANGE_MARK, 2);
  g_autofree char *range = dup_range_text (state);

  if (g_strv_length (ends) != 2)
    return;

  ballast_text_set (&state->from, ends[0][0] != '\0' ? ends[0] : "0s");
  ballast_text_set (&state->until, ends[1]);
  ballast_text_set (&state->against, range);
  ballast_document_apply (document, g_steal_pointer (&state));
}

static void
update (GActionMap *map, GParamSpec *property, BallastDocument *document)
{
  static const char *const timed[] = { "range",      "nudge-range", "choose-thread",
                                       "show-hitch", "next-hitch",  "previous-hitch" };
  const BallastViewState *state = ballast_document_get_state (document);
  gboolean has_timeline = ballast_view_has_timeline (ballast_document_get_view (document));
  gboolean has_range = state->from != NULL || state->until != NULL;

  for (guint i = 0; i < G_N_ELEMENTS (timed); i++)
    ballast_action_set_enabled (map, timed[i], has_timeline);
  ballast_action_set_enabled (map, "clear-range", has_range);
  ballast_action_set_enabled (map, "compare-rest", has_timeline && has_range);
  ballast_action_set_enabled (map, "use-as-baseline", has_timeline && has_range);
}

void
ballast_add_time_actions (GActionMap *map, BallastDocument *document)
{
  static const BallastAction actions[] = {
    { "range", on_range, "(xx)" },
    { "nudge-range", on_range, "(xx)", .detail = TRUE },
    { "clear-range", on_clear_range },
    { "choose-thread", on_choose_thread, "s" },
    { "show-hitch", on_show_hitch, "u" },
    { "next-hitch", on_step_hitch, .detail = 1 },
    { "previous-hitch", on_step_hitch, .detail = -1 },
    { "compare-rest", on_compare_range },
    { "use-as-baseline", on_compare_range, .detail = TRUE },
    { NULL },
  };

  ballast_add_actions (map, document, document, actions);
  g_signal_connect_object (document, "notify::state", G_CALLBACK (update), map, G_CONNECT_SWAPPED);
  update (map, NULL, document);
}
