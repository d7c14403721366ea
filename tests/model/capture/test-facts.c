#include "tests/support/ballast-test.h"
#include "tests/support/scratch.h"

#define LOG_ROWS "Index\tParent\tSize\n1\t\t16\n"

static void
test_figures_are_exact (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("Process: Orchard [410]\n"
                   "Date/Time: 1970-01-01 02:00:01.250 +0200\n"
                   "Physical footprint: 98817K\n"
                   "Process 410: 9 nodes malloced for 1025 KB\n"
                   "Process 410: 0 leaks for 0 total leaked bytes.\n");

  g_assert_cmpint (ballast_capture_get_number (capture, BALLAST_FACT_FOOTPRINT), ==, 98817 << 10);
  g_assert_cmpstr (get_fact (capture, BALLAST_FACT_FOOTPRINT), ==, "96.5 MiB");
  g_assert_cmpint (ballast_capture_get_number (capture, BALLAST_FACT_HEAP_SIZE), ==, 1025 << 10);
  g_assert_cmpint (ballast_capture_get_number (capture, BALLAST_FACT_PID), ==, 410);
  g_assert_cmpint (ballast_capture_get_number (capture, BALLAST_FACT_TIME), ==, 1250000);
  g_assert_cmpint (ballast_capture_get_origin (capture)->time, ==, 1250000);
  g_assert_cmpstr (get_fact (capture, BALLAST_FACT_TIME), ==, "1970-01-01 02:00:01.250 +0200");
  g_assert_null (ballast_capture_get_text (capture, BALLAST_FACT_TIME));
}

static void
test_text_is_never_a_figure (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "# heap_base: 0X7F00\n# alignment: wide\n# physical_footprint: 96.5 MiB\n" LOG_ROWS);

  g_assert_cmpint (ballast_capture_get_number (capture, BALLAST_FACT_HEAP_BASE), ==, 0x7f00);
  g_assert_cmpstr (get_fact (capture, BALLAST_FACT_HEAP_BASE), ==, "0X7F00");
  g_assert_cmpint (ballast_capture_get_number (capture, BALLAST_FACT_ALIGNMENT), ==,
                   BALLAST_UNKNOWN);
  g_assert_cmpint (ballast_capture_get_number (capture, BALLAST_FACT_FOOTPRINT), ==,
                   BALLAST_UNKNOWN);
  g_assert_cmpstr (ballast_capture_get_text (capture, BALLAST_FACT_FOOTPRINT), ==, "96.5 MiB");
}

static void
test_a_name_may_have_a_comma (void)
{
  GFile *file = write_scratch_file (make_scratch_folder (""), "pier 4, dawn.br", LOG_ROWS, -1);
  g_autoptr (BallastCapture) capture = import_file (file);

  g_assert_cmpstrv (ballast_capture_get_names (capture, BALLAST_FACT_FILES),
                    ((const char *[]){ "pier 4, dawn.br", NULL }));
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/facts/exact", test_figures_are_exact);
  g_test_add_func ("/facts/text", test_text_is_never_a_figure);
  g_test_add_func ("/facts/names", test_a_name_may_have_a_comma);
  return g_test_run ();
}
