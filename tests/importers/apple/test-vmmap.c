#include "tests/support/ballast-test.h"

#define HEADING                                                                                    \
  "             VIRTUAL RESIDENT DIRTY SWAPPED VOLATILE NONVOL EMPTY REGION\n"                     \
  "REGION TYPE     SIZE     SIZE  SIZE    SIZE     SIZE   SIZE  SIZE  COUNT\n"
#define STACK_TABLE HEADING "Stack  64K 32K 32K 0K 0K 0K 0K 2\nTOTAL  64K 32K 32K 0K 0K 0K 0K 2\n"

static const char *
get_default_metric (BallastCapture *capture)
{
  return ballast_capture_get_metric (capture, ballast_capture_get_default_metric (capture))->name;
}

static void
test_regions_group_by_kind_and_type (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/full.txt");

  assert_no_warnings (capture);
  g_assert_cmpstr (get_default_metric (capture), ==, "dirty_swapped");
  assert_records (capture, "kind,type,region", "dirty_swapped",
                  "Code and data;unused but dirty shlib __DATA;0x1f0000100 128\n"
                  "GPU;IOSurface;1024x512 (BGRA) 2048K 'Canopy' 0x120000000 2097152\n"
                  "Heap;MALLOC_LARGE;0x140000000 10485760\n"
                  "Heap;MALLOC_LARGE;0x142000000 16777216\n"
                  "Managed;VM_ALLOCATE;0x110000000 3145728\n"
                  "Other;Memory Tag 241;0x111000000 16384\n"
                  "Other;page table in kernel 212992\n"
                  "Stacks;Stack;thread 2 0x16f000000 32768\n");
  assert_records (capture, "zone,library", "count",
                  " 7\nDefaultMallocZone_0x104200000 2\nLevel One [hd].pak 1\nOrchard 1\n"
                  "libprune.dylib 1\n");
  g_assert_cmpint (get_total (capture, "virtual"), ==, 40 << 20);
  g_assert_nonnull (strstr (ballast_capture_get_description (capture, "VM_ALLOCATE"), "Unity"));
  g_assert_nonnull (ballast_capture_get_description (capture, BALLAST_KIND_GPU));
}

static void
test_header_gives_properties (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/full.txt");

  g_assert_cmpstr (get_fact (capture, "process"), ==, "Orchard [beta] [410]");
  g_assert_cmpstr (get_fact (capture, "pid"), ==, "410");
  g_assert_cmpstr (get_fact (capture, "time"), ==, "2025-05-06 09:30:00.250 +0200");
  g_assert_null (get_fact (capture, "version"));
  g_assert_cmpstr (get_fact (capture, "physical_footprint"), ==,
                   ballast_format_bytes (40 << 20).text);
  g_assert_true (g_str_has_prefix (get_fact (capture, "footprint_gap"), "8.7"));
}

static void
test_map_and_zones_are_kept (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/full.txt");
  guint n_regions, n_zones;
  const BallastRegion *regions = ballast_capture_get_regions (capture, &n_regions);
  const BallastZone *zones = ballast_capture_get_zones (capture, &n_zones);

  /* Neither the submap nor the page tables; the carveout is in the map and in no total. */
  g_assert_cmpuint (n_regions, ==, 11);
  g_assert_cmphex (regions[0].end, ==, 0x104100000);
  g_assert_cmpuint (regions[0].record, !=, BALLAST_NONE);
  g_assert_cmphex (regions[10].start, ==, 0x1000000000);
  g_assert_cmpuint (regions[10].record, ==, BALLAST_NONE);

  g_assert_cmpuint (n_zones, ==, 1);
  g_assert_cmpint (zones[0].dirty_swapped, ==, 26 << 20);
  g_assert_cmpint (zones[0].allocated, ==, 24 << 20);
  g_assert_cmpint (zones[0].n_allocations, ==, 3);
  g_assert_cmpint (zones[0].fragmentation, ==, 2 << 20);
}

static void
test_summary_with_new_names (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/summary.txt");

  assert_no_warnings (capture);
  assert_records (capture, "kind,type,region", "dirty_swapped",
                  "Heap;Malloc Small 4194304\nManaged;Untagged 2097152\n"
                  "Other;App-Specific Tag 2 1048576\n");
  g_assert_cmpstr (get_fact (capture, "footprint_gap"), ==, "None, within rounding");
}

static void
test_pages (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/pages.txt");
  g_autoptr (BallastCapture) list = import_text ("Stack 10000-20000 [ 16 3 2 0] rw-/rwx SM=PRV\n");
  g_autoptr (BallastCapture) guessed =
      import_text ("Code Type: ARM64\n  VIRTUAL REGION\nREGION TYPE  PAGES COUNT\n"
                   "Stack 2 1\nTOTAL 2 1\n");
  guint n;

  assert_no_warnings (capture);
  assert_records (capture, "type", "dirty", "MALLOC_TINY 81920\n__DATA 4096\n");
  g_assert_cmpint (ballast_capture_get_zones (capture, &n)->allocated, ==, 960);
  g_assert_cmpstr (get_fact (capture, "process"), ==, "graft [52]");
  assert_records (list, "type", "dirty", "Stack 8192\n");
  assert_records (guessed, "type", "virtual", "Stack 32768\n");
  assert_warns (guessed, "assumed");
}

static void
test_old_layouts (void)
{
  g_autoptr (BallastCapture) folded = import_fixture ("vmmap/format-2.2.txt");
  g_autoptr (BallastCapture) brackets = import_fixture ("vmmap/brackets.txt");
  guint n;

  assert_no_warnings (folded);
  g_assert_cmpstr (get_default_metric (folded), ==, "resident");
  g_assert_cmpuint (ballast_capture_find_metric (folded, "dirty"), ==, BALLAST_NONE);
  assert_records (
      folded, "type", "count",
      "MALLOC 2\nMALLOC (admin) 1\nMALLOC_LARGE (reserved) 1\nVM_ALLOCATE (reserved) 1\n");
  g_assert_cmpint (ballast_capture_get_zones (folded, &n)->dirty_swapped, ==, BALLAST_UNKNOWN);

  assert_no_warnings (brackets);
  assert_records (brackets, "type", "virtual",
                  "MALLOC 1073741824\nVM_ALLOCATE ? 12288\n__TEXT 921600\n");
}

static void
test_crash_report (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/crash-report.txt");
  guint n_regions;

  assert_no_warnings (capture);
  ballast_capture_get_regions (capture, &n_regions);
  g_assert_cmpuint (n_regions, ==, 0);
  assert_records (capture, "type", "count", "MALLOC 4\nMemory Tag 249 1\n__TEXT 7\n");
  assert_refused ("VM Regions Near 0x10:\n--> __TEXT 1000-2000 [ 4K] r-x/rwx SM=COW\n",
                  "found neither");
}

static void
test_stacks_start_at_the_innermost_frame (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/stacks.txt");

  assert_no_warnings (capture);
  assert_records (capture, "stack,type", "dirty",
                  "Stack 32768\nmain;grow_heap;mmap;VM_ALLOCATE 2097152\n");
}

static void
test_table_is_the_truth (void)
{
  g_autoptr (BallastCapture) fewer =
      import_text ("Stack 10000-18000 [ 32K 8K 8K 0K] rw-/rwx SM=PRV\n...\n" STACK_TABLE);
  g_autoptr (BallastCapture) more =
      import_text ("Stack 10000-90000 [ 512K 8K 8K 0K] rw-/rwx SM=PRV\n" STACK_TABLE);

  assert_records (fewer, "type,region", "dirty", "Stack;(unlisted) 24576\nStack;0x10000 8192\n");
  assert_warns (fewer, "incomplete");
  assert_records (more, "type,region", "virtual", "Stack 65536\n");
  assert_warns (more, "differs");
}

static void
test_fragments_warn (void)
{
  g_autoptr (BallastCapture) cut =
      import_text ("__TEXT 1000-2000 [ 4K 4K 0K 0K] r-x/r-x SM=COW\n"
                   "Stack 10000-18000 [ 32K 8K 8K 0K] rw-/rwx SM=PRV\n" HEADING
                   "Stack  32K 8K 8K 0K 0K 0K 0K 1\n");
  g_autoptr (BallastCapture) filtered =
      import_text ("Stack  64K 32K 32K 0K 0K 0K 0K 2\nTOTAL  96K 48K 48K 0K 0K 0K 0K 3\n");
  g_autoptr (BallastCapture) twice = import_text (STACK_TABLE STACK_TABLE);

  assert_records (cut, "type", "virtual", "Stack 32768\n__TEXT 4096\n");
  assert_warns (cut, "no TOTAL");
  assert_records (filtered, "type", "dirty", "(unlisted) 16384\nStack 32768\n");
  assert_records (twice, "type", "dirty", "Stack 32768\n");
  assert_warns (twice, "several reports");
}

static void
test_overflow_is_refused (void)
{
  assert_refused (
      HEADING "a  8000000000G 0K 0K 0K 0K 0K 0K 1\nb  8000000000G 0K 0K 0K 0K 0K 0K 1\n", "2^63");
}

static void
test_source_code_is_refused (void)
{
  assert_refused (" * Stack 10000-18000 [ 32K] rw-/rwx SM=PRV\n"
                  "puts (\"Stack  64K 32K 32K 0K 0K 0K 0K 2\n",
                  "ballast formats");
}

static void
test_prefixed_lines (void)
{
#define TABLE(prefix)                                                                              \
  prefix "Stack   64K  32K  32K  0K  0K  0K  0K  2\n" prefix                                       \
         "TOTAL   64K  32K  32K  0K  0K  0K  0K  2\n" prefix                                       \
         "TOTAL, minus reserved VM space   64K  32K  32K  0K  0K  0K  0K  2\n"
  g_autoptr (BallastCapture) quoted = import_text (TABLE ("> > "));
  g_autoptr (BallastCapture) logged = import_text (TABLE ("[ci] "));

  assert_records (quoted, "type", "dirty", "Stack 32768\n");
  assert_no_warnings (quoted);
  g_assert_cmpint (get_total (logged, "dirty"), ==, 32768);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/importers/vmmap/regions-group-by-kind-and-type",
                   test_regions_group_by_kind_and_type);
  g_test_add_func ("/importers/vmmap/header-gives-properties", test_header_gives_properties);
  g_test_add_func ("/importers/vmmap/map-and-zones-are-kept", test_map_and_zones_are_kept);
  g_test_add_func ("/importers/vmmap/summary-with-new-names", test_summary_with_new_names);
  g_test_add_func ("/importers/vmmap/pages", test_pages);
  g_test_add_func ("/importers/vmmap/old-layouts", test_old_layouts);
  g_test_add_func ("/importers/vmmap/crash-report", test_crash_report);
  g_test_add_func ("/importers/vmmap/stacks-start-at-the-innermost-frame",
                   test_stacks_start_at_the_innermost_frame);
  g_test_add_func ("/importers/vmmap/table-is-the-truth", test_table_is_the_truth);
  g_test_add_func ("/importers/vmmap/fragments-warn", test_fragments_warn);
  g_test_add_func ("/importers/vmmap/overflow-is-refused", test_overflow_is_refused);
  g_test_add_func ("/importers/vmmap/source-code-is-refused", test_source_code_is_refused);
  g_test_add_func ("/importers/prefixed-lines", test_prefixed_lines);
  return g_test_run ();
}
