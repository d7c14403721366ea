/* When each sample was taken, in each format that tells. */

#include "tests/support/ballast-test.h"
#include "tests/support/tracks.h"

#define MILLISECOND G_GINT64_CONSTANT (1000000)

#define SCRIPT(tid, time, event, name)                                                             \
  "kart 7/" tid " " time ":    1000000 " event ": \n\t4011a0 " name " (/kart)\n\n"
#define CLOCK(tid, time, name) SCRIPT (tid, time, "cpu-clock", name)
#define WEIGHED(time, weight, event, name)                                                         \
  "kart\t7/8 [000] " time ": " weight " " event ":\n\t4011a0 " name " (/kart)\n\n"
#define REPORTED(event, time, name)                                                                \
  "sample:\n  event_type: " event "\n  time: " time "\n  event_count: 10\n  thread_id: 7\n"        \
  "  thread_name: main\n  vaddr_in_file: 1\n  file: /a.so\n  symbol: " name "\n"
#define ROW(time, thread, state, name)                                                             \
  "<row><sample-time>" time "000000</sample-time><thread fmt=\"" thread "\"/>"                     \
  "<thread-state fmt=\"" state "\"/><weight>1000000</weight>"                                      \
  "<backtrace><frame name=\"" name "\"/></backtrace></row>"
#define XCTRACE(...)                                                                               \
  JOIN ("", "<trace-query-result><node>", __VA_ARGS__, "</node></trace-query-result>")
#define GECKO_THREAD(tid, samples)                                                                 \
  "{\"name\":\"Main\",\"tid\":" tid ",\"stringTable\":[\"draw\",\"__epoll_pwait\",\"rest\"],"      \
  "\"frameTable\":{\"schema\":{\"location\":0,\"category\":1},\"data\":[[0,0],[1],[2,1]]},"        \
  "\"stackTable\":{\"schema\":{\"prefix\":0,\"frame\":1},\"data\":[[null,0],[0,1],[0,2]]},"        \
  "\"samples\":{\"schema\":{\"stack\":0,\"time\":1},\"data\":[" samples "]}}"
#define GECKO(child_meta)                                                                          \
  JOIN ("",                                                                                        \
        "{\"meta\":{\"startTime\":5000,\"categories\":[{},{\"name\":\"Idle\"}]},\"threads\":[",    \
        GECKO_THREAD ("1", "[0,10],[1,11],[2,12],[0,13]"), "],\"processes\":[{\"meta\":{",         \
        child_meta, "},\"threads\":[", GECKO_THREAD ("2", "[0,1]"), "]}]}")
#define SPEEDSCOPE(...)                                                                            \
  JOIN ("", "{\"shared\":{\"frames\":[{\"name\":\"a\"},{\"name\":\"b\"},{\"name\":\"select\"}]},", \
        "\"profiles\":[", __VA_ARGS__, "]}")
#define SAMPLED(unit, weights)                                                                     \
  "{\"name\":\"t\",\"unit\":\"" unit "\",\"startValue\":1.002,"                                    \
  "\"samples\":[[0],[0,2],[0]],\"weights\":[" weights "]}"
#define AT(type, frame, time) "{\"type\":\"" type "\",\"frame\":" #frame ",\"at\":" #time "}"

static void
assert_times (const char *text, const char *expected)
{
  g_autoptr (BallastCapture) capture = import_text (text);

  assert_tracks (capture, MILLISECOND, expected);
}

static void
test_perf_script (void)
{
  /* As two texts that were joined the wrong way round. */
  const char *text = JOIN ("", CLOCK ("8", "5.010000", "draw"), CLOCK ("9", "5.011000", "load"),
                           SCRIPT ("8", "4.000000", "faults", "touch"),
                           CLOCK ("8", "5.000000", "steer"), CLOCK ("8", "5.001000", "draw"));
  g_autoptr (BallastCapture) clock = import_text (text);
  g_autoptr (BallastCapture) faults = import_text_choosing (text, "event", "faults");

  assert_tracks (clock, MILLISECOND,
                 "kart (8): 0+1 steer, 1+1 draw, 10+1 draw\nkart (9): 11+1 load\n");
  assert_range (clock, MILLISECOND, 11 * MILLISECOND, "samples", "kart;draw 2\n");
  assert_range (clock, 0, MILLISECOND, "events", "kart;steer 1000000\n");
  assert_tracks (faults, MILLISECOND, "kart (8): 0+1 touch\n");

  /* With --reltime. */
  assert_times (CLOCK ("8", "0.000000", "steer") CLOCK ("8", "0.001000", "draw"),
                "kart (8): 0+1 steer, 1+1 draw\n");
}

static void
test_any_order (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;

  for (guint i = 0; i < 101; i++)
    g_string_append_printf (text, CLOCK ("8", "5.%03u000", "f%u"), i * 9 % 101, i * 9 % 101);

  capture = import_text (text->str);
  assert_range (capture, 40 * MILLISECOND, 42 * MILLISECOND, "samples", "kart;f40 1\nkart;f41 1\n");
}

static void
test_false_times_are_not_kept (void)
{
  static const char off_cpu[] =
      CLOCK ("8", "5.000000", "draw") SCRIPT ("8", "18446744069.414584", "offcpu-time", "wait");
  g_autoptr (BallastCapture) sleeps = import_text_choosing (off_cpu, "event", "offcpu-time");
  g_autoptr (GString) gaps = g_string_new (NULL);

  assert_times (off_cpu, "kart (8): 0+1 draw\n");
  assert_tracks (sleeps, MILLISECOND, "");
  assert_times (CLOCK ("8", "5.000000", "draw") "kart 8 cpu-clock:\n\t4011a0 draw (/kart)\n\n", "");

  /* With --deltatime. */
  for (guint i = 0; i < 20; i++)
    g_string_append (gaps, CLOCK ("8", "0.001000", "draw") CLOCK ("8", "0.001001", "draw"));
  assert_times (gaps->str, "");
}

static void
test_weighed_sleeps (void)
{
  const char *switches =
      JOIN ("", "# trace_offcpu : true\n", WEIGHED ("1.000000", "1000000", "cpu-clock", "draw"),
            WEIGHED ("1.001000", "8000400", "sched:sched_switch", "wait"),
            WEIGHED ("1.009000", "3000000", "sched:sched_switch", "lock"),
            WEIGHED ("1.012000", "0", "sched:sched_switch", "lock"));
  g_autoptr (BallastCapture) clock = import_text (switches);
  g_autoptr (BallastCapture) sleeps =
      import_text_choosing (switches, "event", "sched:sched_switch");

  assert_tracks (clock, MILLISECOND, "kart (8): 0+1 draw\nkart (8) waiting: 1+8 wait, 9+3 lock\n");
  assert_range (clock, 0, 3 * MILLISECOND, "wall", "kart;draw 1000000\nkart;wait 2000000\n");
  assert_range (sleeps, MILLISECOND, 20 * MILLISECOND, "events", "kart;lock 2\n");
  assert_times (JOIN ("", WEIGHED ("1.000000", "1000000", "cpu-clock", "draw"),
                      WEIGHED ("1.001000", "8000000", "cpu-clock", "wait"),
                      WEIGHED ("1.009000", "1000000", "cpu-clock", "draw")),
                "kart (8): 0+1 draw, 9+1 draw\nkart (8) waiting: 1+8 wait\n");
}

static void
test_report_sample (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      JOIN ("", "meta_info:\n  trace_offcpu: true\n",
            "  event_type: cpu-clock\n  event_type: sched:sched_switch\n",
            REPORTED ("cpu-clock", "90", "work"), REPORTED ("sched:sched_switch", "100", "wait"),
            "context_switch:\n  switch_on: true\n  time: 400\n  thread_id: 7\n",
            REPORTED ("cpu-clock", "500", "work"),
            "lost_situation:\n  sample_count: 3\n  lost_count: 0\n"));

  assert_tracks (capture, 1, "main (7): 0+10 work, 410+10 work\nmain (7) waiting: 10+300 wait\n");
  assert_range (capture, 300, 500, "off_cpu", "main;wait 10\n");
}

static void
test_binary_recordings (void)
{
  g_autoptr (BallastCapture) data = import_fixture ("perf-data/kart.data");
  g_autoptr (BallastCapture) trace = import_fixture ("simpleperf-trace/kart.trace");

  assert_tracks (data, 1,
                 "Main (700): 0+100 Steer(float), 100+100 Steer(float), 200+100 kart.Hud.draw, "
                 "4300+100 schedule\n"
                 "Main (700) waiting: 250+4000 schedule\n"
                 "Main (701): 400+100 [linker]relocate\n"
                 "Job 0 (701): 500+100 libkart.so[+5900]\n"
                 "Job 0 (701) waiting: 470+30 schedule\n");
  assert_tracks (trace, 1,
                 "Job 0 (712): 0+375 Steer(float), 8000+375 libkart.so[+1a2b]\n"
                 "Job 0 (712) waiting: 1000+6000 futex_wait\n");
}

static void
test_xctrace (void)
{
  /* The second table is another run, whose clock starts over. */
  assert_times (XCTRACE (ROW ("50", "Main 0x1", "Running", "plant"),
                         ROW ("51", "Main 0x1", "Blocked", "rest"),
                         ROW ("52", "Load 0x2", "Running", "read"), "</node><node>",
                         ROW ("20", "Main 0x1", "Running", "prune")),
                "Main 0x1: 0+1 plant, 3+1 prune\nMain 0x1 waiting: 1+1 rest\nLoad 0x2: 2+1 read\n");
  assert_times (XCTRACE (ROW ("50", "Main 0x1", "Running", "plant"),
                         "<row><thread fmt=\"Main 0x1\"/><weight>1</weight></row>"),
                "");
}

static void
test_gecko (void)
{
  assert_times (GECKO ("\"startTime\":5020"),
                "Main (1): 0+1 draw, 3+1 draw\nMain (1) waiting: 1+1 __epoll_pwait, 2+1 rest\n"
                "Main (2): 11+1 draw\n");
  assert_times (GECKO (""), "");
}

static void
test_cpuprofile (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "{\"nodes\":[{\"id\":4,\"callFrame\":{\"functionName\":\"a\"}},"
      "{\"id\":2,\"callFrame\":{\"functionName\":\"(idle)\"}}],\"startTime\":5000,"
      "\"endTime\":25000,\"samples\":[4,4,2,4],\"timeDeltas\":[1000,5000,-3000,9000]}");

  assert_tracks (capture, MILLISECOND,
                 "JavaScript: 0+2 a, 5+6 a, 11+8 a\nJavaScript waiting: 2+3 (idle)\n");
  assert_range (capture, MILLISECOND, 6 * MILLISECOND, "time",
                "JavaScript;(idle) 3000000\nJavaScript;a 2000000\n");
  assert_range (capture, MILLISECOND, 6 * MILLISECOND, "samples",
                "JavaScript;(idle) 1\nJavaScript;a 1\n");
}

static void
test_speedscope (void)
{
  const char *events =
      JOIN (",", AT ("O", 0, 1000), AT ("O", 1, 1001), AT ("C", 1, 1003), AT ("O", 1, 1003),
            AT ("C", 1, 1004), AT ("C", 0, 1004), AT ("O", 2, 1009), AT ("C", 2, 1010));

  assert_times (SPEEDSCOPE (SAMPLED ("seconds", "0.001,0.004,0.002"), ",{\"events\":[", events,
                            "],\"name\":\"t\",\"unit\":\"milliseconds\"}"),
                "t (#1): 2+1 a, 7+2 a\nt (#1) waiting: 3+4 select\n"
                "t (#2): 0+1 a, 1+2 b, 3+0 a, 3+1 b, 9+1 select\n");
  assert_times (SPEEDSCOPE (SAMPLED ("bytes", "8,8,8")), "");
  assert_times (SPEEDSCOPE (SAMPLED ("seconds", "8,-1,8")), "");
}

static void
test_fractions_add_up (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (SPEEDSCOPE (SAMPLED ("nanoseconds", "1.4,1.4,1.4")));

  assert_tracks (capture, 1, "t (#1): 0+1 a, 2+2 a\nt (#1) waiting: 1+1 select\n");
}

static void
test_excerpt_of_threads (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("chrome-trace/kart.json");
  g_autoptr (BallastCapture) named = ballast_capture_dup_excerpt (
      capture, &(BallastExcerpt){ .threads = (char *[]){ (char *) "Worker", NULL } });
  g_autoptr (BallastCapture) outside = ballast_capture_dup_excerpt (
      capture,
      &(BallastExcerpt){ TRUE, { 5000, 21000 }, TRUE, (char *[]){ (char *) "Worker (8)", NULL } });

  assert_records (named, "tid", "time", "Worker (8) 20000\nWorker (9) 1500\n");
  assert_records (outside, "tid", "time", "Worker (8) 4000\n");
  g_assert_cmpint (ballast_capture_get_origin (outside)->duration, ==, 7000);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tracks/perf-script", test_perf_script);
  g_test_add_func ("/tracks/any-order", test_any_order);
  g_test_add_func ("/tracks/false-times", test_false_times_are_not_kept);
  g_test_add_func ("/tracks/weighed-sleeps", test_weighed_sleeps);
  g_test_add_func ("/tracks/report-sample", test_report_sample);
  g_test_add_func ("/tracks/xctrace", test_xctrace);
  g_test_add_func ("/tracks/gecko", test_gecko);
  g_test_add_func ("/tracks/cpuprofile", test_cpuprofile);
  g_test_add_func ("/tracks/speedscope", test_speedscope);
  g_test_add_func ("/tracks/fractions", test_fractions_add_up);
  g_test_add_func ("/tracks/threads", test_excerpt_of_threads);
  g_test_add_func ("/tracks/binary", test_binary_recordings);
  return g_test_run ();
}
