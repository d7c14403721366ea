#include "app/window/document/ballast-view-actions.h"

#include "app/window/document/ballast-navigation.h"
#include "app/window/document/ballast-pairs.h"
#include "app/window/document/ballast-trends.h"
#include "model/capture/ballast-interpreter.h"

static BallastViewState *
copy_state (BallastDocument *document)
{
  return ballast_view_state_copy (ballast_document_get_state (document));
}

gboolean
ballast_action_is (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static void
on_metric (GSimpleAction *action, GVariant *name, gpointer document)
{
  const BallastView *view = ballast_document_get_view (document);
  BallastViewState *state = copy_state (document);

  /* Moments have only live bytes, so a metric is shown in a tree. */
  if (ballast_view_draws (view, BALLAST_DRAWS_SERIES) && view->series->is_of_moments)
    ballast_text_set (&state->chart, ballast_capture_get_default_chart (view->capture));

  ballast_text_set (&state->metric, g_variant_get_string (name, NULL));
  ballast_document_apply (document, state);
}

static void
on_grouping (GSimpleAction *action, GVariant *value, gpointer document)
{
  const char *levels = g_variant_get_string (value, NULL);
  const BallastView *view = ballast_document_get_view (document);
  gboolean by_usage = g_str_equal (levels, BALLAST_GROUPING_USAGE);
  BallastObjectId top = BALLAST_NONE;
  BallastViewState *state = copy_state (document);

  /* Usage knows no filters, and both ways of drawing blocks can stay on the same one. */
  if (by_usage)
    {
      for (BallastFilterKind kind = 0; kind < BALLAST_N_FILTERS; kind++)
        ballast_list_take (ballast_filter_get_list (state, kind), NULL);
      ballast_text_set (&state->metric, NULL);
      state->inverted = state->collapse_recursion = FALSE;
    }
  if (by_usage || g_str_equal (levels, BALLAST_GROUPING_RETAINED))
    top = ballast_tree_get_object (view->pane.tree, view->pane.top);
  if (view->chart->draws != BALLAST_DRAWS_TREE)
    ballast_text_set (&state->chart, ballast_capture_get_default_chart (view->capture));

  ballast_text_set (&state->grouping, levels);
  ballast_list_take (&state->zoom, NULL);
  ballast_document_apply_at_object (document, state, top, FALSE);
}

static void
on_chart (GSimpleAction *action, GVariant *name, gpointer document)
{
  ballast_go_to_chart (document, g_variant_get_string (name, NULL));
}

static void
on_subject (GSimpleAction *action, GVariant *name, gpointer document)
{
  ballast_go_to_subject (document,
                         ballast_action_is (action, "show-owners")
                             ? "owners"
                             : ballast_document_get_view (document)->chart->id,
                         g_variant_get_string (name, NULL));
}

static void
on_growth (GSimpleAction *action, GVariant *name, gpointer document)
{
  ballast_show_growth (document, g_variant_get_string (name, NULL));
}

static void
on_compare_points (GSimpleAction *action, GVariant *points, gpointer document)
{
  guint first, second;

  g_variant_get (points, "(uu)", &first, &second);
  ballast_compare_points (document, first, second);
}

static void
on_mark_known (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  const char *name, *reason;

  g_variant_get (parameter, "(&s&s)", &name, &reason);
  ballast_workspace_mark_known (ballast_document_get_workspace (document), name,
                                reason[0] != '\0' ? reason : NULL);
}

static void
on_mine (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  const char *library;
  gboolean is_mine;

  g_variant_get (parameter, "(&sb)", &library, &is_mine);
  ballast_workspace_mark_library (ballast_document_get_workspace (document), library, is_mine);
}

static void
on_budget (GSimpleAction *action, GVariant *value, gpointer document)
{
  const char *text = g_variant_get_string (value, NULL);
  g_autoptr (GError) error = NULL;
  gint64 bytes;

  if (text[0] == '\0' || ballast_parse_memory_limit (text, &bytes, &error))
    ballast_workspace_judge_by (
        ballast_document_get_workspace (document), text,
        ballast_workspace_get_known (ballast_document_get_workspace (document)));
  else
    ballast_document_say (document, "%s", error->message);
}

static void
on_mode (GSimpleAction *action, GVariant *name, gpointer document)
{
  BallastViewState *state = copy_state (document);

  ballast_text_set (&state->mode, g_variant_get_string (name, NULL));
  ballast_document_apply (document, state);
}

static void
on_swap (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ballast_swap_sides (document);
}

static void
on_switch (GSimpleAction *action, GVariant *value, gpointer document)
{
  BallastViewState *state = copy_state (document);

  if (ballast_action_is (action, "flip"))
    state->flipped = g_variant_get_boolean (value);
  else if (ballast_action_is (action, "shares"))
    state->shares = g_variant_get_boolean (value);
  else if (ballast_action_is (action, "per-second"))
    ballast_text_set (&state->basis,
                      g_variant_get_boolean (value) ? BALLAST_BASIS_SECOND : BALLAST_BASIS_TOTAL);
  else if (ballast_action_is (action, "regex"))
    state->regex = g_variant_get_boolean (value);
  else
    {
      *(ballast_action_is (action, "hide-interpreter") ? &state->hide_interpreter
        : ballast_action_is (action, "only-mine")      ? &state->only_mine
                                                       : &state->collapse_recursion) =
          g_variant_get_boolean (value);
      ballast_list_take (&state->zoom,
                         ballast_view_dup_group_zoom (ballast_document_get_view (document)));
    }

  ballast_document_apply (document, state);
}

static void
on_invert (GSimpleAction *action, GVariant *value, gpointer document)
{
  const BallastView *view = ballast_document_get_view (document);
  BallastViewState *state = copy_state (document);
  BallastObjectId top = BALLAST_NONE;

  state->inverted = g_variant_get_boolean (value);
  ballast_list_take (&state->zoom, ballast_view_dup_turned_zoom (view, state->inverted));

  /* The path to a block is another when it is drawn by Usage. */
  if (!state->inverted)
    top = ballast_tree_get_object (view->filtered->upright, view->filtered->pivot);
  ballast_document_apply_at_object (document, state, top, FALSE);
}

/* The names of the actions that add and remove each kind of filter. */
static const char *const filter_actions[BALLAST_N_FILTERS] = { "drop", "focus", "merge", "hide" };

static BallastFilterKind
find_filter_kind (const char *name)
{
  BallastFilterKind kind = 0;

  while (kind + 1 < BALLAST_N_FILTERS && !g_str_equal (name, filter_actions[kind]))
    kind++;

  return kind;
}

const char *
ballast_filter_kind_get_name (BallastFilterKind kind)
{
  return filter_actions[kind];
}

static void
on_add_filter (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  const BallastView *view = ballast_document_get_view (document);
  BallastFilterKind kind = find_filter_kind (g_action_get_name (G_ACTION (action)));
  BallastSelection selection = ballast_document_get_selection (document);
  BallastViewState *state = copy_state (document);
  gboolean keeps_zoom = kind != BALLAST_FILTER_FOCUS && !view->pane.tree->overlaps;
  BallastNodeId top = view->pane.top;

  /* The zoom stays as near as it can: just outside what is taken out. */
  for (BallastNodeId node = top; node != BALLAST_NODE_ROOT;
       node = view->pane.tree->nodes[node].parent)
    if (view->pane.tree->nodes[node].label.name == selection.name)
      top = view->pane.tree->nodes[node].parent;
  if (!keeps_zoom || top != view->pane.top)
    ballast_list_take (&state->zoom,
                       keeps_zoom ? ballast_tree_dup_path (view->pane.tree, top) : NULL);

  ballast_list_add (ballast_filter_get_list (state, kind), ballast_selection_get_name (selection));
  ballast_document_apply (document, state);
}

static void
on_remove_filter (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  BallastViewState *state = copy_state (document);
  const char *kind, *name;

  g_variant_get (parameter, "(&s&s)", &kind, &name);
  ballast_list_remove (ballast_filter_get_list (state, find_filter_kind (kind)), name);
  if (find_filter_kind (kind) == BALLAST_FILTER_FOCUS)
    ballast_list_take (&state->zoom, NULL);
  else if (find_filter_kind (kind) != BALLAST_FILTER_DROP)
    ballast_list_take (&state->zoom,
                       ballast_view_dup_group_zoom (ballast_document_get_view (document)));
  ballast_document_apply (document, state);
}

static void
on_choose (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  g_autoptr (GPtrArray) shown = ballast_document_list_shown (document);
  const char *option, *value;

  g_variant_get (parameter, "(&s&s)", &option, &value);
  for (guint i = 0; i < shown->len; i++)
    ballast_source_choose (shown->pdata[i], option, value);
}

static void
on_history (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ballast_document_go (document, ballast_action_is (action, "back") ? -1 : 1);
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ballast_zoom_to (document, ballast_document_get_selection (document));
}

static void
on_up (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ballast_zoom_out (document);
}

static void
on_zoom_to_depth (GSimpleAction *action, GVariant *depth, gpointer document)
{
  ballast_zoom_to_depth (document, g_variant_get_uint32 (depth));
}

static void
on_select_name (GSimpleAction *action, GVariant *name, gpointer document)
{
  ballast_go_to_name (document, g_variant_get_string (name, NULL));
}

static void
on_match (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ballast_go_to_match (document, ballast_action_is (action, "next-match") ? 1 : -1);
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  g_autoptr (GPtrArray) shown = ballast_document_list_shown (document);

  for (guint i = 0; i < shown->len; i++)
    ballast_source_load (shown->pdata[i]);
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ballast_document_cancel (document);
}

static void
on_close (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ballast_document_close (document, ballast_document_get_source (document));
}

static void
on_close_all (GSimpleAction *action, GVariant *parameter, gpointer document)
{
  ballast_document_close_all (document);
}

/* Those that need a view. */
static const GActionEntry view_entries[] = {
  { "metric", NULL, "s", "''", on_metric },
  { "grouping", NULL, "s", "''", on_grouping },
  { "chart", NULL, "s", "''", on_chart },
  { "invert", NULL, NULL, "false", on_invert },
  { "collapse-recursion", NULL, NULL, "false", on_switch },
  { "hide-interpreter", NULL, NULL, "false", on_switch },
  { "only-mine", NULL, NULL, "false", on_switch },
  { "mine", on_mine, "(sb)" },
  { "flip", NULL, NULL, "false", on_switch },
  { "regex", NULL, NULL, "false", on_switch },
  { "remove-filter", on_remove_filter, "(ss)" },
  { "choose", on_choose, "(ss)" },
  { "up", on_up },
  { "zoom-to-depth", on_zoom_to_depth, "u" },
  { "select-name", on_select_name, "s" },
  { "subject", on_subject, "s" },
  { "show-owners", on_subject, "s" },
  { "growth", on_growth, "s" },
  { "compare-points", on_compare_points, "(uu)" },
  { "mark-known", on_mark_known, "(ss)" },
  { "budget", on_budget, "s" },
  { "next-match", on_match },
  { "previous-match", on_match },
};

static const GActionEntry comparison_entries[] = {
  { "mode", NULL, "s", "''", on_mode },
  { "shares", NULL, NULL, "false", on_switch },
  { "per-second", NULL, NULL, "false", on_switch },
  { "swap", on_swap },
};

static const GActionEntry selection_entries[] = {
  { "focus", on_add_filter },
  { "merge", on_add_filter },
  { "drop", on_add_filter },
  { "zoom", on_zoom },
};

static const GActionEntry source_entries[] = {
  { "reload", on_reload },       { "cancel", on_cancel }, { "close-capture", on_close },
  { "close-all", on_close_all }, { "back", on_history },  { "forward", on_history },
};

void
ballast_action_set_enabled (GActionMap *actions, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, name)),
                               is_enabled);
}

void
ballast_action_set_state (GActionMap *actions, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, name)), state);
}

static void
update_states (GActionMap *actions, const BallastView *view, const BallastViewState *state)
{
  ballast_action_set_state (actions, "metric", g_variant_new_string (view->metric->name));
  ballast_action_set_state (actions, "grouping",
                            g_variant_new_string (ballast_view_get_grouping (view)));
  ballast_action_set_state (actions, "chart", g_variant_new_string (view->chart->id));
  ballast_action_set_state (actions, "invert", g_variant_new_boolean (state->inverted));
  ballast_action_set_state (actions, "collapse-recursion",
                            g_variant_new_boolean (state->collapse_recursion));
  ballast_action_set_state (actions, "hide-interpreter",
                            g_variant_new_boolean (state->hide_interpreter));
  ballast_action_set_state (actions, "only-mine", g_variant_new_boolean (state->only_mine));
  ballast_action_set_state (actions, "flip", g_variant_new_boolean (state->flipped));
  ballast_action_set_state (actions, "regex", g_variant_new_boolean (state->regex));
  ballast_action_set_state (actions, "shares", g_variant_new_boolean (state->shares));
  if (view->comparison != NULL)
    ballast_action_set_state (actions, "per-second",
                              g_variant_new_boolean (view->comparison->basis.is_per_second ||
                                                     view->comparison->basis.lacks_rates));
  if (view->comparison != NULL)
    ballast_action_set_state (
        actions, "mode", g_variant_new_string (ballast_mode_get_name (view->comparison->mode)));
}

static void
update (GActionMap *actions, BallastDocument *document)
{
  const BallastView *view = ballast_document_get_view (document);
  const BallastViewState *state = ballast_document_get_state (document);
  gboolean nests = view != NULL && ballast_levels_nest (&view->levels);
  gboolean has_selection =
      ballast_selection_get_name (ballast_document_get_selection (document)) != NULL;

  for (guint i = 0; i < G_N_ELEMENTS (view_entries); i++)
    ballast_action_set_enabled (actions, view_entries[i].name, view != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (comparison_entries); i++)
    ballast_action_set_enabled (actions, comparison_entries[i].name,
                                view != NULL && view->comparison != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (selection_entries); i++)
    ballast_action_set_enabled (actions, selection_entries[i].name, has_selection);
  for (guint i = 0; i < G_N_ELEMENTS (source_entries); i++)
    ballast_action_set_enabled (actions, source_entries[i].name,
                                ballast_document_get_source (document) != NULL);

  ballast_action_set_enabled (actions, "back", ballast_document_can_go (document, -1));
  ballast_action_set_enabled (actions, "forward", ballast_document_can_go (document, 1));
  if (view == NULL)
    return;

  ballast_action_set_enabled (actions, "invert", nests || state->inverted);
  ballast_action_set_enabled (actions, "collapse-recursion", nests || state->collapse_recursion);
  ballast_action_set_enabled (actions, "only-mine",
                              ballast_capture_get_stacks (view->capture)->stacks.len > 1);
  ballast_action_set_enabled (actions, "hide-interpreter",
                              ballast_capture_has_interpreter_frames (view->capture) ||
                                  state->hide_interpreter);
  ballast_action_set_enabled (actions, "flip",
                              g_str_equal (view->chart->id, "flame") ||
                                  ballast_view_draws (view, BALLAST_DRAWS_CALLERS));
  ballast_action_set_enabled (actions, "up", view->pane.top != BALLAST_NODE_ROOT);
  update_states (actions, view, state);
}

static void
on_selection_changed (GActionMap *actions, gboolean scroll_to_it, BallastDocument *document)
{
  update (actions, document);
}

void
ballast_add_view_actions (GActionMap *actions, BallastDocument *document)
{
  g_action_map_add_action_entries (actions, view_entries, G_N_ELEMENTS (view_entries), document);
  g_action_map_add_action_entries (actions, comparison_entries, G_N_ELEMENTS (comparison_entries),
                                   document);
  g_action_map_add_action_entries (actions, selection_entries, G_N_ELEMENTS (selection_entries),
                                   document);
  g_action_map_add_action_entries (actions, source_entries, G_N_ELEMENTS (source_entries),
                                   document);

  g_signal_connect_object (document, "changed", G_CALLBACK (update), actions, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (on_selection_changed),
                           actions, G_CONNECT_SWAPPED);
  update (actions, document);
}

static void
enable_if_settled (BallastDocument *document, GSimpleAction *action)
{
  g_simple_action_set_enabled (action, ballast_document_is_settled (document));
}

void
ballast_add_settled_actions (GActionMap *actions,
                             BallastDocument *document,
                             const GActionEntry *entries,
                             guint n_entries,
                             gpointer data)
{
  g_action_map_add_action_entries (actions, entries, (int) n_entries, data);
  for (guint i = 0; i < n_entries; i++)
    {
      gpointer action = g_action_map_lookup_action (actions, entries[i].name);

      g_signal_connect_object (document, "changed", G_CALLBACK (enable_if_settled), action, 0);
      enable_if_settled (document, action);
    }
}
