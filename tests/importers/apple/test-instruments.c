/* The fixtures were written to a description of Instruments' output. */

#include "tests/support/ballast-test.h"

#define HEADING "Weight\tSelf Weight\tSymbol Names\n"
#define TABLE(schema) "<trace-query-result><node><schema name='" schema "'/>"
#define END "</node></trace-query-result>\n"

static void
assert_stacks (const char *text, const char *metric, const char *expected)
{
  g_autoptr (BallastCapture) capture = import_text (text);

  assert_no_warnings (capture);
  assert_records (capture, "stack", metric, expected);
}

static void
test_threads_are_not_frames (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("instruments/time.txt");

  assert_no_warnings (capture);
  assert_records (
      capture, "stack", "time",
      "load 300000000\nmain 299500000\nmain;plant(int, int) 900000000\nmain;prune 500000\n");
  assert_records (
      capture, "process,thread", "time",
      "Orchard (410);Loader  0x4e 300000000\nOrchard (410);Main Thread  0x4d 1200000000\n");
}

static void
test_counts_are_inclusive (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("instruments/allocations.txt");

  assert_no_warnings (capture);
  assert_records (capture, "stack", "count", "main 20\nmain;calloc 10\nmain;plant;malloc 1000\n");
  assert_records (capture, "stack", "bytes",
                  "main 524288\nmain;calloc 524288\nmain;plant;malloc 2097152\n");
}

static void
test_lost_indentation_warns (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "Bytes Used\t Count \tSymbol Name\n3.00 MB 100.0%\t3\tmain\n2.00 MB 66.6%\t2\tplant\n");

  assert_warns (capture, "some count twice");
  g_assert_cmpint (get_total (capture, "count"), ==, 5);
}

static void
test_units_and_locales (void)
{
  assert_stacks (HEADING "1,50\u00a0min\u2007100,0 %\t1,50\u00a0min\tmain\n", "time",
                 "main 90000000000\n");
  assert_stacks (HEADING "3 ms\t0 ms\tmain\n3 ms\t1 ms\t\u00a0f\n2 ms\t2 ms\t\u00a0\u00a0g\n",
                 "time", "main;f 1000000\nmain;f;g 2000000\n");
  assert_stacks (HEADING "1.002,50 ms\t1,002.50 ms\tmain\n", "time", "main 1002500000\n");
  assert_stacks (HEADING "2.50 Gc 100.0%\t-\tmain\n2.50 Gc 100.0%\t2.50 Gc\t f\n", "cycles",
                 "main;f 2500000000\n");
  assert_stacks (
      "Running Time,Self,,Symbol Name\n9.0ms 100.0%,4, ,main\n5.0ms 55.5%,5, , f(a, b)\n", "time",
      "main 4000000\nmain;f(a, b) 5000000\n");
  assert_refused ("Weight  Self Weight  Symbol Name\n1 s  1 s  main\n", "keeps tabs");
}

static void
test_inverted_tree_is_turned (void)
{
  assert_stacks (HEADING "9.00 ms\t9.00 ms\tdig\n6.00 ms\t0 s\t plant\n6.00 ms\t0 s\t  main\n"
                         "3.00 ms\t0 s\t main\n1.00 ms\t1.00 ms\tmain\n",
                 "time", "main 1000000\nmain;dig 3000000\nmain;plant;dig 6000000\n");
}

static void
test_missing_rows_are_unlisted (void)
{
  g_autoptr (BallastCapture) capture = import_text (HEADING "9.00 ms\t4.00 ms\tmain\n");

  assert_warns (capture, "lists less");
  assert_records (capture, "stack", "time", "(unlisted) 5000000\nmain 4000000\n");
}

static void
test_xml_follows_references (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("instruments/export.xml");
  const BallastFrame *first = &ballast_capture_get_stacks (capture)->frames.items[1];

  assert_no_warnings (capture);
  assert_records (capture, "thread,stack", "time",
                  "Loader 0x4e;(no stack) 1000000\nLoader 0x4e;main;0x1000 1000000\n"
                  "Main Thread 0x4d;main 1000000\nMain Thread 0x4d;main;plant<int> 2000000\n");
  g_assert_cmpint (get_total (capture, "samples"), ==, 6);
  g_assert_cmpstr (ballast_capture_get_string (capture, first->module), ==, "Orchard");
  g_assert_cmpstr (ballast_capture_get_string (capture, first->file), ==, "tree.c");
  g_assert_cmpuint (first->line, ==, 7);
}

static void
test_cut_xml_keeps_whole_rows (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      TABLE ("cpu-profile") "<row><cycle-weight>7</cycle-weight></row><row><cycle-weight>5");

  assert_warns (capture, "is truncated");
  g_assert_cmpint (get_total (capture, "cycles"), ==, 7);
}

static void
test_other_xml_is_refused (void)
{
  g_autoptr (GString) deep = g_string_new (TABLE ("time-profile"));

  for (guint i = 0; i < 100; i++)
    g_string_append (deep, "<a>");

  assert_refused (deep->str, "more than 64 deep");
  assert_refused (TABLE ("os-signpost") "<row><weight>1</weight></row>" END,
                  "“os-signpost” holds no");
  assert_refused ("<?xml version='1.0'?><trace-toc><run/></trace-toc>\n", "holds no samples");
  assert_refused (TABLE ("time-profile") "<row><weight ref='3'/></row>" END, "not above it");
  assert_refused (TABLE ("time-profile") "<row></node>", "not XML as xctrace");
}

static void
test_old_export_names_the_innermost (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "<trace-query-result><node><row><weight id='1'>5</weight>"
      "<backtrace id='2' fmt='plant ← (2 other frames)'><text-addresses>1 2 3</text-addresses>"
      "</backtrace></row><row><weight ref='1'/><backtrace ref='2'/></row>"
      "</node></trace-query-result>");

  assert_records (capture, "stack", "time", "(callers not listed);plant 10\n");
  assert_warns (capture, "only the innermost");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/instruments/threads-are-not-frames", test_threads_are_not_frames);
  g_test_add_func ("/instruments/counts-are-inclusive", test_counts_are_inclusive);
  g_test_add_func ("/instruments/units-and-locales", test_units_and_locales);
  g_test_add_func ("/instruments/inverted-tree-is-turned", test_inverted_tree_is_turned);
  g_test_add_func ("/instruments/missing-rows-are-unlisted", test_missing_rows_are_unlisted);
  g_test_add_func ("/instruments/xml-follows-references", test_xml_follows_references);
  g_test_add_func ("/instruments/cut-xml-keeps-whole-rows", test_cut_xml_keeps_whole_rows);
  g_test_add_func ("/instruments/other-xml-is-refused", test_other_xml_is_refused);

  g_test_add_func ("/instruments/lost-indentation", test_lost_indentation_warns);
  g_test_add_func ("/instruments/old-export", test_old_export_names_the_innermost);
  return g_test_run ();
}
