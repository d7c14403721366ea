/* Most fixtures are one recording of 20 samples of 250,000 ns, reported in different ways. */

#include "tests/support/ballast-test.h"

#define HEADING "Event: cpu-cycles (type 0, config 0)\nSamples: 10\nEvent count: 1000\n\n"

static const char true_stacks[] =
    "Audio mixer;Mix();memcpy 250000\n"
    "Audio mixer;__start_thread;Mix() 750000\n"
    "example.kart;__libc_init;main;Draw();Solve(Body*, int) 500000\n"
    "example.kart;__libc_init;main;Draw();gpuSubmit;libgpu.so[+4a10] 250000\n"
    "example.kart;__libc_init;main;Draw();gpuSubmit;memcpy 500000\n"
    "example.kart;__libc_init;main;Update() 500000\n"
    "example.kart;__libc_init;main;Update();Solve(Body*, int) 1000000\n"
    "example.kart;__libc_init;main;Update();Solve(Body*, int);Solve(Body*, int) 500000\n"
    "example.kart;__libc_init;main;Update();memcpy 750000\n";

static const char true_self[] = "Audio mixer;Mix() 750000\n"
                                "Audio mixer;memcpy 250000\n"
                                "example.kart;Solve(Body*, int) 2000000\n"
                                "example.kart;Update() 500000\n"
                                "example.kart;libgpu.so[+4a10] 250000\n"
                                "example.kart;memcpy 1250000\n";

static char *
read_report (const char *name)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "fixtures", "simpleperf-report", name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static BallastCapture *
import_report (const char *name)
{
  g_autofree char *text = read_report (name);

  return import_text (text);
}

static BallastCapture *
import_edited (const char *name, const char *pattern, const char *replacement)
{
  g_autofree char *text = read_report (name);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *edited = g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);

  g_assert_cmpstr (edited, !=, text);
  return import_text (edited);
}

/* Two decimals leave a stack a little off; here, by less than a thousandth of a sample. */
static void
assert_true_stacks (BallastCapture *capture)
{
  g_autofree char *dump = dump_records (capture, "thread,stack", "events");
  g_auto (GStrv) lines = g_strsplit (dump, "\n", -1);
  g_autoptr (GString) rounded = g_string_new (NULL);

  for (guint i = 0; lines[i][0] != '\0'; i++)
    {
      const char *figure = strrchr (lines[i], ' ');

      g_string_append_printf (rounded, "%.*s %" G_GINT64_FORMAT "\n", (int) (figure - lines[i]),
                              lines[i], (g_ascii_strtoll (figure, NULL, 10) + 250) / 500 * 500);
    }

  g_assert_cmpstr (rounded->str, ==, true_stacks);
  assert_no_warnings (capture);
}

static void
assert_stated (BallastCapture *capture, const char *name, gint64 self, gint64 total)
{
  guint n_rows, i = 0;
  const BallastStatedRow *rows = ballast_capture_get_stated_rows (capture, &n_rows);

  while (i < n_rows && !g_str_equal (ballast_capture_get_string (capture, rows[i].name), name))
    i++;

  g_assert_cmpuint (i, <, n_rows);
  g_assert_cmpint (rows[i].self, ==, self);
  g_assert_cmpint (rows[i].total, ==, total);
}

static const char *
get_default_grouping (BallastCapture *capture)
{
  guint n_groupings;

  return ballast_capture_get_groupings (capture, &n_groupings)[0].levels;
}

static void
test_tables_agree (void)
{
  static const char *const names[] = { "flat.txt", "children-counts.txt", "children.csv",
                                       "off-cpu.txt" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (BallastCapture) capture = import_report (names[i]);

      assert_records (capture, "thread,stack", "events", true_self);
      g_assert_cmpint (get_total (capture, "samples"), ==, 20);
      g_assert_cmpint (ballast_capture_get_metric (capture, 0)->unit, ==, BALLAST_UNIT_NANOSECONDS);
      g_assert_cmpint (ballast_capture_get_metric (capture, 1)->total_only, ==, i != 1);
      g_assert_cmpstr (ballast_capture_get_default_chart (capture), ==, "treemap");
      assert_no_warnings (capture);
      if (i > 0)
        {
          assert_stated (capture, "main", 0, 4000000);
          assert_stated (capture, "memcpy", 1500000, 1500000);
        }
    }
}

static void
test_trees_agree (void)
{
  static const char *const names[] = { "caller-full-raw.txt", "callee-full.txt",
                                       "caller-separator.csv", "caller-addresses.txt" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (BallastCapture) capture = import_report (names[i]);

      assert_true_stacks (capture);
      g_assert_cmpstr (get_default_grouping (capture), ==, "thread,stack");
      g_assert_cmpstr (ballast_capture_get_default_chart (capture), ==, "flame");
    }
}

static void
test_properties (void)
{
  g_autoptr (BallastCapture) trees = import_report ("caller-full-raw.txt");
  g_autoptr (BallastCapture) flat = import_report ("flat.txt");
  g_autoptr (BallastCapture) errors =
      import_text ("Event: cpu-cycles (type 0, config 0)\nSamples: 10\n"
                   "Error Callchains: 2, 20.000000%\nEvent count: 1000\n\n"
                   "Children  Self     Symbol\n100.00%   100.00%  unknown\n");

  g_assert_cmpstr (get_fact (trees, "event"), ==, "cpu-clock:u");
  g_assert_cmpstr (get_fact (trees, "process"), ==, "net.example.kart");
  g_assert_cmpstr (get_fact (trees, "architecture"), ==, "arm64");
  g_assert_cmpstr (get_fact (trees, "broken_stacks"), ==, "5.0% of events");
  g_assert_cmpstr (get_fact (trees, "unsymbolised"), ==, "5.0% of events");
  g_assert_null (get_fact (flat, "broken_stacks"));
  g_assert_cmpstr (get_default_grouping (flat), ==, "thread,library,function");
  g_assert_cmpstr (get_fact (errors, "broken_stacks"), ==, "at least 20.0% of samples");
}

static void
test_brief_report_spreads_samples (void)
{
  g_autoptr (BallastCapture) capture = import_report ("caller-brief.txt");

  assert_records (capture, "thread,stack", "samples",
                  "Audio mixer;Mix();memcpy 1\n"
                  "Audio mixer;__start_thread;Mix() 3\n"
                  "example.kart;__libc_init;main;Draw();Solve(Body*, int) 2\n"
                  "example.kart;__libc_init;main;Draw();gpuSubmit;libgpu.so[+4a10] 1\n"
                  "example.kart;__libc_init;main;Draw();gpuSubmit;memcpy 2\n"
                  "example.kart;__libc_init;main;Update() 2\n"
                  "example.kart;__libc_init;main;Update();Solve(Body*, int) 4\n"
                  "example.kart;__libc_init;main;Update();Solve(Body*, int);Solve(Body*, int) 2\n"
                  "example.kart;__libc_init;main;Update();memcpy 3\n");
  assert_stated (capture, "Solve(Body*, int)", 2000000, 2000000);
  assert_stated (capture, "Mix()", 750000, 1000000);
  assert_no_warnings (capture);
}

/* Mix has one parent and is skipped, so the stacks that begin at it are in no tree. */
static void
test_stack_that_no_tree_holds (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (HEADING "Children  Self     Symbol\n"
                           "100.00%   0.00%    Mix\n"
                           "       [skipped in brief callgraph mode]\n"
                           "100.00%   100.00%  add\n"
                           "70.00%    0.00%    Play\n"
                           "       -- Play\n"
                           "           -- Mix\n"
                           "              add\n");

  assert_records (capture, "stack", "events", "(unknown callers);add 300\nPlay;Mix;add 700\n");
  assert_warns (capture, "callers for 30.0%");
  g_assert_nonnull (ballast_capture_get_description (capture, "(unknown callers)"));
}

static void
test_name_in_two_libraries (void)
{
  g_autoptr (BallastCapture) capture = import_report ("caller-full-raw.txt");
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  gint64 in_driver = 0;

  for (BallastRecordId i = 0; i < ballast_capture_get_n_records (capture); i++)
    {
      BallastStack stack = stacks->stacks.items[ballast_capture_get_record_stacks (capture)[i]];
      BallastStringId library = stacks->frames.items[stack.frame].module;

      if (g_str_has_suffix (ballast_capture_get_string (capture, library), "/libgpu.so"))
        in_driver += ballast_capture_get_record_values (capture, 0)[i];
    }

  g_assert_cmpint (in_driver, ==, 750000);
}

static void
test_name_twice_on_one_stack_counts_once (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (HEADING "Children  Self  Shared Object  Symbol\n"
                           "1000      0     base.dex       run\n"
                           "       -- run\n"
                           "           -- run\n"
                           "              add\n"
                           "1000      0     [JIT cache]    run\n"
                           "       -- run\n"
                           "           -- add\n"
                           "1000      1000  [JIT cache]    add\n");

  assert_records (capture, "stack", "events", "run;run;add 1000\n");
  assert_stated (capture, "run", 0, 1000);
  assert_no_warnings (capture);
}

static void
test_approximate_stacks_warn (void)
{
  g_autoptr (BallastCapture) brief = import_report ("callee-brief.txt");
  g_autoptr (BallastCapture) pruned = import_report ("caller-pruned.txt");
  g_autoptr (BallastCapture) old = import_report ("caller-2016.txt");
  g_autofree char *old_stacks = dump_records (old, "stack", "events");

  assert_warns (brief, "brief callee");
  assert_warns (pruned, "pruned (--percent-limit");
  assert_warns (pruned, "(unlisted)");
  assert_stated (pruned, "Update()", 500000, 2750000);
  assert_warns (old, "before 2017");
  g_assert_nonnull (strstr (old_stacks, "__libc_init;main;Update() 500000\n"));
  g_assert_nonnull (strstr (old_stacks, "main;Draw();gpuSubmit;libgpu.so[+4a10] 250000\n"));
}

static void
test_direction_can_be_chosen (void)
{
  g_autofree char *text = read_report ("callee-full.txt");
  g_autoptr (BallastCapture) right = import_text_choosing (text, "direction", "callee");
  g_autoptr (BallastCapture) wrong = import_text_choosing (text, "direction", "caller");

  assert_true_stacks (right);
  assert_warns (wrong, "approximate");
}

static void
test_events_are_never_added (void)
{
  g_autofree char *text = read_report ("events.txt");
  g_autoptr (BallastCapture) first = import_text (text);
  g_autoptr (BallastCapture) second = import_text_choosing (text, "event", "sched:sched_switch");
  g_autoptr (BallastCapture) empty = import_text_choosing (text, "event", "page-faults");
  g_autoptr (GHashTable) choices = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (get_total (first, "events"), ==, 14000);
  g_assert_cmpint (ballast_capture_get_metric (first, 0)->unit, ==, BALLAST_UNIT_COUNT);
  assert_no_warnings (first);
  g_assert_cmpstr (ballast_capture_get_metric (second, 0)->label, ==, "sched:sched_switch");
  assert_records (second, "stack", "events", "Mix() 3\nmemcpy 1\n");
  assert_warns (empty, "no samples");

  g_hash_table_insert (choices, "event", "cache-misses");
  g_assert_null (try_import_bytes (text, strlen (text),
                                   &(BallastImportOptions){ .choices = choices }, &error));
  g_assert_nonnull (strstr (error->message, "cpu-cycles:u, sched:sched_switch, page-faults"));
}

static void
test_joined_reports_warn (void)
{
  g_autoptr (BallastCapture) capture = import_edited ("flat.txt", "(?s)\\A.+", "\\0\\0");

  assert_records (capture, "thread,stack", "events", true_self);
  assert_warns (capture, "several reports");
}

static void
test_counters_are_events (void)
{
  g_autofree char *text = read_report ("counters.txt");
  g_autoptr (BallastCapture) sampled = import_text (text);
  g_autoptr (BallastCapture) counted = import_text_choosing (text, "event", "instructions");

  assert_records (sampled, "stack", "events", "Draw() 2000\nUpdate() 6000\n");
  assert_records (counted, "stack", "events", "Draw() 3100\nUpdate() 900\n");
  assert_no_warnings (counted);
}

static void
test_other_sort_keys (void)
{
  g_autoptr (BallastCapture) libraries = import_report ("libraries.txt");
  g_autoptr (BallastCapture) branches = import_report ("branches.txt");
  g_autoptr (BallastCapture) addresses = import_report ("caller-addresses.txt");
  g_autoptr (BallastCapture) processes = import_text (HEADING "Overhead  Command  Pid  Tid\n"
                                                              "50.00%    Pool     7    8\n"
                                                              "30.00%    shell    7    7\n"
                                                              "20.00%             3    4\n");

  g_assert_cmpstr (get_default_grouping (libraries), ==, "thread,library");
  g_assert_true (ballast_capture_get_attribute (libraries, 1)->flags & BALLAST_ATTRIBUTE_ROWS);
  assert_stated (libraries, "/system/lib64/libc.so", 1000000, 5000000);
  assert_records (branches, "source,stack", "events", "Draw();memcpy 2000\nUpdate();memcpy 6000\n");
  assert_records (addresses, "address", "events",
                  "0x40 500000\n0x4a10 250000\n0x58 2000000\n0x70 1000000\n0x80 750000\n"
                  "0x90 500000\n");
  assert_records (processes, "process,tid", "events",
                  "pid 3;tid 4 200\nshell (7);Pool (8) 500\nshell (7);shell (7) 300\n");
}

static void
test_csv_cells (void)
{
  g_autoptr (BallastCapture) quotes =
      import_text (HEADING "Overhead,Symbol,EventCount,EventName\n"
                           "99.90%,\"operator\"\" _m(a, b)\",999,cpu-cycles\n"
                           "0.10%,operator\"\" _s(a),1,cpu-cycles\n");
  g_autoptr (BallastCapture) spaces =
      import_text (HEADING "Overhead Shared Object Symbol EventCount EventName\n"
                           "100.00% \"[JIT app cache]\" run 1000 cpu-cycles\n");
  g_autoptr (BallastCapture) padded =
      import_text (HEADING "Overhead, Pid, Symbol\n60.00%,1,\"f(a, b)\"\n40.00%, 1, g<a,b>\n");
  g_autoptr (BallastCapture) resaved = import_text (
      "Arch: arm64;;;\n\"Event: cpu-cycles (type 0, config 0)\";;;\nSamples: 10;;;\n"
      "Event count: 1000;;;\n;;;\n\"Overhead\";\"Symbol\";\"EventCount\";\"EventName\"\n"
      "\"100,00%\";\"run\";1000;cpu-cycles\n");

  assert_records (quotes, "stack", "events", "operator\"\" _m(a, b) 999\noperator\"\" _s(a) 1\n");
  assert_records (spaces, "stack", "events", "run 1000\n");
  assert_records (resaved, "stack", "events", "run 1000\n");
  assert_no_warnings (resaved);
  assert_records (padded, "stack", "events", "f(a, b) 600\ng<a,b> 400\n");
}

static void
test_report_as_users_save_it (void)
{
  static const char *const edits[][2] = {
    { "\n", "\r\r\n" },
    { "\n", "\n\n" },
    { "^(?=.)", "    " },
    { "^(?=.)", "\t" },
    { "\\A", "$ adb shell simpleperf report -g\n" },
    { "^Cmdline.*\nArch.*\n", "" },
    { "\n\\z", "" },
    { "Children  Self", "CHILDREN  SELF" },
    { "^.*main\n", "\\0simpleperf W dso.cpp:431] libgpu.so doesn't contain symbol table\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autoptr (BallastCapture) capture =
          import_edited ("caller-full-raw.txt", edits[i][0], edits[i][1]);

      assert_true_stacks (capture);
    }
}

static void
test_widths_are_bytes (void)
{
  g_autoptr (BallastCapture) capture = import_text (HEADING "Overhead  Command    Symbol\n"
                                                            "60.00%    渲染器  a  b\n"
                                                            "40.00%    渲染器     moved\n");

  assert_records (capture, "thread,stack", "events", "渲染器;a  b 600\n渲染器;moved 400\n");
}

static void
test_damage_warns (void)
{
  g_autoptr (BallastCapture) cut = import_edited ("flat.txt", "(?s)^15.00%.*", "");
  g_autoptr (BallastCapture) column = import_edited ("flat.txt", "Tid", "Cpu");
  g_autoptr (BallastCapture) table = import_edited ("events.txt", "(?s)\\A(.*?)Overhead", "\\1");
  g_autoptr (BallastCapture) row = import_edited ("flat.txt", "^40.00%", "40.0x%");
  g_autoptr (BallastCapture) branch = import_edited ("caller-full-raw.txt", "--68.75%", "--168.7%");
  g_autoptr (BallastCapture) trunk =
      import_edited ("caller-full-raw.txt", "(?s)(-- main\n).*", "\\1");

  assert_warns (cut, "(unlisted)");
  assert_warns (column, "does not know");
  assert_warns (table, "“cpu-cycles:u” was left out");
  assert_warns (row, "Line 8 was skipped");
  assert_warns (branch, "a line of a call graph");
  assert_records (trunk, "stack", "events", "(unlisted) 5000000\n");
}

static BallastCapture *
import_equal_rows (guint n_rows, const char *share, gboolean has_samples)
{
  g_autoptr (GString) text = g_string_new ("Event: cpu-clock (type 1, config 0)\n");

  g_string_append_printf (text, "Samples: %u\nEvent count: %u\n\nOverhead  %sSymbol\n", n_rows,
                          n_rows * 10000, has_samples ? "Sample  " : "");
  for (guint i = 0; i < n_rows; i++)
    g_string_append_printf (text, "%-10s%sf%u\n", share, has_samples ? "1       " : "", i);

  return import_text (text->str);
}

static void
test_rows_too_small_for_two_decimals (void)
{
  g_autoptr (BallastCapture) up = import_equal_rows (16000, "0.01%", FALSE);
  g_autoptr (BallastCapture) down = import_equal_rows (8000, "0.01%", FALSE);
  g_autoptr (BallastCapture) counted = import_equal_rows (8000, "0.01%", TRUE);

  g_assert_cmpint (get_total (up, "events"), ==, 160000000);
  g_assert_cmpint (ballast_capture_get_record_values (up, 0)[0], ==, 10000);
  assert_warns (up, "--raw-period");
  assert_warns (down, "--raw-period");
  g_assert_cmpint (ballast_capture_get_record_values (counted, 0)[0], ==, 10000);
  assert_no_warnings (counted);
}

static void
test_refusals (void)
{
  assert_refused ("Arch: arm64\n" HEADING, "expected the table");
  assert_refused (HEADING "Overhead,Symbol,EventCount\n100.00%,main,1E+03\n", "none has them");
  assert_refused ("Overhead  Symbol\n100.00%   main\n", "Event count:");
  assert_refused (HEADING "Overhead             Symbol\n9223372036854775807  a\n"
                          "9223372036854775807  b\n",
                  "2^63");
  assert_refused ("Event: launch (type A)\nSamples: soil, water\n", "ballast formats");
}

static void
test_linux_perf_is_not_taken (void)
{
  static const char report[] = "# Samples: 2K of event 'cycles'\n"
                               "# Event count (approx.): 5000\n"
                               "#\n"
                               "# Overhead  Command  Shared Object  Symbol\n"
                               "# ........  .......  .............  ........\n"
                               "#\n"
                               "   100.00%  kart     kart           [.] main\n";
  const BallastImportOptions forced = { .format = "simpleperf-report" };
  g_autoptr (BallastCapture) detected = try_import_bytes (report, strlen (report), NULL, NULL);

  g_assert_true (detected == NULL ||
                 !g_str_equal (ballast_capture_get_format (detected), forced.format));
  g_assert_null (try_import_bytes (report, strlen (report), &forced, NULL));
}

static void
test_children_beyond_a_filter (void)
{
  g_autoptr (BallastCapture) capture = import_text (HEADING "Children   Self     Symbol\n"
                                                            "4200.00%   40.00%   __start_thread\n"
                                                            "60.00%     60.00%   memcpy\n");

  assert_warns (capture, "--dsos");
  assert_records (capture, "stack", "events", "__start_thread 400\nmemcpy 600\n");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/importers/simpleperf/tables-agree", test_tables_agree);
  g_test_add_func ("/importers/simpleperf/trees-agree", test_trees_agree);
  g_test_add_func ("/importers/simpleperf/properties", test_properties);
  g_test_add_func ("/importers/simpleperf/brief-report-spreads-samples",
                   test_brief_report_spreads_samples);
  g_test_add_func ("/importers/simpleperf/stack-that-no-tree-holds", test_stack_that_no_tree_holds);
  g_test_add_func ("/importers/simpleperf/name-in-two-libraries", test_name_in_two_libraries);
  g_test_add_func ("/importers/simpleperf/name-twice-on-one-stack-counts-once",
                   test_name_twice_on_one_stack_counts_once);
  g_test_add_func ("/importers/simpleperf/approximate-stacks-warn", test_approximate_stacks_warn);
  g_test_add_func ("/importers/simpleperf/direction-can-be-chosen", test_direction_can_be_chosen);
  g_test_add_func ("/importers/simpleperf/events-are-never-added", test_events_are_never_added);
  g_test_add_func ("/importers/simpleperf/joined-reports-warn", test_joined_reports_warn);
  g_test_add_func ("/importers/simpleperf/counters-are-events", test_counters_are_events);
  g_test_add_func ("/importers/simpleperf/other-sort-keys", test_other_sort_keys);
  g_test_add_func ("/importers/simpleperf/csv-cells", test_csv_cells);
  g_test_add_func ("/importers/simpleperf/report-as-users-save-it", test_report_as_users_save_it);
  g_test_add_func ("/importers/simpleperf/widths-are-bytes", test_widths_are_bytes);
  g_test_add_func ("/importers/simpleperf/damage-warns", test_damage_warns);
  g_test_add_func ("/importers/simpleperf/rows-too-small-for-two-decimals",
                   test_rows_too_small_for_two_decimals);
  g_test_add_func ("/importers/simpleperf/refusals", test_refusals);
  g_test_add_func ("/importers/simpleperf/linux-perf-is-not-taken", test_linux_perf_is_not_taken);
  g_test_add_func ("/importers/children-beyond-a-filter", test_children_beyond_a_filter);
  return g_test_run ();
}
