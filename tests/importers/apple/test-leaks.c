#include "tests/support/ballast-test.h"

/* The references from a root to the block at @address, as "label:Class" between spaces. */
static void
assert_path (BallastCapture *capture, guint64 address, const char *expected)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  g_autoptr (GArray) path = ballast_graph_dup_path (graph, ballast_graph_find (graph, address));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < path->len; i++)
    {
      BallastEdge step = g_array_index (path, BallastEdge, i);
      BallastStringId name = graph->objects[step.object].class_name;

      g_string_append_printf (text, "%s%s:%s", i > 0 ? " " : "",
                              ballast_capture_get_string (capture, step.label),
                              ballast_capture_get_string (capture, name));
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_blocks_weigh_their_own_size (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("leaks/trees.txt");
  guint n;

  assert_no_warnings (capture);
  assert_records (capture, "stack", "bytes",
                  "Grove 32\nGrove;Sapling<Swift.Int> 64\nGrove;Sapling<Swift.Int>;CFString 48\n"
                  "Grove;Sapling<Swift.Int>;non-object 1056\n"
                  "malloc in -[Press load:] 128\nmalloc in -[Press load:];CFString 48\n");
  g_assert_cmpstr (ballast_capture_get_groupings (capture, &n)->label, ==, "Owner");
  g_assert_cmpstr (get_fact (capture, "root_leaks"), ==, "1");
  g_assert_cmpstr (get_fact (capture, "root_cycles"), ==, "1");
  ballast_capture_get_blocks (capture, &n);
  g_assert_cmpuint (n, ==, 6);
}

static void
test_references_make_a_graph (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("leaks/trees.txt");
  BallastGraph *graph = ballast_capture_get_graph (capture);
  guint32 n_held;
  const BallastEdge *held =
      ballast_graph_get_held (graph, ballast_graph_find (graph, 0x600000005000), &n_held);

  assert_path (capture, 0x140000000,
               ":Grove __strong first:Sapling<Swift.Int> rings + 8:non-object");
  g_assert_cmpuint (n_held, ==, 3);
  g_assert_cmpuint (held[2].object, ==, ballast_graph_find (graph, 0x600000004000));
  g_assert_cmpstr (ballast_capture_get_string (capture, held[2].label), ==, "+ 16");
}

static void
test_stacks_come_before_owners (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("leaks/stacks.txt");
  guint n;
  const BallastBlock *blocks = ballast_capture_get_blocks (capture, &n);

  assert_no_warnings (capture);
  assert_records (capture, "stack", "bytes",
                  "main;Row::operator+(Row const&);_malloc_zone_malloc;malloc in plant 64\n"
                  "main;calloc;Grove 48\nmain;calloc;Grove;Sapling 64\n");
  g_assert_cmpstr (ballast_capture_get_default_chart (capture), ==, "flame");

  /* The report does not say where the held block was allocated. */
  g_assert_cmpuint (blocks[2].stack, !=, BALLAST_STACK_ROOT);
  g_assert_cmpuint (blocks[3].stack, ==, BALLAST_STACK_ROOT);
}

static void
test_list (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("leaks/list.txt");

  assert_no_warnings (capture);
  assert_records (capture, "zone,stack", "bytes",
                  "Cellar_0x100020000;NSCFArray 64\n"
                  "DefaultMallocZone_0x100010000;non-object 16\n"
                  "DefaultMallocZone_0x100010000;start;main;-[Press fill:];calloc;Barrel 48\n"
                  "main;strdup;non-object 16\n");
}

static void
test_merged_nodes_are_found_by_subtraction (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("leaks/group-by-type.txt");

  assert_no_warnings (capture);
  assert_records (capture, "stack", "bytes",
                  "CFString 128\nGrove 1024\nGrove;Sapling<Swift.Int> 2048\n");
  assert_records (capture, "class", "count", "CFString 2\nGrove 16\nSapling<Swift.Int> 32\n");
  g_assert_cmpint (get_total (capture, "bytes"), ==, 3210);
}

static void
test_dominator_tree_is_live_memory (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("leaks/dominator-tree.txt");

  assert_no_warnings (capture);
  assert_records (capture, "stack", "bytes",
                  "VM: Stack 16336\nVM: Stack;CFString 48\nVM: __DATA Orchard 16390\n"
                  "VM: __DATA Orchard;Grove 32\n"
                  "VM: __DATA Orchard;Grove;Grove._rows (malloc) 65536\n"
                  "VM: __DATA Orchard;Sapling 64\n");
  g_assert_cmpstr (ballast_capture_get_metric (capture, 0)->label, ==, "Bytes");
  assert_path (capture, 0x140000000, ":VM: __DATA Orchard grove:Grove rows:Grove._rows (malloc)");
}

static void
test_traces_count_paths (void)
{
  g_autoptr (BallastCapture) tree = import_fixture ("leaks/trace-tree.txt");
  g_autoptr (BallastCapture) paths = import_fixture ("leaks/trace.txt");

  assert_no_warnings (tree);
  g_assert_cmpuint (ballast_capture_find_metric (tree, "bytes"), ==, BALLAST_NONE);
  assert_records (tree, "stack", "paths",
                  "Sapling;Grove;Region Stack thread 0 1\n"
                  "Sapling;Grove;Region __DATA /Applications/Orchard __DATA __bss: 'grove' 1\n"
                  "Sapling;Region __DATA /Applications/Orchard __DATA __bss: 'newest' 1\n");

  assert_no_warnings (paths);
  assert_records (paths, "stack", "paths",
                  "Sapling;Grove;VM: __DATA Orchard 1\nSapling;non-object;VM: Stack 1\n");
  assert_path (paths, 0x600000005000,
               ":VM: __DATA Orchard __DATA __bss: 'grove':Grove __strong first:Sapling");
}

static void
test_no_leaks_is_a_report (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("Process 7: 0 leaks for 0 total leaked bytes.\n");

  assert_no_warnings (capture);
  g_assert_cmpint (get_total (capture, "bytes"), ==, 0);
  assert_refused ("leaks Report Version: 4.0\n", "found neither");
}

static void
test_cut_reports_warn (void)
{
  g_autoptr (BallastCapture) cut = import_text ("Process 7: 3 leaks for 160 total leaked bytes.\n"
                                                "  3 (160 bytes) ROOT LEAK: <Grove 0x4000> [32]\n"
                                                "     2 (128 bytes) first --> <Sapl");
  g_autoptr (BallastCapture) headless =
      import_text ("  3 (160 bytes) ROOT LEAK: <Grove 0x4000> [32]\n");
  g_autoptr (BallastCapture) twice =
      import_text ("Process 7: 1 leak for 16 total leaked bytes.\nLeak: 0x10  size=16\n"
                   "Process 8: 1 leak for 32 total leaked bytes.\nLeak: 0x20  size=32\n");

  assert_records (cut, "stack", "bytes", "(unlisted) 128\nGrove 32\n");
  assert_records (headless, "stack", "bytes", "(unlisted) 128\nGrove 32\n");
  assert_records (twice, "stack", "bytes", "non-object 16\n");
  assert_warns (twice, "several reports");
}

static void
test_excluded_leaks_do_not_count (void)
{
  g_autoptr (BallastCapture) some = import_text ("Process 7: 3 leaks for 160 total leaked bytes.\n"
                                                 "  1 (32 bytes) ROOT LEAK: <Grove 0x4000> [32]\n"
                                                 "Binary Images:\n"
                                                 "2 leaks excluded (not printed)\n");
  g_autoptr (BallastCapture) cut = import_text ("Process 7: 3 leaks for 160 total leaked bytes.\n"
                                                "1 leak excluded (not printed)\n");

  assert_no_warnings (some);
  assert_records (some, "stack", "bytes", "Grove 32\n");
  g_assert_cmpint (get_total (some, "count"), ==, 1);
  g_assert_cmpstr (get_fact (some, "excluded_leaks"), ==, "2");
  g_assert_cmpint (get_total (cut, "count"), ==, 2);
  g_assert_nonnull (ballast_capture_get_cut_off_warning (cut));
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/importers/leaks/blocks-weigh-their-own-size",
                   test_blocks_weigh_their_own_size);
  g_test_add_func ("/importers/leaks/references-make-a-graph", test_references_make_a_graph);
  g_test_add_func ("/importers/leaks/stacks-come-before-owners", test_stacks_come_before_owners);
  g_test_add_func ("/importers/leaks/list", test_list);
  g_test_add_func ("/importers/leaks/merged-nodes-are-found-by-subtraction",
                   test_merged_nodes_are_found_by_subtraction);
  g_test_add_func ("/importers/leaks/dominator-tree-is-live-memory",
                   test_dominator_tree_is_live_memory);
  g_test_add_func ("/importers/leaks/traces-count-paths", test_traces_count_paths);
  g_test_add_func ("/importers/leaks/no-leaks-is-a-report", test_no_leaks_is_a_report);
  g_test_add_func ("/importers/leaks/cut-reports-warn", test_cut_reports_warn);
  g_test_add_func ("/leaks/excluded", test_excluded_leaks_do_not_count);
  return g_test_run ();
}
