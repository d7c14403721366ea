/* fixtures/memgraph/orchard is written to the descriptions of the four reports. */

#include "model/view/ballast-why.h"
#include "tests/support/ballast-test.h"
#include "tests/support/scratch.h"

#define LOG_HEADER "Index\tParent\tType\tSize\n"

/* Copies one of the fixture's reports, with @old, unless NULL, replaced. */
static GFile *
copy_report (GFile *folder, const char *tool, const char *name, const char *old, const char *new)
{
  g_autofree char *report = g_strconcat (tool, ".txt", NULL);
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "fixtures", "memgraph", "orchard", report, NULL);
  g_autofree char *contents = NULL;
  g_autoptr (GString) text = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  text = g_string_new (contents);
  if (old != NULL)
    g_assert_cmpuint (g_string_replace (text, old, new, 0), >, 0);

  return write_scratch_file (folder, name, text->str, -1);
}

static void
assert_parts (GFile *file, const char *expected)
{
  g_autoptr (GPtrArray) parts = ballast_import_list_parts (file);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < parts->len; i++)
    {
      g_autofree char *name = g_file_get_basename (parts->pdata[i]);

      g_string_append_printf (names, "%s%s", i > 0 ? " " : "", name);
    }

  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_reports_nest (void)
{
  static const char *const sizes[] = { "virtual", "resident", "dirty", "swapped", "dirty_swapped" };
  g_autoptr (BallastCapture) capture = import_fixture ("memgraph/orchard");
  g_autoptr (BallastCapture) vmmap = import_fixture ("memgraph/orchard/vmmap.txt");

  assert_no_warnings (capture);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autofree char *regions = dump_records (vmmap, "kind,type,region", sizes[i]);

      assert_records (capture, "kind,type,region", sizes[i], regions);
    }

  /* Canopy spans two regions, of which one is partly untouched. */
  assert_records (capture, "type,class,stack", "dirty_swapped",
                  "MALLOC_LARGE;Canopy;main;shade 229376\n"
                  "MALLOC_TINY;(free) 16224\n"
                  "MALLOC_TINY;Grove;main;plant 32\n"
                  "MALLOC_TINY;Sapling 64\n"
                  "MALLOC_TINY;Sapling;main;sow 64\n"
                  "VM_ALLOCATE;(no class);main;dig 16384\n"
                  "VM_ALLOCATE;(unattributed) 49152\n"
                  "__DATA 16384\n");
  assert_records (capture, "leaked", "count", "Leaked 2\nNot leaked 3\n");
  g_assert_cmpstr (get_fact (capture, "footprint_gap"), ==,
                   "80.0 KiB of the footprint is in no region");
  g_assert_cmpstr (get_fact (capture, "allocation_events"), ==, "6");
}

/* The blocks no longer fill the region's 96 KiB, of which a third is swapped. */
static void
test_dirty_and_swapped_add_up (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastCapture) capture = NULL;

  copy_report (folder, "vmmap", "a", NULL, NULL);
  copy_report (folder, "heap", "b", "Canopy (262144 bytes)", "Canopy (73728 bytes)");
  capture = import_file (folder);
  assert_records (capture, "class", "swapped", "(free) 8192\nCanopy 24576\n");

  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
    {
      const char *const names[] = { "dirty_swapped", "dirty", "swapped", "resident", "virtual" };
      gint64 values[G_N_ELEMENTS (names)];

      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        values[i] = ballast_capture_get_record_values (
            capture, ballast_capture_find_metric (capture, names[i]))[record];
      g_assert_cmpint (values[0], ==, values[1] + values[2]);
      g_assert_cmpint (values[2] + values[3], <=, values[4]);
    }
}

static void
test_address_leads_to_its_block (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("memgraph/orchard");
  BallastWhy why;

  g_assert_true (ballast_why (capture, "0x330000", &why, NULL));
  g_assert_cmpstr (why.class_name, ==, "Canopy");
  g_assert_cmpint (why.size, ==, 262144);
  g_assert_cmpstr (ballast_capture_get_string (capture, why.region->type), ==, "MALLOC_LARGE");
  g_assert_cmpuint (why.stack, !=, BALLAST_STACK_ROOT);

  g_assert_true (ballast_why (capture, "0x200040", &why, NULL));
  g_assert_cmpstr (why.class_name, ==, "Sapling");
  g_assert_cmpuint (why.object, !=, BALLAST_NONE);
}

static void
test_rest_is_free_only_when_all_blocks_are_known (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastCapture) capture = NULL;

  copy_report (folder, "vmmap", "a", NULL, NULL);
  copy_report (folder, "heap", "b", "0x200100: Sapling (64 bytes)\n", "");
  capture = import_file (folder);
  assert_records (capture, "type,class", "dirty",
                  "MALLOC_LARGE;Canopy 196608\n"
                  "MALLOC_TINY;(unattributed) 16288\n"
                  "MALLOC_TINY;Grove 32\n"
                  "MALLOC_TINY;Sapling 64\n"
                  "VM_ALLOCATE 65536\n"
                  "__DATA 16384\n");
}

static void
test_block_outside_the_regions_is_a_warning (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastCapture) capture = NULL;

  copy_report (folder, "vmmap", "a", NULL, NULL);
  copy_report (folder, "heap", "b", "0x200100", "0x900100");
  capture = import_file (folder);
  assert_warns (capture, "in none of vmmap's regions");
  g_assert_cmpint (get_total (capture, "dirty"), ==, 288 << 10);
}

static void
test_other_processes_and_times_do_not_join (void)
{
  static const char *const changes[][2] = {
    { "[410]", "[411]" },
    { "09:00:00.000", "09:00:01.000" },
    { "09:30:00.250", "09:30:00.251" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      GFile *folder = make_scratch_folder ("");
      g_autoptr (GPtrArray) captures = NULL;

      copy_report (folder, "heap", "a", changes[i][0], changes[i][1]);
      copy_report (folder, "leaks", "b", NULL, NULL);
      copy_report (folder, "vmmap", "c", NULL, NULL);
      captures = ballast_import_list_folder (folder, NULL, NULL);
      g_assert_cmpuint (captures->len, ==, 2);
      assert_parts (captures->pdata[0], "a");
      assert_parts (captures->pdata[1], "c b");
    }
}

static void
test_each_instant_is_a_capture (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (GPtrArray) captures = NULL;
  g_autoptr (BallastCapture) joined = NULL;
  g_autoptr (BallastCapture) alone = NULL;

  g_ptr_array_add (files, copy_report (folder, "vmmap", "v1", NULL, NULL));
  g_ptr_array_add (files, copy_report (folder, "heap", "h2", "09:30", "09:40"));
  g_ptr_array_add (files, copy_report (folder, "vmmap", "v2", "09:30", "09:40"));
  g_ptr_array_add (files, copy_report (folder, "heap", "h1", NULL, NULL));
  captures = ballast_import_gather (files);
  g_assert_cmpuint (captures->len, ==, 2);
  assert_parts (captures->pdata[0], "v1 h1");
  assert_parts (captures->pdata[1], "v2 h2");

  joined = import_file (captures->pdata[0]);
  alone = import_file (files->pdata[0]);
  g_assert_cmpstr (ballast_capture_get_format (joined), ==, "memgraph");
  g_assert_cmpstr (ballast_capture_get_format (alone), ==, "vmmap");
}

static void
test_one_tool_alone_does_not_join (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (GPtrArray) captures = NULL;

  copy_report (folder, "vmmap", "a", NULL, NULL);
  copy_report (folder, "vmmap", "b", NULL, NULL);
  captures = ballast_import_list_folder (folder, NULL, NULL);
  g_assert_cmpuint (captures->len, ==, 2);
}

static void
test_parts_are_listed (void)
{
  GFile *reports = make_scratch_folder (""), *logs = make_scratch_folder ("");
  GFile *vmmap = copy_report (reports, "vmmap", "v", NULL, NULL);
  GFile *log = write_scratch_file (logs, "1.br", "# capture: one\n" LOG_HEADER, -1);

  copy_report (reports, "heap", "h", NULL, NULL);
  assert_parts (reports, "v h");
  assert_parts (vmmap, "v");

  write_scratch_file (logs, "0.br", "# capture: one\n" LOG_HEADER, -1);
  write_scratch_file (logs, "notes.txt", "", -1);
  assert_parts (logs, "0.br 1.br");
  write_scratch_file (logs, "2.br", "# capture: two\n" LOG_HEADER, -1);
  assert_parts (log, "0.br 1.br");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/memgraph/dirty-and-swapped-add-up", test_dirty_and_swapped_add_up);
  g_test_add_func ("/memgraph/nest", test_reports_nest);
  g_test_add_func ("/memgraph/address", test_address_leads_to_its_block);
  g_test_add_func ("/memgraph/rest", test_rest_is_free_only_when_all_blocks_are_known);
  g_test_add_func ("/memgraph/outside", test_block_outside_the_regions_is_a_warning);
  g_test_add_func ("/memgraph/strangers", test_other_processes_and_times_do_not_join);
  g_test_add_func ("/memgraph/instants", test_each_instant_is_a_capture);
  g_test_add_func ("/memgraph/one-tool", test_one_tool_alone_does_not_join);
  g_test_add_func ("/memgraph/parts", test_parts_are_listed);
  return g_test_run ();
}
