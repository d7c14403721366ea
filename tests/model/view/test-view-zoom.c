/* What a zoom applies to, and what it outlives. */

#include "model/words/ballast-labels.h"
#include "model/words/ballast-view-words.h"
#include "tests/model/view/view-cases.h"
#include "widgets/charts/ballast-charts.h"

/* With a name of the table for search and subject, every part has that row's figure. */
static void
assert_one_scope (const Case *self, const BallastViewState *zoomed)
{
  g_autoptr (BallastView) plain = new_view (self->capture, zoomed);

  for (guint32 row = 0; row < plain->rows->n_rows; row++)
    {
      BallastNodeId node = plain->rows->nodes[row];
      const char *name = ballast_tree_spell (plain->scope.tree, plain->rows->names[row]);
      g_autoptr (BallastViewState) state = ballast_view_state_copy (zoomed);
      g_autofree char *escaped = g_regex_escape_string (name, -1);
      g_autoptr (BallastView) view = NULL;
      gint64 total = plain->rows->total[0][row];

      /* "main" is also a thread, which the search finds too. */
      if (node == BALLAST_NONE || !ballast_tree_is_link (plain->scope.tree, node) || total == 0 ||
          g_str_equal (name, "main") || plain->rows->names[row] == BALLAST_STRING_EMPTY)
        continue;

      ballast_text_set (&state->chart, "callers");
      ballast_text_set (&state->subject, name);
      state->search = g_strdup_printf ("^%s$", escaped);
      state->regex = TRUE;
      view = new_view (self->capture, state);
      if (view->pane.top != plain->pane.top)
        g_assert_true (state->collapse_recursion || state->inverted);
      total = view->rows->total[0][view->rows->row_of_name[plain->rows->names[row]]];

      g_assert_cmpint (view->search->total[0], ==, total);
      g_assert_cmpint (view->callers.tree->total[0][BALLAST_NODE_ROOT], ==, total);
      g_assert_cmpint (view->callees.tree->total[0][BALLAST_NODE_ROOT], ==, total);
    }
}

static void
search_and_callers_are_of_the_zoom (const Case *self)
{
  g_autoptr (BallastViewState) state = new_zoomed_state (self->view, pick_node (self));

  assert_one_scope (self, state);
}

static void
inverting_keeps_the_zoom (const Case *self)
{
  g_autoptr (BallastViewState) state = NULL;
  g_autoptr (BallastView) upright = NULL, inverted = NULL, deeper = NULL;
  g_autofree char *before = NULL, *after = NULL;
  BallastViewState *next;
  BallastNodeId node;

  if (self->state->inverted)
    return;

  state = new_zoomed_state (self->view, pick_node (self));
  upright = new_view (self->capture, state);
  next = ballast_view_state_copy (state);
  next->inverted = TRUE;
  ballast_list_take (&next->zoom, ballast_view_dup_turned_zoom (upright, TRUE));
  inverted = new_view (self->capture, next);
  ballast_view_state_unref (next);

  before = dump_rows (upright);
  after = dump_rows (inverted);
  g_assert_cmpstr (after, ==, before);
  g_assert_false (inverted->zoom_is_lost);
  assert_one_scope (self, inverted->state);

  /* Any node of the inverted part can be zoomed to in turn. */
  node = pick_node_within (self->rand, inverted);
  next = new_zoomed_state (inverted, node);
  deeper = ballast_view_new (self->capture, next, ballast_charts, BALLAST_VIEW_ALL, inverted, NULL,
                             NULL);
  ballast_view_state_unref (next);
  g_assert_cmpuint (deeper->pane.top, ==, node);
  g_assert_cmpuint (deeper->filtered->pivot, ==, upright->pane.top);
  assert_one_scope (self, deeper->state);
}

/* The same stacks in another order and with other weights, so that every id differs. */
static BallastCapture *
reload (const Case *self)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (PlainLine));

  FOR_EACH_LINE (line, self->lines)
  {
    PlainLine changed = *line;

    changed.values[0] = g_rand_int_range (self->rand, 1, 1000);
    g_array_prepend_val (lines, changed);
  }

  return plain_to_capture (lines);
}

static void
paths_survive_a_reload (const Case *self)
{
  g_autoptr (BallastCapture) capture = reload (self);
  g_autoptr (BallastView) view = new_view (capture, self->state);

  for (BallastNodeId node = 0; node < self->view->pane.tree->n_nodes; node++)
    {
      g_auto (GStrv) path = ballast_tree_dup_path (self->view->pane.tree, node);
      PlainLine before = plain_from_node (self->view->pane.tree, node), after;
      gboolean is_whole;

      g_assert_cmpuint (
          ballast_tree_follow_path (self->view->pane.tree, (const char *const *) path, &is_whole),
          ==, node);
      after = plain_from_node (
          view->pane.tree,
          ballast_tree_follow_path (view->pane.tree, (const char *const *) path, &is_whole));

      /* Inverting leaves out what weighs nothing, so there the reload has more namesakes. */
      if (!self->state->inverted)
        g_assert_true (is_whole && plain_starts_with (&after, &before));
    }
}

static void
vanished_zoom_falls_back (const Case *self)
{
  BallastNodeId node = pick_node (self);
  g_autoptr (BallastViewState) state = new_zoomed_state (self->view, node);
  g_autoptr (BallastView) view = NULL;
  g_autoptr (GPtrArray) notes = NULL;

  ballast_list_add (&state->zoom, "gone");
  ballast_list_add (&state->zoom, "also gone");
  view = new_view (self->capture, state);

  g_assert_false (self->view->zoom_is_lost);
  g_assert_true (view->zoom_is_lost);
  g_assert_cmpuint (view->pane.top, ==, node);
  notes = ballast_view_list_notes (view);
  g_assert_nonnull (strstr (notes->pdata[0], ballast_tree_get_label (view->pane.tree, node)));
}

int
main (int argc, char *argv[])
{
  static const Property properties[] = {
    { "/view/one-scope", search_and_callers_are_of_the_zoom },
    { "/view/inverted-zoom", inverting_keeps_the_zoom },
    { "/view/paths", paths_survive_a_reload },
    { "/view/vanished-zoom", vanished_zoom_falls_back },
  };

  g_test_init (&argc, &argv, NULL);
  add_properties (properties, G_N_ELEMENTS (properties));
  return g_test_run ();
}
