#include "tests/support/ballast-test.h"
#include "tests/support/tracks.h"

#define MICROSECOND G_GINT64_CONSTANT (1000)
#define EVENT(phase, name, time, more)                                                             \
  "{\"ph\":\"" phase "\",\"name\":\"" name "\",\"pid\":1,\"tid\":2,\"ts\":" #time more "}"
#define X(name, time, length) EVENT ("X", name, time, ",\"dur\":" #length)
#define B(name, time) EVENT ("B", name, time, "")
#define E(time) EVENT ("E", "", time, "")
#define LIST(...) JOIN ("", "[", JOIN (",", __VA_ARGS__), "]")

/* @warning may be NULL. */
static void
assert_slices (const char *text, const char *expected, const char *warning)
{
  g_autoptr (BallastCapture) capture = import_text (text);

  assert_tracks (capture, MICROSECOND, expected);
  if (warning != NULL)
    assert_warns (capture, warning);
  else
    assert_no_warnings (capture);
}

static void
test_threads (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("chrome-trace/kart.json");

  assert_no_warnings (capture);
  assert_records (capture, "process,tid,stack", "time",
                  "kart (7);Main (7);Frame 4000\n"
                  "kart (7);Main (7);Frame;Draw 9000\n"
                  "kart (7);Main (7);Frame;Steer 3000\n"
                  "kart (7);Worker (8);Decode 20000\n"
                  "kart (7);Worker (9);Decode 1500\n");
  assert_range (capture, 2 * MICROSECOND, 12 * MICROSECOND, "time",
                "Main;Frame 2000\nMain;Frame;Draw 6000\nMain;Frame;Steer 2000\n"
                "Worker;Decode 9000\n");
  g_assert_cmpint (ballast_capture_get_origin (capture)->duration, ==, 23 * MICROSECOND);
  g_assert_cmpint (ballast_capture_get_origin (capture)->pid, ==, 7);
}

static void
test_namesakes_in_two_processes (void)
{
  assert_slices (
      "[{\"ph\":\"X\",\"name\":\"a\",\"pid\":\"game\",\"tid\":\"io\",\"ts\":0,\"dur\":2},"
      "{\"ph\":\"X\",\"name\":\"b\",\"pid\":\"gpu\",\"tid\":\"io\",\"ts\":1,\"dur\":2}]",
      "tid io: 0+2 a\ntid io #2: 1+2 b\n", NULL);
}

static void
test_tools (void)
{
  g_autoptr (BallastCapture) clang = import_fixture ("chrome-trace/lap.clang.json");
  g_autoptr (BallastCapture) node = import_fixture ("chrome-trace/stat.node.json");

  /* The length of ExecuteCompiler, which the threads of totals would repeat. */
  assert_no_warnings (clang);
  assert_records (clang, "thread", "time", "clang 10731000\n");
  assert_no_warnings (node);
  assert_records (node, "thread,stack", "time",
                  "JavaScriptMainThread;fs.sync.access 18000\n"
                  "JavaScriptMainThread;fs.sync.stat 11000\n");
}

static void
test_order (void)
{
  assert_slices (LIST (E (9), B ("b", 2), B ("a", 0), E (5)), "tid 2: 0+2 a, 2+3 b, 5+4 a\n", NULL);

  /* Which of two with the same times calls the other goes by how the rest are written. */
  assert_slices (LIST (X ("a", 0, 9), X ("b", 1, 3), X ("c", 1, 3)), "tid 2: 0+1 a, 1+3 c, 4+5 a\n",
                 NULL);
  assert_slices (LIST (X ("c", 1, 3), X ("b", 1, 3), X ("a", 0, 9)), "tid 2: 0+1 a, 1+3 c, 4+5 a\n",
                 NULL);
}

static void
test_touching_calls_stay_two (void)
{
  assert_slices (LIST (X ("a", 0, 6), X ("b", 0, 2), X ("b", 2, 2), X ("c", 4, 2)),
                 "tid 2: 0+2 b, 2+0 a, 2+2 b, 4+2 c\n", NULL);
  assert_slices (LIST (X ("a", 0, 2), X ("b", 1, 1), X ("a", 2, 2), X ("a", 5, 1)),
                 "tid 2: 0+1 a, 1+1 b, 2+0 , 2+2 a, 5+1 a\n", NULL);
}

static void
test_overlaps (void)
{
  assert_slices (LIST (X ("a", 0, 100), X ("b", 20, 90)), "tid 2: 0+20 a, 20+80 b\n",
                 "shortened to fit: 1");
  assert_slices (LIST (X ("a", 0, 100), X ("b", 90, 50)), "tid 2: 0+90 a, 90+50 b\n",
                 "shortened to fit: 1");
  assert_slices (LIST (X ("a", 0, 100), X ("b", 99, 50)), "tid 2: 0+99 a, 99+50 b\n", NULL);
}

static void
test_halves (void)
{
  assert_slices (LIST (B ("a", 0), X ("b", 2, 3)), "tid 2: 0+2 a, 2+3 b\n", "never end");
  assert_slices (LIST (EVENT ("X", "a", 0, ""), X ("b", 2, 3)), "tid 2: 0+2 a, 2+3 b\n",
                 "never end");
  assert_slices (LIST (E (1), X ("b", 2, 3), X ("c", null, 3)), "tid 2: 0+3 b\n", "skipped: 2");
}

static void
test_open_ends (void)
{
  assert_slices ("[\n" X ("a", 0, 2) ",\n", "tid 2: 0+2 a\n", NULL);
  assert_slices ("[" X ("a", 0, 2), "tid 2: 0+2 a\n", NULL);
  assert_slices ("[" X ("a", 0, 2) ",\n]\n", "tid 2: 0+2 a\n", NULL);
  assert_slices ("[" X ("a", 0, 2) ",{\"ph\":\"X\",\"ts\":3,\"dur\":4,\"na", "tid 2: 0+2 a\n",
                 "cut off");
  assert_slices ("{\"traceEvents\":[" X ("a", 0, 2) ",", "tid 2: 0+2 a\n", "cut off");
  assert_slices ("{\"traceEvents\":[" X ("a", 0, 2) ",\n],\"otherData\":{}}", "tid 2: 0+2 a\n",
                 "skipped");
  assert_refused ("[" X ("a", 0, 2) ",," X ("a", 3, 2) "]", "valid JSON");
}

static void
test_devtools_samples_are_left_out (void)
{
  static const char chunk[] =
      "{\"ph\":\"P\",\"name\":\"ProfileChunk\",\"pid\":1,\"tid\":2,\"ts\":1,\"args\":"
      "{\"data\":{\"cpuProfile\":{\"nodes\":[{\"id\":1,\"callFrame\":{}}],\"samples\":[1]}}}}";

  assert_slices (JOIN ("", "{\"metadata\":{\"source\":\"DevTools\"},\"traceEvents\":",
                       LIST (X ("RunTask", 0, 2), chunk), "}"),
                 "tid 2: 0+2 RunTask\n", "JavaScript samples");
  assert_refused (LIST (EVENT ("i", "Lap", 1, "")), "no events with a duration");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chrome-trace/threads", test_threads);
  g_test_add_func ("/chrome-trace/namesakes", test_namesakes_in_two_processes);
  g_test_add_func ("/chrome-trace/tools", test_tools);
  g_test_add_func ("/chrome-trace/order", test_order);
  g_test_add_func ("/chrome-trace/touching", test_touching_calls_stay_two);
  g_test_add_func ("/chrome-trace/overlaps", test_overlaps);
  g_test_add_func ("/chrome-trace/halves", test_halves);
  g_test_add_func ("/chrome-trace/open-ends", test_open_ends);
  g_test_add_func ("/chrome-trace/devtools", test_devtools_samples_are_left_out);
  return g_test_run ();
}
