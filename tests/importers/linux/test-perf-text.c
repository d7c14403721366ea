/* The fixtures are perf 6.1's output for a small program of ours, with its folder renamed, except
 * for report-sample-py.txt, which is written to a description. All but that and two-events.txt
 * are one recording: 46 samples of 2 ms.
 */

#include <math.h>

#include "tests/support/ballast-test.h"

#define TICK "kart;__libc_start_call_main;main;tick;"
#define HEADING "# Samples: 12K of event 'cycles'\n# Event count (approx.): 10000\n"

/* As "perf report -g folded" counts them. */
static const struct
{
  const char *stack;
  int n_samples;
} truth[] = {
  { "Track Loader 2;start_thread;load;decode", 5 },
  { "Track Loader 2;start_thread;load;decode;dot", 5 },
  { TICK "draw", 5 },
  { TICK "draw;dot", 6 },
  { TICK "physics", 4 },
  { TICK "physics;dot", 7 },
  { TICK "physics;solve", 2 },
  { TICK "physics;solve;solve", 2 },
  { TICK "physics;solve;solve;solve", 3 },
  { TICK "physics;solve;solve;solve;solve", 1 },
  { TICK "physics;solve;solve;solve;solve;dot", 6 },
};

/* In samples, to within what two decimals allow. */
static double
weigh_stack (const char *records, const char *stack)
{
  g_autofree char *lines = g_strconcat ("\n", records, NULL);
  g_autofree char *start = g_strconcat ("\n", stack, " ", NULL);
  const char *found = strstr (lines, start);

  return found != NULL ? round (g_ascii_strtod (found + strlen (start), NULL) / 2e5) / 10 : 0;
}

static void
test_stacks (gconstpointer path)
{
  g_autoptr (BallastCapture) capture = import_fixture (path);
  g_autofree char *records = dump_records (capture, "thread,stack", "events");

  for (guint i = 0; i < G_N_ELEMENTS (truth); i++)
    g_assert_cmpfloat (weigh_stack (records, truth[i].stack), ==, truth[i].n_samples);
  g_assert_cmpint (get_total (capture, "events"), ==, 92000000);
  g_assert_cmpint (get_total (capture, "samples"), ==, 46);

  if (g_str_has_suffix (path, "fractal.txt") || g_str_has_suffix (path, "children-callee.txt"))
    assert_warns (capture, "approximate");
  else
    assert_no_warnings (capture);
}

static void
test_pruned (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("perf-report/pruned.txt");
  g_autofree char *records = dump_records (capture, "thread,stack", "events");

  assert_warns (capture, "lack some callers");
  g_assert_cmpfloat (weigh_stack (records, TICK "physics;dot"), ==, 7);
  g_assert_cmpfloat (weigh_stack (records, "kart;(unknown callers);physics"), ==, 4);
}

static void
test_sort_keys (void)
{
  g_autoptr (BallastCapture) symbols = import_fixture ("perf-report/by-symbol.txt");
  g_autoptr (BallastCapture) libraries = import_fixture ("perf-report/libraries.txt");
  g_autofree char *records = dump_records (symbols, "stack", "events");

  for (guint i = 0; i < G_N_ELEMENTS (truth); i++)
    g_assert_cmpfloat (weigh_stack (records, strchr (truth[i].stack, ';') + 1), ==,
                       truth[i].n_samples);
  assert_records (libraries, "thread,library", "events",
                  "Track Loader 2;kart 20000800\nkart;kart 71999200\n");
}

static void
test_events_stay_apart (gconstpointer format)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "fixtures", format, "two-events.txt", NULL);
  g_autofree char *text = NULL;
  g_autoptr (BallastCapture) clock = NULL;
  g_autoptr (BallastCapture) faults = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  clock = import_text_choosing (text, "event", "cpu-clock:u");
  faults = import_text_choosing (text, "event", "page-faults:u");
  g_assert_cmpint (get_total (clock, "events"), ==, 95000000);
  g_assert_cmpint (get_total (clock, "samples"), ==, 19);
  g_assert_cmpint (get_total (faults, "events"), ==, 107);
}

static void
test_odd_reports (void)
{
  g_autoptr (BallastCapture) folded =
      import_text (HEADING "# Overhead  Symbol\n# ........  ......\n"
                           "   100.00%  [k] read\n100.00% main;read\n");

  assert_warns (folded, "call graphs were left out");
  assert_records (folded, "stack", "events", "read 10000\n");
  g_assert_cmpuint (ballast_capture_find_metric (folded, "samples"), ==, BALLAST_NONE);
  assert_refused (HEADING "#         Overhead  Symbol\n# ................  ......\n"
                          "   100.00%  50.00%  [k] read\n",
                  "--no-group");
  assert_refused (HEADING "# Overhead  Command / Symbol\n# ........  ................\n",
                  "--hierarchy");
  assert_refused (HEADING "# Overhead,Symbol\n 100.00%,[k] read\n", "--field-separator");
}

static void
test_debug_name_is_no_gap (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (HEADING "# Children      Self  Command  Symbol\n"
                           "# ........  ........  .......  ......\n"
                           "    60.00%    60.00%  kart     [.] malloc\n"
                           "            |\n"
                           "            |--40.00%--main\n"
                           "            |          __GI___libc_malloc (inlined)\n"
                           "            |\n"
                           "             --20.00%--load\n"
                           "                       __GI___libc_malloc (inlined)\n"
                           "    40.00%    40.00%  kart     [.] draw\n"
                           "            |\n"
                           "            ---main\n"
                           "               draw\n");

  assert_no_warnings (capture);
  assert_records (capture, "stack", "events",
                  "load;__GI___libc_malloc;malloc 2000\nmain;__GI___libc_malloc;malloc 4000\n"
                  "main;draw 4000\n");
}

static void
test_odd_frames (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("$ perf script -F +srcline\n"
                   "Pool [2] 3 41/42 [002] 10.000100: 5 cpu/event=0x3c,any=1/u: \n"
                   "\t 1a2b (anonymous namespace)::Hud::operator()+0x4 (inlined)\n"
                   "  hud.cc:12\n"
                   "\t 1a2b _ZN4Kart4tickEv+0x42 (/opt/kart (x86)/kart (deleted))\n"
                   "\t 7f00 [unknown] (/usr/lib/libgl.so)\n"
                   "\t 0 [unknown] ([unknown])\n\n"
                   "cc1 43 [000] 10.000200: PERF_RECORD_EXIT(43:43):(1:1)\n"
                   "cc1 43 [000] 10.000300: 7 cpu/event=0x3c,any=1/u: \n\n");

  assert_no_warnings (capture);
  assert_records (
      capture, "thread,stack", "events",
      "Pool [2] 3;[unknown];[libgl.so];Kart::tick();(anonymous namespace)::Hud::operator() 5\n"
      "cc1 7\n");
}

static void
test_damaged_header (void)
{
  g_autoptr (BallastCapture) capture = import_text ("kart 1 1.0: cycles:\n\t 1a2b main (/kart)\n\n"
                                                    "kart 1 1.?\n\t 1a2b draw (/kart)\n\n");

  assert_warns (capture, "header or a frame");
  assert_records (capture, "stack", "events", "main 1\n");
}

static void
test_cut_in_a_header (void)
{
  static const char text[] = "kart 1 1.0: 250 cycles:u: 401a2b main (/kart)\n"
                             "kart 1 1.1: 250 cycles:u: 401a2b draw (/kart)";
  g_autoptr (BallastCapture) whole = import_text (text);

  assert_no_warnings (whole);
  assert_records (whole, "stack", "events", "draw 250\nmain 250\n");
  for (gsize length = strstr (text, "1.1:") - text + 4; length < strlen (text); length++)
    {
      g_autofree char *start = g_strndup (text, length);
      g_autoptr (BallastCapture) cut = import_text (start);

      assert_warns (cut, "truncated");
      assert_records (cut, "stack", "events", "main 250\n");
    }
}

/* Too many for the importer to remember them all. */
static void
test_many_addresses (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *module = g_strnfill (1000, 'm');
  g_autoptr (BallastCapture) capture = NULL;

  for (guint i = 0; i < 10000; i++)
    g_string_append_printf (text, "kart 1 1.0: cycles:\n\t %x %s (/%s)\n\t 10 main (/kart)\n\n",
                            i + 256, i % 4 == 0 ? "dot" : "draw", module);

  capture = import_text (text->str);
  assert_records (capture, "stack", "events", "main;dot 2500\nmain;draw 7500\n");
}

static void
test_no_times (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("Loader 2  4102 cycles: \n\t  4028c5 draw (/kart)\n\t  401c00 main (/kart)\n\n"
                   "kart  4100     250000 cycles:\n4028c5 draw (/kart)\n\n"
                   "kart  4100/4100  [001]         30 cycles:\n\t  401c00 main (/kart)\n\n");

  assert_records (capture, "thread,stack", "events",
                  "Loader 2;main;draw 1\nkart;draw 250000\nkart;main 30\n");
  assert_no_warnings (capture);
  assert_refused ("Thread 0 Crashed:\n0   Kart   0x104000100 main + 24 (main.m:5)\n",
                  "expected the start");
}

static void
test_logs_are_refused (void)
{
  assert_refused ("worker 12 1.50: 3 errors: disk is full (again)\nworker 12 1.60: done\n",
                  "expected the start");
  assert_refused ("bash-12 [001] 123.456: sched_wakeup: comm=a (b)\n", "expected the start");
}

#define ON_CORE(event, period, symbol)                                                             \
  "kart 1 1.0: " period " " event ": 401a2b " symbol " (/kart)\n"

static void
test_kinds_of_core_are_one_event (void)
{
  static const char intel[] =
      ON_CORE ("cpu_atom/cycles/P", "3", "load") ON_CORE ("cpu_core/cycles/P", "80", "draw")
          ON_CORE ("cpu_core/instructions/P", "500", "draw");
  g_autoptr (BallastCapture) whole = import_text (intel);
  g_autoptr (BallastCapture) part = import_text_choosing (intel, "event", "cpu_atom/cycles/P");
  g_autoptr (BallastCapture) arm =
      import_text (ON_CORE ("armv8_cortex_a55/cycles:P/", "3", "load")
                       ON_CORE ("armv8_cortex_a76/cycles:P/", "80", "draw"));

  assert_records (whole, "stack", "events", "draw 80\nload 3\n");
  assert_records (arm, "stack", "events", "draw 80\nload 3\n");
  assert_records (part, "stack", "events", "load 3\n");
  g_assert_cmpstr (get_fact (whole, "event"), ==, "cycles:P");
  g_assert_cmpstr (get_fact (arm, "event"), ==, "cycles:P");
}

static void
test_tables_of_kinds_of_core_are_added (void)
{
  static const char text[] =
      "# Samples: 2  of event 'cpu_atom/cycles/P'\n# Event count (approx.): 100\n"
      "# Children      Self  Command  Symbol\n"
      "# ........  ........  .......  ......\n"
      "   100.00%   100.00%  kart     [.] draw\n"
      "            |\n"
      "            ---main\n"
      "               draw\n\n"
      "# Samples: 40  of event 'cpu_core/cycles/P'\n# Event count (approx.): 10000\n"
      "# Children      Self  Command    Symbol\n"
      "# ........  ........  .........  ......\n"
      "   100.00%   100.00%  kart       [.] draw\n"
      "            |\n"
      "            |--75.00%--main\n"
      "            |          draw\n"
      "            |\n"
      "             --25.00%--load\n"
      "                       draw\n";
  g_autoptr (BallastCapture) whole = import_text (text);
  g_autoptr (BallastCapture) part = import_text_choosing (text, "event", "cpu_core/cycles/P");

  assert_no_warnings (whole);
  assert_records (whole, "thread,stack", "events", "kart;load;draw 2500\nkart;main;draw 7600\n");
  g_assert_cmpint (get_total (whole, "samples"), ==, 42);
  g_assert_cmpint (get_total (part, "events"), ==, 10000);
}

#define WHOLE_SAMPLE "kart 1 1.0: cycles:\n\t 1a2b draw (/kart)\n\t 1c00 main (/kart)\n\n"

static void
test_cut_between_lines (void)
{
  g_autoptr (BallastCapture) whole = import_text (WHOLE_SAMPLE WHOLE_SAMPLE "# done\n");
  g_autoptr (BallastCapture) in_stack =
      import_text (WHOLE_SAMPLE "kart 1 1.0: cycles:\n\t 1a2b draw (/kart)\n");
  g_autoptr (BallastCapture) at_header = import_text (WHOLE_SAMPLE "kart 1 1.0: cycles:\n");

  assert_no_warnings (whole);
  g_assert_nonnull (ballast_capture_get_cut_off_warning (in_stack));
  g_assert_nonnull (ballast_capture_get_cut_off_warning (at_header));
}

int
main (int argc, char *argv[])
{
  static const char *const whole[] = {
    "/perf-script/kart.txt",
    "/perf-report/children.txt",
    "/perf-report/exact.txt",
    "/perf-report/self-callee.txt",
    "/perf-report/self-caller.txt",
    "/perf-report/fractal.txt",
    "/perf-report/children-callee.txt",
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (whole); i++)
    g_test_add_data_func (whole[i], whole[i] + 1, test_stacks);
  g_test_add_data_func ("/perf-script/events", "perf-script", test_events_stay_apart);
  g_test_add_data_func ("/perf-report/events", "perf-report", test_events_stay_apart);
  g_test_add_func ("/perf-report/pruned", test_pruned);
  g_test_add_func ("/perf-report/sort-keys", test_sort_keys);
  g_test_add_func ("/perf-report/odd", test_odd_reports);
  g_test_add_func ("/perf-report/debug-names", test_debug_name_is_no_gap);
  g_test_add_func ("/perf-script/odd-frames", test_odd_frames);
  g_test_add_func ("/perf-script/damaged-header", test_damaged_header);
  g_test_add_func ("/perf-script/cut", test_cut_in_a_header);
  g_test_add_func ("/perf-script/many-addresses", test_many_addresses);
  g_test_add_func ("/perf-script/no-times", test_no_times);
  g_test_add_func ("/perf-script/logs", test_logs_are_refused);
  g_test_add_func ("/perf-script/kinds-of-core", test_kinds_of_core_are_one_event);
  g_test_add_func ("/perf-report/kinds-of-core", test_tables_of_kinds_of_core_are_added);
  g_test_add_func ("/perf-script/cut-between-lines", test_cut_between_lines);
  return g_test_run ();
}
