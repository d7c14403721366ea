/* loom.cpuprofile is from Node.js 20, with its paths replaced; nested.cpuprofile is by hand. */

#include <glib/gstdio.h>

#include "tests/support/ballast-test.h"

#define NODE(id, name, rest)                                                                       \
  "{\"id\":" #id ",\"callFrame\":{\"functionName\":\"" name                                        \
  "\",\"url\":\"file:///a/b.js?v=1\",\"lineNumber\":4}" rest "}"
#define ROOT(children) NODE (1, "(root)", ",\"children\":[" children "]")

static void
test_samples_last_until_the_next_in_time (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("{\"nodes\":[" NODE (9, "", ",\"parent\":5,\"hitCount\":70") "," ROOT (
          "5") "," NODE (5, "tick", "") "],\"startTime\":1000,\"endTime\":1100,\"samples\":[5,9,5],"
                                        "\"timeDeltas\":[10,50,-20]}");

  assert_records (capture, "stack", "samples", "tick 2\ntick;(anonymous b.js:5) 1\n");
  assert_records (capture, "stack", "time", "tick 50000\ntick;(anonymous b.js:5) 40000\n");
  assert_no_warnings (capture);
}

static void
test_hit_counts_stand_in_for_samples (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "{\"profile\":{\"nodes\":[" ROOT ("2") "," NODE (2, "tick", ",\"hitCount\":7") "]}}");

  assert_records (capture, "stack", "samples", "tick 7\n");
  g_assert_cmpuint (ballast_capture_get_n_metrics (capture), ==, 1);
}

static void
test_old_nested_nodes (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("cpuprofile/nested.cpuprofile");

  assert_records (capture, "stack", "time",
                  "(idle) 800000\nweave 200000\nweave;(anonymous loom.js:4) 500000\n");
}

static void
test_faults_are_named (void)
{
  assert_refused ("{\"nodes\":[" ROOT ("2") "]}", "Node 2 is in the call tree but not listed");
  assert_refused ("{\"nodes\":[" ROOT ("1") "]}", "Node 1 is its own ancestor");
  assert_refused ("{\"nodes\":[" ROOT ("") "," ROOT ("") "]}", "Node 1 is listed twice");
  assert_refused ("{\"nodes\":[" ROOT ("2") "," NODE (2, "a", ",\"parent\":2") "]}", "two parents");
  assert_refused ("{\"nodes\":[" ROOT ("") "],\"samples\":[3]}", "Node 3 has a sample");
  assert_refused ("{\"nodes\":[" ROOT ("") "],\"samples\":[1,", "truncated");
}

/* The script works out the figures from the profile as Node.js holds it. */
static void
test_agrees_with_live_node (void)
{
  static const char script[] =
      "const session = new (require ('inspector').Session);"
      "function twist (n) { return n < 2 ? n : twist (n - 1) + twist (n - 2); }"
      "session.connect (); session.post ('Profiler.enable'); session.post ('Profiler.start');"
      "for (const end = Date.now () + 200; Date.now () < end;) twist (20);"
      "session.post ('Profiler.stop', (error, { profile }) => {"
      "  let now = profile.startTime;"
      "  const first = Math.min (...profile.timeDeltas.map (delta => now += delta));"
      "  require ('fs').writeFileSync (process.argv[1], JSON.stringify (profile));"
      "  process.stdout.write (`${profile.samples.length} ${profile.endTime - first}000`); });";
  g_autofree char *node = g_find_program_in_path ("node");
  g_autofree char *path = NULL, *expected = NULL, *found = NULL, *records = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (BallastCapture) capture = NULL;

  if (node == NULL)
    {
      g_test_skip ("Node.js is not installed");
      return;
    }

  g_close (g_file_open_tmp ("ballast-XXXXXX.cpuprofile", &path, NULL), NULL);
  process = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, node, "-e", script, path, NULL);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &expected, NULL, NULL));
  file = g_file_new_for_path (path);
  capture = import_file (file);
  g_remove (path);

  found = g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, get_total (capture, "samples"),
                           get_total (capture, "time"));
  records = dump_records (capture, "stack", "samples");
  g_assert_cmpstr (found, ==, expected);
  g_assert_nonnull (strstr (records, ";twist"));
  assert_no_warnings (capture);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cpuprofile/samples-last-until-the-next-in-time",
                   test_samples_last_until_the_next_in_time);
  g_test_add_func ("/cpuprofile/hit-counts-stand-in-for-samples",
                   test_hit_counts_stand_in_for_samples);
  g_test_add_func ("/cpuprofile/old-nested-nodes", test_old_nested_nodes);
  g_test_add_func ("/cpuprofile/faults-are-named", test_faults_are_named);
  g_test_add_func ("/cpuprofile/agrees-with-live-node", test_agrees_with_live_node);
  return g_test_run ();
}
