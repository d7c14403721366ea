/* Runs the build of collector.c that it is given, and reads its log back. */

#include "model/graph/ballast-graph.h"
#include "tests/support/ballast-test.h"
#include "tests/support/scratch.h"

#define TEXTURE G_GINT64_CONSTANT (5000000000)

static int
collect (const char *program, const char *path)
{
  g_autoptr (GSubprocess) collector =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, program, path, NULL);

  g_assert_true (g_subprocess_wait (collector, NULL, NULL));
  return g_subprocess_get_exit_status (collector);
}

static void
test_known_graph (gconstpointer program)
{
  GFile *log = write_scratch_file (make_scratch_folder (""), "heap.br", "", 0);
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (GArray) path = NULL;
  BallastObjectId player, texture, garbage;
  const BallastObject *objects;
  BallastGraph *graph;

  g_assert_cmpint (collect (program, g_file_peek_path (log)), ==, 0);
  capture = import_file (log);
  assert_no_warnings (capture);
  assert_records (capture, "class", "bytes",
                  "(unknown) 7\nMesh 300\nPlayer 40\nTexture 5000000000\nWorld 1000\n");
  g_assert_cmpstr (get_fact (capture, "time"), ==, "2025-06-01T08:30:00");

  graph = ballast_capture_get_graph (capture);
  objects = graph->objects;
  player = ballast_graph_find (graph, 0x20);
  texture = ballast_graph_find (graph, G_MAXUINT64);
  garbage = ballast_graph_find (graph, 0x99);
  g_assert_cmpint (ballast_graph_get_retained (graph)[player], ==, 340);
  g_assert_cmpint (ballast_graph_get_usage (graph, player), ==, 340 + TEXTURE);
  g_assert_true (objects[garbage].flags & BALLAST_OBJECT_UNROOTED);
  g_assert_cmpstr (ballast_capture_get_string (capture, objects[texture].description), ==,
                   "\"纹理\",  1 2");

  path = ballast_graph_dup_path (graph, texture);
  g_assert_cmpuint (path->len, ==, 2);
  g_assert_cmpstr (ballast_capture_get_string (capture, g_array_index (path, BallastEdge, 0).label),
                   ==, "world");
  g_assert_cmpstr (ballast_capture_get_string (capture, g_array_index (path, BallastEdge, 1).label),
                   ==, "sec ond");
}

static void
test_full_disk (gconstpointer program)
{
  if (g_file_test ("/dev/full", G_FILE_TEST_EXISTS))
    g_assert_cmpint (collect (program, "/dev/full"), ==, 1);
  else
    g_test_skip ("There is no /dev/full");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  g_test_add_data_func ("/collector/known-graph", argv[1], test_known_graph);
  g_test_add_data_func ("/collector/full-disk", argv[1], test_full_disk);
  return g_test_run ();
}
