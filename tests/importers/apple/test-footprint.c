/* The fixtures were written to a description of footprint's output. */

#include "tests/support/ballast-test.h"
#include "tests/support/scratch.h"

#define TITLE(size) "Orchard [410]: 64-bit    Footprint: " size " (4096 bytes per page)\n"
#define HEADING "Dirty Clean Reclaimable Regions Category\n"
#define REPORT(size) TITLE (size) HEADING size " 0 B 0 B 1 IOKit\n" size " 0 B 0 B 1 TOTAL\n"

static void
test_swapped_is_part_of_dirty (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("footprint/orchard.txt");

  assert_no_warnings (capture);
  assert_records (capture, "kind", "dirty",
                  "Code and data 16384\nGPU 98304\nHeap 245760\nManaged 49152\n");
  assert_records (capture, "type", "swapped", "MALLOC_LARGE 32768\n");
  assert_records (capture, "type", "clean", "__DATA 32768\n");
  g_assert_cmpint (get_total (capture, "count"), ==, 6);
  g_assert_cmpstr (get_fact (capture, "physical_footprint_peak"), ==,
                   ballast_format_bytes (2 << 20).text);
}

static void
test_pages_are_multiplied (void)
{
  g_autoptr (BallastCapture) json = import_fixture ("footprint/pages.json");
  g_autoptr (BallastCapture) text =
      import_text (TITLE ("3") HEADING "3 0 0 2 tag 7\n3 0 0 2 TOTAL\n");

  assert_no_warnings (json);
  assert_records (json, "process,type", "dirty",
                  "Orchard [410];IOKit 8192\nOrchard [410];Malloc Small 20480\n");
  g_assert_cmpint (get_total (json, "count"), ==, 4);
  assert_records (text, "type", "dirty", "tag 7 12288\n");
  assert_refused (HEADING "3 0 0 2 tag 7\n", "table of categories");
}

static void
test_summary_is_the_total (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("footprint/two-processes.txt");
  g_autoptr (BallastCapture) processes = NULL;
  g_autofree char *text = NULL;

  assert_no_warnings (capture);
  assert_records (capture, "type", "dirty", "IOSurface 250\ntag 22 300\n");

  g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "fixtures", "footprint", "two-processes.txt", NULL), &text,
      NULL, NULL);
  processes = import_text_choosing (text, "table", "processes");
  assert_records (processes, "process", "dirty", "Orchard [410] 300\nPress [GPU] [411] 200\n");
}

static void
test_missing_rows_are_unlisted (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (TITLE ("90 B") HEADING "60 B 0 B 0 B 1 IOKit\n");

  assert_warns (capture, "no TOTAL row");
  assert_records (capture, "type", "dirty", "(unlisted) 30\nIOKit 60\n");
}

static void
test_unlisted_regions_are_no_fault (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (TITLE ("60 B") HEADING "60 B 0 B 0 B 1 IOKit\n60 B 0 B 0 B 3 TOTAL\n");

  assert_no_warnings (capture);
  assert_records (capture, "type", "count", "IOKit 1\n");
}

static void
test_categories_may_be_left_out (void)
{
  g_autoptr (BallastCapture) one = import_text (TITLE ("60 B"));
  g_autoptr (BallastCapture) two =
      import_text (TITLE ("60 B") "Press [411]: 64-bit    Footprint: 30 B (4096 bytes per page)\n"
                                  "Summary Footprint: 80 B\n");
  g_autoptr (BallastCapture) json =
      import_text ("{\"bytes per unit\":1,\"processes\":[{\"pid\":7,\"footprint\":60}]}");

  assert_records (one, "type", "dirty", "(unlisted) 60\n");
  assert_records (two, "type", "dirty", "(unlisted) 80\n");
  assert_records (json, "type", "dirty", "(unlisted) 60\n");
  assert_no_warnings (one);
  assert_no_warnings (two);
  assert_no_warnings (json);
}

static void
copy_fixture (GFile *folder, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *text = NULL;

  g_file_get_contents (g_test_get_filename (G_TEST_DIST, "fixtures", path, NULL), &text, NULL,
                       NULL);
  write_scratch_file (folder, name, text, -1);
}

static void
test_joins_a_memgraph (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (BallastCapture) plain = import_fixture ("memgraph/orchard");

  copy_fixture (folder, "memgraph/orchard/vmmap.txt");
  copy_fixture (folder, "memgraph/orchard/heap.txt");
  copy_fixture (folder, "footprint/orchard.txt");
  capture = import_file (folder);

  assert_no_warnings (capture);
  g_assert_cmpint (get_total (capture, "dirty_swapped"), ==, get_total (plain, "dirty_swapped"));
  g_assert_cmpint (get_total (capture, "footprint"), ==, 400 << 10);
  assert_records (capture, "type", "footprint",
                  "MALLOC_LARGE 229376\nMALLOC_TINY 16384\n"
                  "Owned physical footprint (unmapped) (graphics) 98304\n"
                  "VM_ALLOCATE 49152\n__DATA 16384\n");
}

static void
test_joins_only_without_doubt (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (GPtrArray) apart = NULL;

  copy_fixture (folder, "memgraph/orchard/vmmap.txt");
  write_scratch_file (folder, "early", REPORT ("60 KB"), -1);
  capture = import_file (folder);
  assert_warns (capture, "different moments");

  write_scratch_file (folder, "late", REPORT ("70 KB"), -1);
  apart = ballast_import_list_folder (folder, NULL, NULL);
  g_assert_cmpuint (apart->len, ==, 3);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/footprint/swapped-is-part-of-dirty", test_swapped_is_part_of_dirty);
  g_test_add_func ("/footprint/pages-are-multiplied", test_pages_are_multiplied);
  g_test_add_func ("/footprint/summary-is-the-total", test_summary_is_the_total);
  g_test_add_func ("/footprint/missing-rows-are-unlisted", test_missing_rows_are_unlisted);
  g_test_add_func ("/footprint/unlisted-regions-are-no-fault", test_unlisted_regions_are_no_fault);
  g_test_add_func ("/footprint/no-categories", test_categories_may_be_left_out);
  g_test_add_func ("/footprint/joins-a-memgraph", test_joins_a_memgraph);
  g_test_add_func ("/footprint/joins-only-without-doubt", test_joins_only_without_doubt);

  return g_test_run ();
}
