/* The trees of random graphs, against the graph's own figures. */

#include "model/tree/ballast-usage-tree.h"
#include "tests/support/ballast-plain.h"
#include "widgets/charts/ballast-charts.h"

#define N_CASES 150

static gboolean
is_inside (const BallastTree *tree, BallastNodeId node, BallastObjectId object)
{
  for (; node != BALLAST_NODE_ROOT; node = tree->nodes[node].parent)
    if (ballast_tree_get_object (tree, node) == object)
      return TRUE;

  return FALSE;
}

/* Each held block once, except those that @node is already inside. */
static void
assert_children_are_held (const BallastTree *tree, BallastNodeId node)
{
  BallastGraph *graph = tree->schema.graph;
  guint32 n_edges, n_objects = graph->n_objects;
  const BallastEdge *edges = ballast_graph_get_held (
      graph, node == BALLAST_NODE_ROOT ? BALLAST_OBJECT_ROOT : ballast_tree_get_object (tree, node),
      &n_edges);
  g_autofree guint8 *expected = g_new0 (guint8, n_objects);
  g_autofree guint8 *found = g_new0 (guint8, n_objects);

  for (guint32 i = 0; i < n_edges; i++)
    expected[edges[i].object] = !is_inside (tree, node, edges[i].object);
  BALLAST_FOR_EACH_CHILD (child, tree, node)
    found[ballast_tree_get_object (tree, child)]++;

  g_assert_cmpmem (found, n_objects, expected, n_objects);
}

static void
assert_is_usage_tree (const BallastView *view)
{
  const BallastTree *tree = view->pane.tree;
  BallastGraph *graph = tree->schema.graph;

  g_assert_true (tree->overlaps);
  g_assert_cmpint (tree->total[0][BALLAST_NODE_ROOT], ==, view->metric->total);
  assert_children_are_held (tree, view->pane.top);

  for (BallastNodeId node = 1; node < tree->n_nodes; node++)
    {
      BallastObjectId object = ballast_tree_get_object (tree, node);

      g_assert_cmpint (tree->total[0][node], ==, ballast_graph_get_usage (graph, object));
      g_assert_cmpint (tree->self[0][node], ==, graph->objects[object].size);
      if (node > view->pane.top && tree->nodes[node].end > node + 1)
        assert_children_are_held (tree, node);
    }
}

static void
test_usage_tree_has_the_graphs_usage (void)
{
  for (guint seed = 0; seed < N_CASES; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (BallastCapture) capture = new_random_graph (rand, 1 + (int) seed % 40);
      g_autoptr (BallastViewState) state = ballast_view_state_new ();
      g_autoptr (BallastViewState) zoomed_state = ballast_view_state_new ();
      g_autoptr (BallastView) view = new_view (capture, state);
      g_autoptr (BallastView) zoomed = NULL;
      BallastNodeId node = g_rand_int_range (rand, 1, (int) view->pane.tree->n_nodes);
      BallastObjectId object = ballast_tree_get_object (view->pane.tree, node);

      zoomed_state->zoom = ballast_tree_dup_path (view->pane.tree, node);
      zoomed = new_view (capture, zoomed_state);

      assert_is_usage_tree (view);
      assert_is_usage_tree (zoomed);
      g_assert_false (zoomed->zoom_is_lost);
      g_assert_cmpuint (ballast_tree_get_object (zoomed->pane.tree, zoomed->pane.top), ==, object);
      g_assert_cmpint (ballast_view_get_table_total (zoomed), ==,
                       ballast_graph_get_retained (ballast_capture_get_graph (capture))[object]);
    }
}

static void
test_cancelled_usage_tree_is_null (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (BallastCapture) capture = new_random_graph (rand, 20);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  g_assert_null (ballast_usage_tree_new (capture, NULL, cancellable));
}

static void
test_retained_tree_is_the_dominator_tree (void)
{
  for (guint seed = 0; seed < N_CASES; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (BallastCapture) capture = new_random_graph (rand, 1 + (int) seed % 40);
      g_autoptr (BallastViewState) state =
          ballast_view_state_copy (&(BallastViewState){ .grouping = "retained" });
      g_autoptr (BallastView) view = new_view (capture, state);
      const BallastTree *tree = view->pane.tree;
      BallastGraph *graph = ballast_capture_get_graph (capture);

      g_assert_cmpuint (tree->n_nodes, ==, graph->n_objects);
      g_assert_cmpint (tree->total[0][BALLAST_NODE_ROOT], ==, view->metric->total);
      g_assert_cmpint (tree->total[1][BALLAST_NODE_ROOT], ==, 1 + seed % 40);
      for (BallastNodeId node = 1; node < tree->n_nodes; node++)
        g_assert_cmpint (tree->total[0][node], ==,
                         ballast_graph_get_retained (graph)[ballast_tree_get_object (tree, node)]);
    }
}

/* A class retains each block that one of its instances is or dominates, once. */
static void
assert_row_of_class (const BallastView *view, guint32 row)
{
  BallastGraph *graph = ballast_capture_get_graph (view->capture);
  const BallastObject *objects = graph->objects;
  gint64 self = 0, total = 0;

  for (BallastObjectId object = 1; object < graph->n_objects; object++)
    {
      BallastObjectId owner = object;

      while (owner != BALLAST_OBJECT_ROOT && objects[owner].class_name != view->rows->names[row])
        owner = ballast_graph_get_dominators (graph)[owner];

      self += owner == object ? objects[object].size : 0;
      total += owner != BALLAST_OBJECT_ROOT ? objects[object].size : 0;
    }

  g_assert_cmpint (view->rows->self[0][row], ==, self);
  g_assert_cmpint (view->rows->total[0][row], ==, total);
}

static void
test_rows_are_classes_and_what_they_retain (void)
{
  static char *const groupings[] = { "usage", "retained", "owners" };

  for (guint seed = 0; seed < N_CASES; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (BallastCapture) capture = new_random_graph (rand, 1 + (int) seed % 40);
      g_autoptr (BallastViewState) state = ballast_view_state_copy (
          &(BallastViewState){ .grouping = groupings[seed % 3], .inverted = seed % 4 == 0 });
      g_autoptr (BallastView) view = new_view (capture, state);
      g_autoptr (BallastView) figures =
          ballast_view_new (capture, state, ballast_charts,
                            BALLAST_VIEW_ROWS | BALLAST_VIEW_FIGURES_ONLY, NULL, NULL, NULL);
      gint64 sum = 0;

      g_assert_cmpuint (figures->rows->n_rows, ==, view->rows->n_rows);
      for (guint32 row = 0; row < view->rows->n_rows; row++)
        {
          assert_row_of_class (figures, row);
          assert_row_of_class (view, row);
          sum += view->rows->self[0][row];
        }
      g_assert_cmpint (sum, ==, view->metric->total);
    }
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/object-trees/usage", test_usage_tree_has_the_graphs_usage);
  g_test_add_func ("/object-trees/cancelled", test_cancelled_usage_tree_is_null);
  g_test_add_func ("/object-trees/retained", test_retained_tree_is_the_dominator_tree);
  g_test_add_func ("/object-trees/rows", test_rows_are_classes_and_what_they_retain);
  return g_test_run ();
}
