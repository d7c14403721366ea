/* Where one report ends and the next begins, in a file that a loop has appended to. */

#include "tests/support/ballast-test.h"

#define DATE "Wed Mar  4 10:15:00 UTC 2026\n"

#define DUMP(clock) "Applications Memory Usage (in Kilobytes):\nUptime: 5 Realtime: " #clock "\n\n"
#define APP(pid, name, size)                                                                       \
  "** MEMINFO in pid " #pid " [" #name "] **\nPss Private\nTotal Dirty\nStack " #size " 0\n"       \
  "TOTAL " #size " 0\n"
#define DEVICE(size) "Total PSS by process:\n" #size "K: kart (pid 7)\nTotal PSS by category:\n"

#define SHOWMAP_HEADER "size RSS PSS clean dirty clean dirty # object\n----\n"
#define SHOWMAP_ROWS(size) SHOWMAP_HEADER "8 8 " #size " 0 0 0 0 1 [heap]\n"
#define SHOWMAP(size) SHOWMAP_ROWS (size) SHOWMAP_HEADER "8 8 " #size " 0 0 0 0 1 TOTAL\n"

#define MAPPING(page, name, size)                                                                  \
#page "000-" #page "800 r--p 0 fe:00 1 " name "\nRss: " #size " kB\n"
#define PMAP(pid, size)                                                                            \
#pid ": ./mill\nAddress Kbytes Mode Mapping\n1000 " #size " r-x-- mill\ntotal kB " #size "\n"

#define ARENA(size) "Arena 0:\nsystem bytes = " #size "\nin use bytes = 1\n"
#define STATS(size) ARENA (size) "Total (incl. mmap):\nsystem bytes = " #size "\nin use bytes = 1\n"
#define INFO(size)                                                                                 \
  "<malloc version=\"1\">\n<heap nr=\"0\">\n<system type=\"current\" size=\"" #size "\"/>\n"       \
  "</heap>\n</malloc>\n"
#define JEMALLOC(size) "Allocated: 1, active: 1, mapped: " #size "\n"

#define GS(size)                                                                                   \
  "{ /* sizeof() == 2 */\n\"total_size\" : " #size ",\n\"mem_report\" : [ /* sizeof() == 1 */\n"   \
  "\"/a.gs line:1 size:" #size "\",\n],\n}\n"

static gboolean
describe (const BallastMember *member, gpointer data)
{
  BallastCapture *capture = member->capture;
  const BallastOrigin *origin;

  if (member->error != NULL)
    {
      g_assert_true (g_str_has_prefix (member->error->message, "The capture failed"));
      g_string_append_printf (data, "%s failed; ", member->name);
      return TRUE;
    }

  origin = ballast_capture_get_origin (capture);
  g_string_append_printf (
      data, "%" G_GINT64_FORMAT,
      ballast_capture_get_metric (capture, ballast_capture_get_default_metric (capture))->total);
  if (origin->pid != BALLAST_UNKNOWN)
    g_string_append_printf (data, " of %" G_GINT64_FORMAT, origin->pid);
  if (origin->uptime != BALLAST_UNKNOWN)
    g_string_append_printf (data, " at %" G_GINT64_FORMAT, origin->uptime);

  g_string_append (data, ballast_capture_get_cut_off_warning (capture) != NULL ? " cut; "
                         : count_warnings (capture) > 0                        ? " warns; "
                                                                               : "; ");
  return TRUE;
}

static void
assert_reports (const char *text, const char *expected)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (text, -1, NULL);
  g_autoptr (GString) found = g_string_new (NULL);

  ballast_import_each (NULL, stream, NULL, describe, found);
  g_assert_cmpstr (found->str, ==, expected);
}

/* clang-format off */
static void
test_meminfo (void)
{
  assert_reports (DUMP (10) APP (7, kart, 1) DATE DUMP (20) APP (8, kart, 2),
                  "1024 of 7 at 10000; 2048 of 8 at 20000; ");
  assert_reports (APP (7, kart, 1) APP (7, kart, 2), "1024 of 7; 2048 of 7; ");
  assert_reports (DUMP (10) APP (7, kart, 1) "No process found for: kart\n" DUMP (30) APP (8, kart, 2),
                  "1024 of 7 at 10000; line-9 failed; 2048 of 8 at 30000; ");
  assert_reports (DUMP (10) DEVICE (1) DUMP (20) DEVICE (2), "1024 at 10000; 2048 at 20000; ");
}

static void
test_meminfo_of_several_processes (void)
{
  assert_reports (DUMP (10) APP (7, sandbox, 1) APP (8, sandbox, 2), "3072 at 10000; ");
  assert_reports (DUMP (10) APP (7, kart, 1) DUMP (11) APP (8, ads, 2)
                  DUMP (20) APP (7, kart, 2) DUMP (21) APP (8, ads, 2),
                  "3072 at 10000; 4096 at 20000; ");
}

static void
test_showmap (void)
{
  assert_reports (SHOWMAP (1) DATE SHOWMAP_ROWS (2) SHOWMAP (3) SHOWMAP_HEADER,
                  "1024; 2048 cut; 3072; ");
}

static void
test_smaps (void)
{
  assert_reports (MAPPING (1, "/mill", 1) DATE "---\n" MAPPING (1, "/mill", 2), "1024; 2048; ");
  assert_reports (MAPPING (1, "/mill", 1) MAPPING (9, "[stack]", 1)
                  MAPPING (2, "/sh", 3) MAPPING (8, "/libc.so", 1) MAPPING (3, "/sh", 5),
                  "2048; 4096; 5120; ");
  assert_reports (MAPPING (1, "[rollup]", 1) MAPPING (2, "[rollup]", 2), "1024; 2048; ");
  assert_reports (MAPPING (5, "/a", 3) MAPPING (1, "[stack]", 2) MAPPING (0, "/a", 1), "6144 warns; ");
  assert_reports (PMAP (7, 1) DATE PMAP (8, 2), "1024 of 7; 2048 of 8; ");
}

static void
test_failed_readings (void)
{
  assert_reports (SHOWMAP (1) "Failed to parse file /proc/7/smaps\n" SHOWMAP (2),
                  "1024; line-7 failed; 2048; ");
  assert_reports (PMAP (7, 1) "adb: device offline\nadb: device offline\n", "1024 of 7; line-5 failed; ");
  assert_reports (MAPPING (1, "/mill", 1) "cat: /proc/7/smaps: No such file or directory\n",
                  "1024; line-3 failed; ");
  assert_reports (PMAP (7, 1) "error: the program's own\nleaks[9]: Process 7 is not debuggable.\n",
                  "1024 of 7; ");
}

static void
test_allocators (void)
{
  assert_reports (STATS (10) ARENA (20) STATS (30) ARENA (40), "10 warns; 20 cut; 30 warns; 40 cut; ");
  assert_reports (INFO (10) DATE INFO (20), "10; 20; ");
  assert_reports (JEMALLOC (10) JEMALLOC (20), "10; 20; ");
}

static void
test_gs (void)
{
  assert_reports (GS (10) "Shell> again\n" GS (20), "10; 20; ");
}
/* clang-format on */

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/polled/meminfo", test_meminfo);
  g_test_add_func ("/polled/meminfo-processes", test_meminfo_of_several_processes);
  g_test_add_func ("/polled/showmap", test_showmap);
  g_test_add_func ("/polled/smaps", test_smaps);
  g_test_add_func ("/polled/allocators", test_allocators);
  g_test_add_func ("/polled/gs", test_gs);
  g_test_add_func ("/polled/failed-readings", test_failed_readings);
  return g_test_run ();
}
