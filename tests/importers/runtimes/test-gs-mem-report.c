/* The fixtures are written by hand. */

#include "tests/support/ballast-test.h"

#define REPORT(total, n_rows, rows)                                                                \
  "{ /* sizeof() == 2 */\n\"total_size\" : " #total                                                \
  ",\n\"mem_report\" : [ /* sizeof() == " #n_rows " */\n" rows
#define ROW "\"/a.gs line:1 size:30\",\n"

static void
test_by_site (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("gs-mem-report/sites.txt");

  assert_records (capture, "stack", "bytes",
                  "/loom/bobbin.gs:12 8192\n"
                  "/loom/bobbin.gs:140 3072\n"
                  "/loom/dye.gs:7 64\n"
                  "D:\\new loom\\table.h:80 4096\n");
  assert_no_warnings (capture);
}

static void
test_by_owner (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("gs-mem-report/owners.txt");

  assert_records (capture, "type,owner", "bytes",
                  "<unknown>;<unknown> 100\n"
                  "container;{\"size:1\":\"a\\b\", ...} 300\n"
                  "coroutine;co[9:v0]weaver 500\n"
                  "object;object[71:v0]/loom/bobbin.gs<Static> 5000\n"
                  "object;object[72:v3]/loom/bobbin.gs<Default> 3000\n"
                  "program;program[40:v0]/loom/bobbin.gs 1000\n");
  assert_records (capture, "name", "bytes",
                  "/loom/bobbin.gs 9000\n<unknown> 100\ncontainer 300\nweaver 500\n");
  assert_no_warnings (capture);
}

static void
test_cut_row_is_not_counted (void)
{
  g_autoptr (BallastCapture) capture = import_text (REPORT (50, 2, ROW "\"/a.gs line:2 size:2"));

  assert_records (capture, "stack", "bytes", "(unlisted) 20\n/a.gs:1 30\n");
  assert_warns (capture, "Line 5 was skipped");
  assert_warns (capture, "2 rows, but 1");
}

static void
test_reports_are_not_added (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (REPORT (30, 1, ROW "],\n}\n") REPORT (60, 2, ROW ROW "],\n}\n"));

  g_assert_cmpint (get_total (capture, "bytes"), ==, 30);
  g_assert_cmpuint (count_warnings (capture), ==, 1);
  assert_warns (capture, "several reports");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gs-mem-report/by-site", test_by_site);
  g_test_add_func ("/gs-mem-report/by-owner", test_by_owner);
  g_test_add_func ("/gs-mem-report/cut-row-is-not-counted", test_cut_row_is_not_counted);
  g_test_add_func ("/gs-mem-report/reports-are-not-added", test_reports_are_not_added);
  return g_test_run ();
}
