/* How long a recording lasted and how often it was sampled, in each format that tells. */

#include "tests/support/ballast-test.h"

#define MILLISECOND G_GINT64_CONSTANT (1000000)
#define SCRIPT_SAMPLE(ids, time)                                                                   \
  "kart " ids " " time ":    1000000 cpu-clock: 4011a0 draw (/kart)\n"
#define TWO_SAMPLES SCRIPT_SAMPLE ("7/8", "5.300000") SCRIPT_SAMPLE ("7/9", "5.000000")
#define ASKED_FOR(seconds) "# cmdline : simpleperf record --duration " seconds " -p 7\n"
#define SPEEDSCOPE(exporter, unit)                                                                 \
  "{\"exporter\":\"" exporter "\",\"shared\":{\"frames\":[{\"name\":\"a\"}]},\"profiles\":["       \
  "{\"unit\":\"" unit "\",\"startValue\":10,\"endValue\":60,\"samples\":[[0],[0],[0]],"            \
  "\"weights\":[2,30,2]}]}"

static void
assert_origin (const char *text, gint64 duration, gint64 interval, gint64 pid)
{
  g_autoptr (BallastCapture) capture = import_text (text);
  const BallastOrigin *origin = ballast_capture_get_origin (capture);

  g_assert_cmpint (origin->duration, ==, duration);
  g_assert_cmpint (origin->interval, ==, interval);
  g_assert_cmpint (origin->pid, ==, pid);
}

static void
test_perf_script (void)
{
  assert_origin (TWO_SAMPLES, 600 * MILLISECOND, MILLISECOND, 7);
  assert_origin (SCRIPT_SAMPLE ("7/8", "5.000000000") SCRIPT_SAMPLE ("9/9", "5.000000500"), 1000,
                 MILLISECOND, BALLAST_UNKNOWN);
  assert_origin ("kart 7 cycles:\n\t  4028c5 draw (/kart)\n\n", BALLAST_UNKNOWN, BALLAST_UNKNOWN,
                 BALLAST_UNKNOWN);
}

static void
test_idle_ends_count_unless_stopped_early (void)
{
  assert_origin (ASKED_FOR ("1") TWO_SAMPLES, 1000 * MILLISECOND, MILLISECOND, 7);
  assert_origin (ASKED_FOR ("3600") TWO_SAMPLES, 600 * MILLISECOND, MILLISECOND, 7);
  assert_origin (ASKED_FOR ("1") SCRIPT_SAMPLE ("7/8", "5.000000")
                     SCRIPT_SAMPLE ("7/8", "5.750000"),
                 1500 * MILLISECOND, MILLISECOND, 7);
}

static void
test_reports (void)
{
  assert_origin ("Cmdline: simpleperf record --duration 2.5 -p 7\n"
                 "Event: cpu-clock (type 1, config 0)\nSamples: 4\nEvent count: 1000000\n\n"
                 "Overhead  Symbol\n100.00%   draw\n",
                 2500 * MILLISECOND, MILLISECOND / 4, BALLAST_UNKNOWN);
  assert_origin ("# sample duration :   1200.500 ms\n"
                 "# Samples: 2  of event 'task-clock'\n# Event count (approx.): 2000000\n"
                 "# Overhead  Symbol\n# ........  ......\n   100.00%  [.] draw\n",
                 1200500000, MILLISECOND, BALLAST_UNKNOWN);
}

static void
test_json (void)
{
  assert_origin ("{\"nodes\":[{\"id\":1,\"callFrame\":{\"functionName\":\"a\"}}],"
                 "\"startTime\":5000,\"endTime\":25000,\"samples\":[1,1,1,1],"
                 "\"timeDeltas\":[10,1000,9000,1000]}",
                 20 * MILLISECOND, MILLISECOND, BALLAST_UNKNOWN);
  assert_origin ("{\"meta\":{\"interval\":1},\"threads\":[{\"pid\":7,\"samples\":{\"data\":"
                 "[[null,3],[null,3.25],[null,3.5],[null,12.75]],"
                 "\"schema\":{\"stack\":0,\"time\":1}}}]}",
                 10 * MILLISECOND, MILLISECOND / 4, 7);
  assert_origin (SPEEDSCOPE ("other", "milliseconds"), 50 * MILLISECOND, 2 * MILLISECOND,
                 BALLAST_UNKNOWN);
  assert_origin (SPEEDSCOPE ("py-spy@0.4.0", "milliseconds"), BALLAST_UNKNOWN, 2 * MILLISECOND,
                 BALLAST_UNKNOWN);
  assert_origin (SPEEDSCOPE ("other", "bytes"), BALLAST_UNKNOWN, BALLAST_UNKNOWN, BALLAST_UNKNOWN);
}

static void
test_perf_data (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("perf-data/kart.data");
  const BallastOrigin *origin = ballast_capture_get_origin (capture);

  /* Nine samples and a waking, from 1000 to 5300. */
  g_assert_cmpint (origin->duration, ==, 4300 + 4300 / 9);
  g_assert_cmpint (origin->interval, ==, 100);
  g_assert_cmpint (origin->pid, ==, 700);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/recording-times/perf-script", test_perf_script);
  g_test_add_func ("/recording-times/asked-for", test_idle_ends_count_unless_stopped_early);
  g_test_add_func ("/recording-times/reports", test_reports);
  g_test_add_func ("/recording-times/json", test_json);
  g_test_add_func ("/recording-times/perf-data", test_perf_data);
  return g_test_run ();
}
