#include "tests/model/view/view-cases.h"

#define N_CASES 400

static void
check_property (gconstpointer data)
{
  for (guint seed = 0; seed < N_CASES; seed++)
    {
      Case self = { g_rand_new_with_seed (seed) };

      self.lines = plain_new_random (self.rand, 1 + seed % 50, seed % 3 == 0);
      self.capture = plain_to_capture (self.lines);
      self.state = plain_new_random_state (self.rand);
      self.filtered = plain_dup_filtered (self.lines, self.state);
      self.view = new_view (self.capture, self.state);

      ((const Property *) data)->run (&self);

      ballast_view_unref (self.view);
      ballast_view_state_unref (self.state);
      g_object_unref (self.capture);
      g_array_unref (self.filtered);
      g_array_unref (self.lines);
      g_rand_free (self.rand);
    }
}

void
add_properties (const Property *properties, guint n)
{
  for (guint i = 0; i < n; i++)
    g_test_add_data_func (properties[i].path, &properties[i], check_property);
}

/* In an inverted tree, a path to the samples of a thread that have no stack leads to the thread. */
BallastNodeId
pick_node_within (GRand *rand, const BallastView *view)
{
  const BallastTree *tree = view->pane.tree;
  BallastNodeId node =
      g_rand_int_range (rand, (int) view->pane.top, (int) tree->nodes[view->pane.top].end);

  return view->state->inverted && tree->nodes[node].parent == BALLAST_NODE_ROOT &&
                 !ballast_tree_is_link (tree, node) && tree->nodes[node].end == node + 1
             ? view->pane.top
             : node;
}

BallastNodeId
pick_node (const Case *self)
{
  return pick_node_within (self->rand, self->view);
}

BallastViewState *
new_zoomed_state (const BallastView *view, BallastNodeId node)
{
  BallastViewState *state = ballast_view_state_copy (view->state);

  ballast_list_take (&state->zoom, ballast_tree_dup_path (view->pane.tree, node));
  return state;
}

void
tally_row (GTree *tally, const char *name, guint column, gint64 self, gint64 total)
{
  g_autofree char *self_key = g_strdup_printf ("%s self[%u]", name, column);
  g_autofree char *total_key = g_strdup_printf ("%s total[%u]", name, column);

  tally_add (tally, self_key, self);
  tally_add (tally, total_key, total);
}

char *
dump_rows (const BallastView *view)
{
  GTree *tally = tally_new ();

  for (guint32 row = 0; row < view->rows->n_rows; row++)
    for (guint column = 0; column < view->rows->n_columns; column++)
      tally_row (tally, ballast_tree_spell (view->pane.tree, view->rows->names[row]), column,
                 view->rows->self[column][row], view->rows->total[column][row]);

  return tally_free_to_text (tally);
}
