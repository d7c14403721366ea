/* One recording, written in the layouts of report-sample and of report_sample.py. */

#include "tests/support/ballast-test.h"

#define SAMPLE(event, time, symbol)                                                                \
  "sample:\n  event_type: " event "\n  time: " time "\n  event_count: 10\n  thread_id: 7\n"        \
  "  thread_name: main\n  vaddr_in_file: 1\n  file: /a.so\n  symbol: " symbol "\n"
#define END(n, lost) "lost_situation:\n  sample_count: " n "\n  lost_count: " lost "\n"

static void
test_stacks (gconstpointer path)
{
  g_autoptr (BallastCapture) capture = import_fixture (path);

  assert_no_warnings (capture);
  assert_records (
      capture, "thread,stack", "events",
      "Job Worker: 0;__start_thread;libkart.so[+2000];math::Dot(float const*, int) 250000\n"
      "example.kart;Load(char const*);libkart.so[+2004] 750000\n");
  g_assert_cmpint (get_total (capture, "samples"), ==, 2);
  g_assert_cmpstr (get_fact (capture, "broken_stacks"), ==, "75.0% of events");
  g_assert_cmpstr (get_fact (capture, "unsymbolised"), ==, "75.0% of events");
}

static void
test_off_cpu (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "meta_info:\n  trace_offcpu: true\n  event_type: cpu-clock\n  event_type: "
      "sched:sched_switch\n" SAMPLE ("sched:sched_switch", "100",
                                     "wait") "context_switch:\n  switch_on: true\n  time: 400\n  "
                                             "thread_id: 7\n" SAMPLE ("cpu-clock", "500", "work")
                                                 END ("2", "0"));

  assert_no_warnings (capture);
  assert_records (capture, "stack", "events", "work 10\n");
  assert_records (capture, "stack", "off_cpu", "wait 300\n");
}

static void
test_missing_samples (void)
{
  g_autoptr (BallastCapture) cut = import_text (SAMPLE ("e", "1", "a") SAMPLE ("e", "2", "b"));
  g_autoptr (BallastCapture) edited = import_text (SAMPLE ("e", "1", "a") END ("3", "0"));
  g_autoptr (BallastCapture) lossy = import_text (SAMPLE ("e", "1", "a") END ("1", "9"));

  assert_warns (cut, "truncated");
  assert_records (cut, "stack", "events", "a 10\n");
  assert_warns (edited, "states 3");
  assert_warns (lossy, "lost");
  assert_refused ("magic: SIMPLEPERF\nversion: 1\n", "Open the trace itself");
}

static void
test_old_layouts (void)
{
  g_autoptr (BallastCapture) text = import_text (
      "sample:\n  time: 1\n  thread_id: 7\n  vaddr_in_file: 1\n  file: /a.so\n  symbol: a\n" END (
          "1", "0"));
  g_autoptr (BallastCapture) script = import_text ("main\t7 [000] 5.123:\t\t20 cpu-cycles:\n"
                                                   "ffffffc000984270\tread ([kernel.kallsyms])\n"
                                                   "      7a00001a2b\tLoad(int) (/a.so)\n"
                                                   "\ttracing data:\n\t\tfd : 3\n\n");

  assert_records (text, "stack", "events", "a 1\n");
  assert_no_warnings (script);
  assert_records (script, "thread,stack", "events", "main;Load(int);read 20\n");
}

#define SCRIPT(event, weight, symbol)                                                              \
  "main\t7/7 [001] 5.000100: " weight " " event ":\n\t 7a00001a2b " symbol " (/a.so)\n\n"
#define WORK SCRIPT ("cpu-clock:u", "250000", "work")

static void
test_script_sleep_is_not_cpu_time (void)
{
  /* clang-format off */
  static const char *const texts[] = {
    SCRIPT ("cpu-clock:u", "9000000", "wait") WORK WORK SCRIPT ("cpu-clock:u", "1200", "wait"),
    SCRIPT ("sched:sched_switch", "9000000", "wait") WORK WORK
    SCRIPT ("sched:sched_switch", "1200", "wait"),
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (BallastCapture) capture = import_text (texts[i]);

      assert_records (capture, "stack", "events", "work 500000\n");
      assert_records (capture, "stack", "samples", "work 2\n");
      assert_records (capture, "stack", "off_cpu", "wait 9001200\n");
      g_assert_cmpint (ballast_capture_get_origin (capture)->interval, ==, 250000);
    }
}

static void
test_script_that_cannot_be_parted_is_wall_time (void)
{
  /* clang-format off */
  static const char *const texts[] = {
    WORK WORK SCRIPT ("cpu-clock:u", "250052", "work") SCRIPT ("cpu-clock:u", "249948", "work")
    SCRIPT ("cpu-clock:u", "9000000", "wait"),
    "# trace_offcpu : true\n" SCRIPT ("cpu-cycles", "10000000", "wait"),
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (BallastCapture) capture = import_text (texts[i]);

      g_assert_cmpstr (ballast_capture_get_metric (capture, 0)->label, ==, "Wall time");
      g_assert_cmpint (get_total (capture, "events"), ==, 10000000);
      assert_warns (capture, "cannot be told apart");
    }
}

static void
test_only_a_notable_loss_is_a_cut (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (BallastCapture) much = import_text (SAMPLE ("e", "1", "a") END ("1", "1"));
  g_autoptr (BallastCapture) little = NULL;

  for (guint i = 0; i < 200; i++)
    g_string_append (text, SAMPLE ("e", "1", "a"));
  little = import_text (g_string_append (text, END ("200", "1"))->str);

  g_assert_nonnull (ballast_capture_get_cut_off_warning (much));
  g_assert_null (ballast_capture_get_cut_off_warning (little));
  assert_warns (little, "lost");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/samples/text", "simpleperf-report-sample/callchain.txt", test_stacks);
  g_test_add_data_func ("/samples/script", "perf-script/report-sample-py.txt", test_stacks);
  g_test_add_func ("/samples/off-cpu", test_off_cpu);
  g_test_add_func ("/samples/missing", test_missing_samples);
  g_test_add_func ("/samples/old-layouts", test_old_layouts);
  g_test_add_func ("/samples/script-sleep", test_script_sleep_is_not_cpu_time);
  g_test_add_func ("/samples/script-wall", test_script_that_cannot_be_parted_is_wall_time);
  g_test_add_func ("/samples/loss", test_only_a_notable_loss_is_a_cut);
  return g_test_run ();
}
