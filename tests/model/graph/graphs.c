#include "tests/model/graph/graphs.h"

#include "model/graph/ballast-graph-builder.h"

BallastCapture *
new_graph (guint32 n_blocks, const GArray *ends)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new ("test");
  g_autoptr (BallastGraphBuilder) graph = ballast_graph_builder_new (builder, BALLAST_ID_DECIMAL);
  BallastStringId class_name = ballast_builder_intern (builder, ballast_span ("Node"));

  ballast_builder_add_metric (builder, "bytes", "Bytes", BALLAST_UNIT_BYTES, NULL);
  ballast_builder_add_grouping (builder, "Retained", "retained");
  for (guint32 i = 1; i <= n_blocks; i++)
    ballast_graph_builder_append (graph, (BallastObject){ i, i, class_name });

  for (guint i = 0; i < ends->len; i += 2)
    {
      g_autofree char *field = i < 2000 ? g_strdup_printf ("f%u", i / 2) : NULL;

      ballast_graph_builder_add_edge (graph, g_array_index (ends, BallastObjectId, i),
                                      g_array_index (ends, BallastObjectId, i + 1),
                                      field != NULL
                                          ? ballast_builder_intern (builder, ballast_span (field))
                                          : BALLAST_STRING_EMPTY);
    }

  ballast_graph_builder_finish (graph);
  return ballast_builder_finish (builder, NULL);
}

void
add_reference (GArray *ends, BallastObjectId holder, BallastObjectId held)
{
  g_array_append_vals (ends, (BallastObjectId[]){ holder, held }, 2);
}

BallastCapture *
new_random_graph (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (BallastObjectId));
  int n_blocks = g_rand_int_range (random, 1, seed % 4 == 0 ? 90 : 20);
  int n_extra = g_rand_int_range (random, 0, seed % 3 == 0 ? 3 * n_blocks : 6);

  for (int block = 1; block <= n_blocks; block++)
    if (g_rand_int_range (random, 0, 40) > 0)
      add_reference (ends, seed % 2 == 0 ? block - 1 : g_rand_int_range (random, 0, block), block);

  for (int i = 0; i < n_extra; i++)
    {
      int a = g_rand_int_range (random, 0, n_blocks + 1);
      int b = seed % 5 == 0 ? n_blocks / 2 : g_rand_int_range (random, 0, n_blocks + 1);
      gboolean is_forward = g_rand_boolean (random);

      add_reference (ends, is_forward ? a : b, is_forward ? b : a);
    }

  return new_graph (n_blocks, ends);
}
