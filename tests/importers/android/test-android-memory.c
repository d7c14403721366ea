/* The fixtures of showmap and dumpsys meminfo are written to the tools' layouts. */

#include "tests/support/ballast-test.h"

#define KB G_GINT64_CONSTANT (1024)
#define SHOWMAP_HEADER "size RSS PSS clean dirty clean dirty # object\n"
#define MEMINFO_HEADER                                                                             \
  "** MEMINFO in pid 7 [kart] **\nPss Private Private SwapPss Heap\nTotal Dirty Clean Dirty "      \
  "Alloc\n"

static void
test_showmap (gconstpointer path)
{
  g_autoptr (BallastCapture) capture = import_fixture (path);
  guint n_regions;

  assert_no_warnings (capture);
  g_assert_cmpint (get_total (capture, "virtual"), ==, 390056 * KB);
  g_assert_cmpint (get_total (capture, "resident"), ==, 35824 * KB);
  g_assert_cmpint (get_total (capture, "pss"), ==, 34186 * KB);
  g_assert_cmpint (get_total (capture, "dirty"), ==, (920 + 29004) * KB);
  g_assert_cmpint (get_total (capture, "private"), ==, (5000 + 29004) * KB);
  g_assert_cmpint (get_total (capture, "swapped"), ==, 1508 * KB);
  assert_records (capture, "kind,type", "private_dirty",
                  "Code and data;.so mmap 450560\n"
                  "GPU;Gfx dev 6144000\n"
                  "Heap;Native Heap 12288000\n"
                  "Managed;.art mmap 307200\n"
                  "Managed;Dalvik Heap 3072000\n"
                  "Managed;Dalvik Other 204800\n"
                  "Other;Unknown 7168000\n"
                  "Stacks;Stack 65536\n");
  assert_records (capture, "mapping", "swapped_pss",
                  "/system/lib64/libc.so 2048\n"
                  "[anon:dalvik-main space (region space)] 512000\n"
                  "[anon:scudo:primary] 1024000\n");

  ballast_capture_get_regions (capture, &n_regions);
  g_assert_cmpuint (n_regions, ==, g_str_has_suffix (path, "addresses.txt") ? 9 : 0);
}

static void
test_showmap_lacking_rows (void)
{
  g_autoptr (BallastCapture) cut = import_text (SHOWMAP_HEADER "8 4 2 0 0 0 4 1 [heap]\n");
  g_autoptr (BallastCapture) terse = import_text (
      SHOWMAP_HEADER "8 4 2 0 0 0 4 1 [heap]\n" SHOWMAP_HEADER "16 8 5 4 0 0 4 2 TOTAL\n");

  assert_warns (cut, "no TOTAL");
  assert_records (terse, "mapping", "pss", "(unlisted) 3072\n[heap] 2048\n");
  assert_refused (SHOWMAP_HEADER, "needs root");
  assert_refused ("8 4 2 0 0 0 4 1 [heap]\n" SHOWMAP_HEADER "16 8 5 4 0 0 4 2 TOTAL\n",
                  "first header");
}

static void
test_meminfo (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("dumpsys-meminfo/app.txt");

  assert_no_warnings (capture);
  g_assert_cmpint (get_total (capture, "pss"), ==, 59100 * KB);
  g_assert_cmpint (get_total (capture, "resident"), ==, 63210 * KB);
  assert_records (capture, "kind,type", "pss",
                  "Code and data;.so mmap 5632000\n"
                  "GPU;GL mtrack 30720000\n"
                  "Heap;Native Heap 12288000\n"
                  "Managed;Dalvik Heap 3072000\n"
                  "Other;(swapped) 1536000\n"
                  "Other;Unknown 7168000\n"
                  "Stacks;Stack 102400\n");
  assert_records (capture, "type", "allocated", "Dalvik Heap 2048000\nNative Heap 12800000\n");
  g_assert_cmpstr (get_fact (capture, "process"), ==, "net.example.kart");
  g_assert_cmpint (ballast_capture_get_origin (capture)->pid, ==, 4100);
  g_assert_cmpstr (get_fact (capture, "views"), ==, "12");
}

static void
test_meminfo_processes (void)
{
  g_autoptr (BallastCapture) old = import_fixture ("dumpsys-meminfo/two-processes-2012.txt");
  g_autoptr (BallastCapture) device = import_fixture ("dumpsys-meminfo/device.txt");

  assert_no_warnings (old);
  assert_records (old, "process", "dirty",
                  "net.example.kart (4100) 2447360\nnet.example.kart:ads (4200) 409600\n");
  assert_no_warnings (device);
  assert_records (device, "process", "pss",
                  "logd 819200\nnet.example.kart 60518400\nsystem 204800000\n");
  assert_refused ("No process found for: kart\n", "The capture failed: “No process found”.");
}

static void
test_times_are_not_added (void)
{
  const char *log =
      MEMINFO_HEADER "Stack 1 1 0 0\nTOTAL 1 1 0 0 0\n" MEMINFO_HEADER
                     "Stack 2 2 0 0\nTOTAL 2 2 0 0 0\n" MEMINFO_HEADER "Stack 3 3 0 0\n";
  g_autoptr (BallastCapture) last_whole = import_text (log);
  g_autoptr (BallastCapture) first = import_text_choosing (log, "table", "1");

  assert_warns (last_whole, "several reports");
  g_assert_cmpint (get_total (last_whole, "pss"), ==, 2 * KB);
  g_assert_cmpint (get_total (first, "pss"), ==, KB);
}

static void
test_android_11_total (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("** MEMINFO in pid 7 [kart] **\nPss Private Rss\nTotal Dirty Total\n"
                   "Stack 1 1 5\nUnknown 2 2 4\nTOTAL 3 3 3\n");

  g_assert_cmpint (get_total (capture, "resident"), ==, 9 * KB);
  assert_no_warnings (capture);
}

static void
test_second_size_of_a_process (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("Total PSS by process:\n  8 kB:    4 kB: net.example.kart (pid 4100)\n\nTotal "
                   "PSS by category:\n");

  assert_records (capture, "process", "pss", "net.example.kart 8192\n");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/showmap/merged", "showmap/merged.txt", test_showmap);
  g_test_add_data_func ("/showmap/addresses", "showmap/addresses.txt", test_showmap);
  g_test_add_func ("/showmap/lacking-rows", test_showmap_lacking_rows);
  g_test_add_func ("/meminfo/app", test_meminfo);
  g_test_add_func ("/meminfo/processes", test_meminfo_processes);
  g_test_add_func ("/meminfo/android-11", test_android_11_total);
  g_test_add_func ("/meminfo/times", test_times_are_not_added);
  g_test_add_func ("/showmap/second-size-of-a-process", test_second_size_of_a_process);
  return g_test_run ();
}
