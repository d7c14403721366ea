#include "tests/support/ballast-test.h"

#define FIGURES(system, in_use) "system bytes     = " #system "\nin use bytes     = " #in_use "\n"
#define TOTAL "Total (incl. mmap):\n"

static void
test_malloc_stats (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("malloc-stats/mill.malloc_stats.txt");

  assert_records (capture, "state,part", "system",
                  "Held but free;Arena 0 83472\n"
                  "Held but free;Arena 1 251152\n"
                  "In use;Arena 0 334320\n"
                  "In use;Arena 1 252656\n"
                  "In use;Mapped blocks 1052672\n");
  g_assert_cmpint (get_total (capture, "system"), ==, 1974272);
  g_assert_cmpint (get_total (capture, "in_use"), ==, 1639648);
  g_assert_cmpstr (get_fact (capture, "held_but_free"), ==, "326.8 KiB (16.9%)");
  g_assert_cmpuint (count_warnings (capture), ==, 1);
  assert_warns (capture, "Call malloc_info");
}

/* Of the same instant; the process's totals must not be added to the arenas'. */
static void
test_malloc_info (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("malloc-stats/mill.malloc_info.xml");

  assert_records (capture, "part", "free", "Arena 0 83473\nArena 1 251202\n");
  g_assert_cmpint (get_total (capture, "system"), ==, 1974272);
  g_assert_cmpint (get_total (capture, "in_use"), ==, 1974272 - 334675);
  assert_no_warnings (capture);
}

static void
test_tcmalloc (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("malloc-stats/tcmalloc.txt");

  assert_records (capture, "state", "system",
                  "Bookkeeping 2621440\nHeld but free 7110632\nIn use 4169752\n");
  g_assert_cmpint (get_total (capture, "system"), ==, 13901824);
  g_assert_cmpstr (get_fact (capture, "released_to_the_system"), ==, "1.2 MiB");
  assert_no_warnings (capture);
}

static void
test_jemalloc (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("malloc-stats/jemalloc.txt");
  g_autoptr (BallastCapture) old = import_text ("Allocated: 100, active: 400, mapped: 1000\n");

  assert_records (capture, "state,part", "system",
                  "Bookkeeping;Metadata 4194304\n"
                  "Held but free;Gaps in active pages 10485760\n"
                  "Held but free;Mapped but not resident 41943040\n"
                  "Held but free;Unused dirty pages 27262976\n"
                  "In use;Allocated blocks 41943040\n");
  g_assert_cmpstr (get_fact (capture, "released_to_the_system"), ==, "8.0 MiB");
  assert_no_warnings (capture);
  assert_records (old, "part", "free", "Gaps in active pages 300\nInactive pages 600\n");
}

static void
test_last_whole_report_of_a_log (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("starting\nArena 0:\n" FIGURES (100, 10) TOTAL FIGURES (
          100, 10) "[12:01] Arena 0:\n[12:01] system bytes = 900\nframe 7 done\n[12:01] in use "
                   "bytes = 200\n" TOTAL FIGURES (950, 250) "Arena 0:\nsystem bytes = 5000\n");

  assert_records (capture, "part", "in_use", "Arena 0 200\nMapped blocks 50\n");
  assert_warns (capture, "several reports");
}

static void
test_figures_past_32_bits (void)
{
  g_autoptr (BallastCapture) capture = import_text ("Arena 0:\n" FIGURES (
      3000000000, 5) "Arena 1:\n" FIGURES (2000000000, 5) TOTAL FIGURES (705032704, 10));

  g_assert_cmpint (get_total (capture, "system"), ==, 5000000000);
  assert_warns (capture, "overflowed at 4 GiB");
}

static void
test_damaged_arena (void)
{
  g_autoptr (BallastCapture) without_figure =
      import_text ("Arena 0:\nsystem bytes = 100\nin uframe 7 done\n" TOTAL FIGURES (100, 10));
  g_autoptr (BallastCapture) without_heading =
      import_text ("Arena 0:\n" FIGURES (100, 10) FIGURES (50, 5) TOTAL FIGURES (150, 15));

  assert_warns (without_figure, "missing or damaged");
  assert_warns (without_heading, "missing or damaged");
}

static void
test_refusals (void)
{
  assert_refused ("Arena 0:\n" FIGURES (100, 10), "truncated");
  assert_refused ("<malloc version=\"1\">\n<heap nr=\"0\">\n", "truncated");
  assert_refused ("<malloc version=\"1\">\n<heap nr=\"0\">\n</malloc>\n", "XML is damaged");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/malloc-stats/malloc_stats", test_malloc_stats);
  g_test_add_func ("/malloc-stats/malloc_info", test_malloc_info);
  g_test_add_func ("/malloc-stats/tcmalloc", test_tcmalloc);
  g_test_add_func ("/malloc-stats/jemalloc", test_jemalloc);
  g_test_add_func ("/malloc-stats/log", test_last_whole_report_of_a_log);
  g_test_add_func ("/malloc-stats/past-32-bits", test_figures_past_32_bits);
  g_test_add_func ("/malloc-stats/damaged-arena", test_damaged_arena);
  g_test_add_func ("/malloc-stats/refusals", test_refusals);
  return g_test_run ();
}
