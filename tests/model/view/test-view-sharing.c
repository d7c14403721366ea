/* A view that shares with the one before it equals one made afresh. */

#include "model/words/ballast-view-words.h"
#include "tests/model/view/view-cases.h"
#include "widgets/charts/ballast-charts.h"

static void
assert_same_pane (const BallastPane *a, const BallastPane *b)
{
  g_assert_cmpint (a->tree == NULL, ==, b->tree == NULL);
  if (a->tree == NULL || b->tree == NULL)
    return;

  g_assert_cmpuint (a->top, ==, b->top);
  g_assert_cmpmem (a->tree->nodes, a->tree->n_nodes * sizeof (BallastNode), b->tree->nodes,
                   b->tree->n_nodes * sizeof (BallastNode));
  g_assert_cmpmem (a->tree->total[0], a->tree->n_nodes * sizeof (gint64), b->tree->total[0],
                   b->tree->n_nodes * sizeof (gint64));
  g_assert_true (g_bytes_equal (a->tints, b->tints));
}

static char *
dump_view (const BallastView *view)
{
  g_autoptr (GPtrArray) notes = ballast_view_list_notes (view);
  g_autofree char *rows = dump_rows (view);
  g_autofree char *search = view->search != NULL ? ballast_view_dup_search_summary (view) : NULL;
  GString *text = g_string_new (search);

  g_string_append_printf (text, "\n%s%s %d %" G_GINT64_FORMAT " %u", rows, view->chart->id,
                          view->zoom_is_lost, view->total, view->row_order->len);
  for (guint i = 0; i < notes->len; i++)
    g_string_append (text, notes->pdata[i]);

  return g_string_free (text, FALSE);
}

/* What one action in the window does to a state. */
static BallastViewState *
new_next_state (GRand *rand, const BallastView *view)
{
  int action = g_rand_int_range (rand, 0, 9);
  BallastViewState *state =
      action < 2
          ? new_zoomed_state (view, g_rand_int_range (rand, 0, (int) view->pane.tree->n_nodes))
          : ballast_view_state_copy (view->state);

  if (action == 2)
    ballast_list_take (&state->zoom, NULL);
  if (action == 3)
    ballast_text_set (&state->search, g_rand_boolean (rand) ? "a.|map" : "ar");
  if (action == 4)
    ballast_text_set (&state->chart, ballast_charts[g_rand_int_range (rand, 0, 3)]->id);
  if (action == 5)
    ballast_text_set (&state->metric, g_rand_boolean (rand) ? "count" : NULL);
  if (action == 6)
    ballast_text_set (&state->subject, plain_pick_name (rand));
  state->regex ^= action == 7;
  state->inverted ^= action == 8;
  return state;
}

static void
assert_sharing_changes_nothing (GRand *rand, const BallastView *first)
{
  g_autoptr (BallastView) previous = ballast_view_ref (first);

  for (guint i = 0; i < 8; i++)
    {
      g_autoptr (BallastViewState) state = new_next_state (rand, previous);
      g_autoptr (BallastView) fresh = new_view (first->capture, state);
      BallastView *shared = ballast_view_new (first->capture, state, ballast_charts,
                                              BALLAST_VIEW_ALL, previous, NULL, NULL);
      g_autofree char *expected = dump_view (fresh);
      g_autofree char *found = NULL;

      ballast_view_unref (previous);
      previous = shared;
      found = dump_view (shared);
      g_assert_cmpstr (found, ==, expected);
      assert_same_pane (&shared->pane, &fresh->pane);
      assert_same_pane (&shared->callers, &fresh->callers);
      assert_same_pane (&shared->callees, &fresh->callees);
    }
}

static void
sharing_changes_nothing (const Case *self)
{
  assert_sharing_changes_nothing (self->rand, self->view);
}

static void
test_sharing_changes_nothing_in_a_graph (void)
{
  for (guint seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (BallastCapture) capture = new_random_graph (rand, 20);
      g_autoptr (BallastViewState) state = ballast_view_state_new ();
      g_autoptr (BallastView) view = new_view (capture, state);

      assert_sharing_changes_nothing (rand, view);
    }
}

int
main (int argc, char *argv[])
{
  static const Property properties[] = {
    { "/view/sharing/stacks", sharing_changes_nothing },
  };

  g_test_init (&argc, &argv, NULL);
  add_properties (properties, G_N_ELEMENTS (properties));
  g_test_add_func ("/view/sharing/graph", test_sharing_changes_nothing_in_a_graph);
  return g_test_run ();
}
