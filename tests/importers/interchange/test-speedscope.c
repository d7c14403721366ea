/* loom.py-spy.json is from py-spy 0.4.2, with its paths replaced; evented.json is by hand. */

#include "tests/support/ballast-test.h"

#define FILE_WITH(profile)                                                                         \
  "{\"shared\":{\"frames\":[{\"name\":\"a\"},{\"name\":\"b\"}]},\"profiles\":[{" profile "}]}"
#define EVENT(type, frame, at) "\n{\"type\":\"" #type "\",\"frame\":" #frame ",\"at\":" #at "}"

static void
test_total_is_that_of_py_spy (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("speedscope/loom.py-spy.json");

  /* It reported 18 samples at 100 a second, of which one has no stack. */
  g_assert_cmpint (get_total (capture, "time"), ==, 180000000);
  assert_no_warnings (capture);
}

static void
test_units_are_converted_and_kept_apart (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("speedscope/evented.json");

  assert_records (capture, "thread,stack", "time",
                  "Audio;weave;dye 250500\n"
                  "Game;dye 1000000\n"
                  "Game;weave 1500000\n"
                  "Game;weave;dye 2500000\n");
  assert_records (capture, "thread,stack", "bytes", "Heap;weave 4096\n");
  assert_no_warnings (capture);
}

static void
test_plain_weights_keep_their_fractions (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      FILE_WITH ("\"unit\":\"none\",\"weights\":[0.1,0.2,1.25],\"samples\":[[0],[0],[]]"));
  const BallastMetric *metric = ballast_capture_get_metric (capture, 0);

  g_assert_cmpstr (ballast_format_exact (metric, metric->total).text, ==, "1.55");
}

static void
test_open_frames_count_to_the_end (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (FILE_WITH ("\"events\":[" EVENT (O, 0, 2) "],\"endValue\":9"));

  assert_records (capture, "stack", "samples", "a 7\n");
  assert_warns (capture, "never closed");
}

static void
test_faults_are_named (void)
{
  assert_refused (FILE_WITH ("\"events\":[" EVENT (O, 0, 2) "," EVENT (C, 0, 1) "]"),
                  "Line 3, column 29: expected an event that is no earlier");
  assert_refused (FILE_WITH ("\"events\":[" EVENT (O, 0, 2) "," EVENT (C, 1, 3) "]"),
                  "closes the innermost");
  assert_refused (FILE_WITH ("\"events\":[" EVENT (C, 0, 2) "]"), "closes the innermost");
  assert_refused (FILE_WITH ("\"samples\":[[0]],\"weights\":[]"), "as many weights");
  assert_refused (FILE_WITH ("\"samples\":[[2]],\"weights\":[1]"), "frame 2");
  assert_refused (FILE_WITH ("\"samples\":[[0]],\"weights\":[1e300]"), "");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/speedscope/total-is-that-of-py-spy", test_total_is_that_of_py_spy);
  g_test_add_func ("/speedscope/units-are-converted-and-kept-apart",
                   test_units_are_converted_and_kept_apart);
  g_test_add_func ("/speedscope/plain-weights-keep-their-fractions",
                   test_plain_weights_keep_their_fractions);
  g_test_add_func ("/speedscope/open-frames-count-to-the-end", test_open_frames_count_to_the_end);
  g_test_add_func ("/speedscope/faults-are-named", test_faults_are_named);
  return g_test_run ();
}
