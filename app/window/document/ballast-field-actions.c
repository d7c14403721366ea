#include "app/window/document/ballast-field-actions.h"

#include "app/window/document/ballast-actions.h"
#include "model/capture/ballast-interpreter.h"
#include "widgets/charts/ballast-chart.h"

static const BallastField *
get_field (guint index)
{
  guint n_fields;

  return &ballast_view_state_get_fields (&n_fields)[index];
}

/* Takes @state, in which @field has changed. */
static void
apply (BallastDocument *document, BallastViewState *state, const BallastField *field)
{
  if (field->reframes)
    ballast_list_take (&state->zoom,
                       ballast_view_dup_group_zoom (ballast_document_get_view (document)));

  ballast_document_apply (document, state);
}

static void
on_switch (BallastDocument *document, gboolean is_on, int index)
{
  BallastViewState *state = ballast_document_dup_state (document);

  G_STRUCT_MEMBER (gboolean, state, get_field (index)->offset) = is_on;
  apply (document, state, get_field (index));
}

static void
on_text (BallastDocument *document, const char *text, int index)
{
  BallastViewState *state = ballast_document_dup_state (document);

  ballast_text_set (G_STRUCT_MEMBER_P (state, get_field (index)->offset), text);
  apply (document, state, get_field (index));
}

static void
on_add (BallastDocument *document, int index)
{
  const BallastPane *pane = &ballast_document_get_view (document)->pane;
  BallastSelection selection = ballast_document_get_selection (document);
  BallastViewState *state = ballast_document_dup_state (document);
  GStrv *list = G_STRUCT_MEMBER_P (state, get_field (index)->offset);
  gboolean keeps_zoom = list != &state->focus && !pane->tree->overlaps;
  BallastNodeId top = pane->top;

  /* The zoom stays as near as it can: just outside what is taken out. */
  for (BallastNodeId node = top; node != BALLAST_NODE_ROOT; node = pane->tree->nodes[node].parent)
    if (pane->tree->nodes[node].label.name == selection.name)
      top = pane->tree->nodes[node].parent;
  if (get_field (index)->stage == BALLAST_STAGE_TREE && (!keeps_zoom || top != pane->top))
    ballast_list_take (&state->zoom, keeps_zoom ? ballast_tree_dup_path (pane->tree, top) : NULL);

  ballast_list_add (list, ballast_selection_get_name (selection));
  ballast_document_apply (document, state);
}

static void
on_remove (BallastDocument *document, const char *option, const char *item)
{
  guint n_fields;
  const BallastField *fields = ballast_view_state_get_fields (&n_fields);

  for (const BallastField *field = fields; field < fields + n_fields; field++)
    if (field->type == BALLAST_OPTION_LIST && g_str_equal (field->option, option))
      {
        BallastViewState *state = ballast_document_dup_state (document);
        GStrv *list = G_STRUCT_MEMBER_P (state, field->offset);

        ballast_list_remove (list, item);
        if (list == &state->focus)
          ballast_list_take (&state->zoom, NULL);
        apply (document, state, field);
      }
}

void
ballast_add_field_actions (GActionMap *map, BallastDocument *document)
{
  static const BallastAction removal[] = { { "remove-filter", on_remove, "(ss)", "view" },
                                           { NULL } };
  guint n_fields;
  const BallastField *fields = ballast_view_state_get_fields (&n_fields);

  for (guint i = 0; i < n_fields; i++)
    {
      BallastAction action = fields[i].type == BALLAST_OPTION_SWITCH
                                 ? (BallastAction){ .run = on_switch, .state = "false" }
                             : fields[i].type == BALLAST_OPTION_TEXT
                                 ? (BallastAction){ .run = on_text, "s", .state = "''" }
                                 : (BallastAction){ .run = on_add };

      action.name = fields[i].option;
      action.detail = (int) i;
      if (fields[i].has_action && g_action_map_lookup_action (map, action.name) == NULL)
        ballast_add_actions (map, document, NULL, (BallastAction[]){ action, { NULL } });
    }

  ballast_add_actions (map, document, document, removal);
}

gboolean
ballast_field_is_offered (const BallastField *field, const BallastView *view)
{
  const BallastViewState *state = view->state;
  gconstpointer member = G_STRUCT_MEMBER_P (state, field->offset);

  if (member == &state->inverted && ballast_view_draws (view, BALLAST_DRAWS_CALLS))
    return FALSE;
  if (member == &state->inverted || member == &state->collapse_recursion)
    return ballast_levels_nest (&view->levels) || *(const gboolean *) member;
  if (member == &state->hide_interpreter)
    return ballast_capture_has_interpreter_frames (view->capture) || state->hide_interpreter;
  if (member == &state->only_mine)
    return ballast_capture_get_stacks (view->capture)->stacks.len > 1 || state->only_mine;
  if (member == &state->flipped)
    return ballast_view_get_chart (view)->form == BALLAST_FORM_ROWS;

  return view->comparison != NULL ||
         (field->concern != BALLAST_CONCERN_COMPARISON && member != &state->mode);
}

void
ballast_update_field_actions (GActionMap *map, BallastDocument *document)
{
  const BallastView *view = ballast_document_get_view (document);
  const BallastViewState *state = ballast_document_get_state (document);
  const char *selected = ballast_selection_get_name (ballast_document_get_selection (document));
  guint n_fields;
  const BallastField *fields = ballast_view_state_get_fields (&n_fields);

  for (const BallastField *field = fields; field < fields + n_fields; field++)
    {
      gconstpointer member = G_STRUCT_MEMBER_P (state, field->offset);
      gboolean is_offered =
          field->has_action && view != NULL && ballast_field_is_offered (field, view);

      if (field->has_action)
        ballast_action_set_enabled (map, field->option,
                                    is_offered &&
                                        (field->type != BALLAST_OPTION_LIST || selected != NULL));

      if (field->has_action && field->type == BALLAST_OPTION_SWITCH)
        ballast_action_set_state (map, field->option,
                                  g_variant_new_boolean (*(const gboolean *) member));
      else if (is_offered && field->type == BALLAST_OPTION_TEXT)
        {
          const char *text = member == &state->mode ? ballast_mode_get_name (view->comparison->mode)
                                                    : *(char *const *) member;

          ballast_action_set_state (map, field->option,
                                    g_variant_new_string (text != NULL ? text : ""));
        }
    }
}
