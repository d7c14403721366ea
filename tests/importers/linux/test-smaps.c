#include "model/map/ballast-map.h"
#include "tests/support/ballast-test.h"

#define FIGURES(size, rss, dirty, swap)                                                            \
  "Size: " #size " kB\nKernelPageSize: 4 kB\nRss: " #rss                                           \
  " kB\nPss_Dirty: 99 kB\nShared_Dirty: 1 kB\n"                                                    \
  "Private_Dirty: " #dirty " kB\nAnonymous: 7 kB\nSwap: " #swap                                    \
  " kB\nSwapPss: 99 kB\nTHPeligible: 0\nVmFlags: rd wr\n"

/* clang-format off */
#define SMAPS \
  "1000-3000 r--p 00000000 fe:00 12 /opt/my mill/mill\n" FIGURES (8, 4, 0, 0) \
  "3000-4000 r-xp 00002000 fe:00 12 /opt/my mill/mill\n" FIGURES (4, 4, 0, 0) \
  "a000-e000 rw-p 00000000 00:00 0          [heap]\n" FIGURES (16, 8, 7, 4) \
  "e000-f000 rw-p 00000000 00:00 0\n" FIGURES (4, 2, 1, 0) \
  "f000-10000 r--s 00000000 103:02 9 /opt/Rss: 9 kB (deleted)\n" FIGURES (4, 1, 0, 0) \
  "ffffffffff600000-ffffffffff601000 --xp 00000000 00:00 0 [vsyscall]\n" FIGURES (4, 0, 0, 0)
/* clang-format on */

static void
test_smaps (void)
{
  g_autoptr (BallastCapture) capture = import_text ("$ cat /proc/7/smaps\n" SMAPS);
  guint n_regions;
  const BallastRegion *regions = ballast_capture_get_regions (capture, &n_regions);

  assert_records (capture, "kind,type", "resident",
                  "Anonymous;[anon] 2048\n"
                  "Code and data;/opt/my mill/mill 8192\n"
                  "Files;/opt/Rss: 9 kB (deleted) 1024\n"
                  "Heap;[heap] 8192\n");
  g_assert_cmpint (get_total (capture, "virtual"), ==, 40960);
  g_assert_cmpint (get_total (capture, "dirty"), ==, 14336);
  g_assert_cmpint (get_total (capture, "dirty_swapped"), ==, 18432);
  g_assert_cmpuint (ballast_capture_find_metric (capture, "pss"), ==, BALLAST_NONE);
  g_assert_cmpuint (ballast_capture_get_default_metric (capture), ==,
                    ballast_capture_find_metric (capture, "resident"));
  g_assert_cmpuint (n_regions, ==, 6);
  g_assert_cmphex (regions[5].start, ==, G_GUINT64_CONSTANT (0xffffffffff600000));
  g_assert_true (ballast_capture_has_addresses (capture));
  assert_no_warnings (capture);
}

static void
test_smaps_cut (void)
{
  g_autoptr (BallastCapture) capture = import_text ("1000-3000 r--p 0 fe:00 12 /mill\n" FIGURES (
      8, 4, 0, 0) "3000-4000 rw-p 0 00:00 0\nSize: 4 kB\nRss: 1");

  g_assert_cmpint (get_total (capture, "resident"), ==, 4096);
  assert_warns (capture, "truncated");
}

static void
test_android_kinds (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "1000-2000 rw-p 0 00:01 5 /dev/ashmem/dalvik-main space (region space) (deleted)\nRss: 1 kB\n"
      "2000-3000 rw-p 0 fe:00 6 /data/dalvik-cache/arm64/boot.art\nRss: 2 kB\n"
      "3000-4000 rw-p 0 00:01 7 /dev/ashmem/libc malloc (deleted)\nRss: 4 kB\n"
      "4000-5000 r--p 0 fe:00 8 /data/app/kart/oat/arm64/base.vdex\nRss: 8 kB\n"
      "5000-6000 r--p 0 fe:00 9 /data/app/kart/base.apk\nRss: 16 kB\n"
      "6000-7000 rw-s 0 00:01 3 /dev/ashmem/CursorWindow (deleted)\nRss: 32 kB\n");

  assert_records (capture, "kind", "resident",
                  "Code and data 8192\nFiles 16384\nHeap 4096\nManaged 3072\nOther 32768\n");
}

static void
test_pmap_forms (void)
{
  g_autoptr (BallastCapture) plain =
      import_text ("7:   ./mill 3\n0000000000001000      8K r-x-- my mill\n0000000000003000      "
                   "4K rw---   [ anon ]\n total      12K\n");
  g_autoptr (BallastCapture) quiet =
      import_text ("7:   ./mill 3\n0000000000001000   8   4   0 r-x-- mill\n");
  g_autoptr (BallastCapture) old =
      import_text ("Address Kbytes RSS Anon Locked Mode Mapping\n00001000 8 - - - r-x-- "
                   "mill\n-------- ---\ntotal kB 20 - - -\n");
  g_autoptr (BallastCapture) devices =
      import_text ("7: mill\nAddress Kbytes Mode Offset Device Mapping\n00001000 8 r-x-- 00000000 "
                   "0fe:00000 mill\nmapped: 8K    writeable/private: 0K    shared: 0K\n");

  assert_records (plain, "type", "virtual", "[ anon ] 4096\nmy mill 8192\n");
  g_assert_cmpstr (get_fact (plain, "pid"), ==, "7");
  assert_no_warnings (plain);
  assert_records (quiet, "type", "resident", "mill 4096\n");
  assert_warns (quiet, "no line of totals");
  assert_records (old, "type", "virtual", "(unlisted) 12288\nmill 8192\n");
  g_assert_cmpuint (ballast_capture_get_n_metrics (old), ==, 1);
  assert_records (devices, "type", "virtual", "mill 8192\n");
  assert_no_warnings (devices);
}

/* One idle process, read in four ways. The figures are pmap's totals. */
static void
test_real_readings_agree (void)
{
  static const char *const names[] = { "smaps/mill.smaps", "smaps/mill.pmap-short.txt",
                                       "smaps/mill.pmap-long.txt", "smaps/mill.smaps_rollup" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (BallastCapture) capture = import_fixture (names[i]);
      gboolean is_rollup = g_str_has_suffix (names[i], "rollup");
      g_autofree char *types = dump_records (capture, "type", "resident");

      assert_no_warnings (capture);
      g_assert_cmpint (get_total (capture, "resident") / 1024, ==, 4652);
      g_assert_cmpint (get_total (capture, "dirty") / 1024, ==, 1912);
      g_assert_cmpint (ballast_capture_has_addresses (capture), ==, !is_rollup);
      g_assert_null (strstr (types, "mr mw"));
      if (!is_rollup)
        g_assert_cmpint (get_total (capture, "virtual") / 1024, ==, 80696);
    }
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/smaps/smaps", test_smaps);
  g_test_add_func ("/smaps/cut", test_smaps_cut);
  g_test_add_func ("/smaps/android", test_android_kinds);
  g_test_add_func ("/smaps/pmap-forms", test_pmap_forms);
  g_test_add_func ("/smaps/real-readings", test_real_readings_agree);
  return g_test_run ();
}
