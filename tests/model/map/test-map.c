#include "model/capture/ballast-builder.h"
#include "tests/model/map/sample-spaces.h"
#include "tests/support/ballast-test.h"
#include "tests/support/scratch.h"

#define N_SEEDS 24

/* A byte for each byte of a random space: 1 where a block lies. */
static guint8 *
dup_occupancy (BallastCapture *capture)
{
  guint8 *is_used = g_new0 (guint8, SAMPLE_SIZE);
  guint n;
  const BallastBlock *blocks = ballast_capture_get_blocks (capture, &n);

  for (guint i = 0; i < n; i++)
    memset (is_used + (blocks[i].address - SAMPLE_BASE), 1, blocks[i].size);

  return is_used;
}

static gint64
count_used (const guint8 *is_used, guint64 start, guint64 end)
{
  gint64 n = 0;

  for (guint64 address = start; address < end; address++)
    n += is_used[address - SAMPLE_BASE];

  return n;
}

static void
assert_figures (const BallastMapArea *area, const guint8 *is_used)
{
  BallastMapArea true_area = { 0 };
  gint64 hole = 0;

  for (guint64 page = area->start; page < area->end; page += SAMPLE_PAGE)
    {
      gint64 bytes = count_used (is_used, page, page + SAMPLE_PAGE);

      true_area.in_blocks += bytes;
      true_area.n_used_pages += bytes > 0;
      true_area.n_pinned_pages += bytes > 0 && bytes <= SAMPLE_PAGE / 8;
      for (guint64 address = page; address < page + SAMPLE_PAGE; address++)
        {
          gboolean is_hole = !is_used[address - SAMPLE_BASE] && (area->is_region || bytes > 0);

          hole = is_hole ? hole + 1 : 0;
          true_area.holes += is_hole;
          true_area.largest_hole = MAX (true_area.largest_hole, hole);
        }
    }

  g_assert_cmpint (area->in_blocks, ==, true_area.in_blocks);
  g_assert_cmpint (area->n_used_pages, ==, true_area.n_used_pages);
  g_assert_cmpint (area->n_pinned_pages, ==, true_area.n_pinned_pages);
  g_assert_cmpint (area->has_holes, ==, true_area.in_blocks > 0);
  if (!area->has_holes)
    return;

  true_area.cost = area->is_region ? area->dirty_swapped : true_area.n_used_pages * SAMPLE_PAGE;
  g_assert_cmpint (area->holes, ==, true_area.holes);
  g_assert_cmpint (area->largest_hole, ==, true_area.largest_hole);
  g_assert_cmpint (area->wasted, ==, MAX (true_area.cost - true_area.in_blocks, 0));
}

/* The slots cover the area without a gap, and no fold hides a block. */
static void
assert_slots (const BallastMap *map, const BallastMapArea *area, const guint8 *is_used)
{
  guint64 position = area->start, start, end;

  for (guint64 slot = 0; slot < area->n_slots; slot++, position = end)
    {
      gboolean is_page = ballast_map_get_slot (map, area, slot, &start, &end);

      g_assert_cmpuint (start, ==, position);
      g_assert_cmpuint (ballast_map_find_slot (map, area, start), ==, slot);
      g_assert_cmpuint (ballast_map_find_slot (map, area, end - 1), ==, slot);
      g_assert_cmpint (ballast_map_count_bytes (map, start, end), ==,
                       is_page ? count_used (is_used, start, end) : 0);
    }

  g_assert_cmpuint (position, ==, area->n_blocks > 0 ? area->end : area->start);
}

static void
test_against_brute_force (gconstpointer with_regions)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (BallastCapture) capture = new_random_space (seed, with_regions != NULL);
      g_autoptr (BallastMap) map = ballast_map_new (capture);
      g_autofree guint8 *is_used = dup_occupancy (capture);
      gint64 in_blocks = 0;

      for (const BallastMapArea *area = map->areas; area < map->areas + map->n_areas; area++)
        {
          g_assert_true (area == map->areas || area[-1].end <= area->start);
          g_assert_true (ballast_map_find_area (map, area->end - 1) == area);
          assert_figures (area, is_used);
          assert_slots (map, area, is_used);
          in_blocks += area->in_blocks;
        }

      g_assert_cmpint (in_blocks, >, 0);
      g_assert_cmpint (in_blocks, ==, count_used (is_used, SAMPLE_BASE, SAMPLE_BASE + SAMPLE_SIZE));
    }
}

static void
test_fragmented_region (void)
{
  g_autoptr (BallastCapture) sparse = new_even_space (1, 256, 128);
  g_autoptr (BallastCapture) dense = new_even_space (1, 256, 40960);
  g_autoptr (BallastMap) sparse_map = ballast_map_new (sparse);
  g_autoptr (BallastMap) dense_map = ballast_map_new (dense);
  BallastMapWaste found = ballast_map_sum_waste (sparse_map);
  BallastMapWaste none = ballast_map_sum_waste (dense_map);

  g_assert_cmpuint (none.n_areas, ==, 0);
  g_assert_cmpuint (found.n_areas, ==, 1);
  g_assert_cmpint (found.worst->wasted, ==, 1048576 - 2048);
  g_assert_cmpint (sparse_map->areas[0].n_pinned_pages, ==, 128);
}

static void
assert_no_holes (BallastCapture *capture)
{
  g_autoptr (BallastMap) map = ballast_map_new (capture);

  g_object_unref (capture);
  g_assert_cmpuint (map->n_blocks, >, 0);
  for (guint32 i = 0; i < map->n_areas; i++)
    g_assert_false (map->areas[i].has_holes);
}

static char *
dup_fixture (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fixtures", name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

/* The joined fixture without heap's report. */
static BallastCapture *
join_without_heap (void)
{
  GFile *folder = make_scratch_folder ("reports");

  for (const char *const *name = (const char *const[]){ "vmmap.txt", "leaks.txt", NULL };
       *name != NULL; name++)
    {
      g_autofree char *from = g_build_filename ("memgraph", "orchard", *name, NULL);
      g_autofree char *text = dup_fixture (from);

      write_scratch_file (folder, *name, text, -1);
    }

  return ballast_import_file (folder, NULL, NULL);
}

static void
test_unlisted_space_is_no_hole (void)
{
  g_autoptr (BallastCapture) joined = import_fixture ("memgraph/orchard");
  g_autoptr (BallastMap) map = ballast_map_new (joined);
  const BallastMapArea *tiny = ballast_map_find_area (map, 0x200000);

  assert_no_holes (import_fixture ("leaks/trees.txt"));
  assert_no_holes (import_fixture ("malloc_history/events.txt"));
  assert_no_holes (join_without_heap ());

  g_assert_cmpuint (map->page_size, ==, 16384);
  g_assert_true (tiny->has_holes);
  g_assert_cmpint (tiny->wasted, ==, 16384 - 160);
  g_assert_false (ballast_map_find_area (map, 0x400000)->has_holes);
  g_assert_cmpstr (ballast_map_get_block_name (map, ballast_map_find_block (map, 0x400000)), ==,
                   "dig");
}

static void
test_indices_become_addresses (void)
{
  g_autoptr (BallastCapture) based = import_fixture ("br/gc_snapshot_log_lighthouse");
  g_autoptr (BallastCapture) plain = import_text ("main;draw 4\n");
  g_autoptr (BallastMap) map = ballast_map_new (based);
  g_autoptr (BallastMap) empty = ballast_map_new (plain);

  g_assert_true (ballast_capture_has_addresses (based));
  g_assert_cmpint (ballast_map_find_block (map, 0x7f2000000000 + 320)->stated_size, ==, 320);
  g_assert_false (ballast_capture_has_addresses (plain));
  g_assert_cmpuint (empty->n_areas, ==, 0);
}

static void
test_absurd_addresses (void)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new ("heap");
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (BallastMap) map = NULL;

  ballast_builder_add_metric (builder, "bytes", "Bytes", BALLAST_UNIT_BYTES, NULL);
  ballast_builder_add_grouping (builder, "Stack", "stack");
  ballast_builder_add_block (builder, (BallastBlock){ 0, G_MAXINT64 });
  ballast_builder_add_block (builder, (BallastBlock){ 64, 0 });
  ballast_builder_add_block (builder, (BallastBlock){ 128, 32 });
  ballast_builder_add_block (builder, (BallastBlock){ 128, 16 });
  ballast_builder_add_block (builder, (BallastBlock){ G_MAXINT64, G_MAXINT64 });
  ballast_builder_add_block (builder, (BallastBlock){ G_MAXUINT64 - 8, 4096 });
  capture = ballast_builder_finish (builder, NULL);
  map = ballast_map_new (capture);

  g_assert_cmpuint (map->n_blocks, ==, 3);
  g_assert_cmpuint (ballast_map_count_bytes (map, 0, 4096), ==, 128 + 16);
  g_assert_cmpuint (map->n_areas, ==, 2);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/map/brute-force/runs", NULL, test_against_brute_force);
  g_test_add_data_func ("/map/brute-force/regions", "", test_against_brute_force);
  g_test_add_func ("/map/fragmented", test_fragmented_region);
  g_test_add_func ("/map/unlisted", test_unlisted_space_is_no_hole);
  g_test_add_func ("/map/indices", test_indices_become_addresses);
  g_test_add_func ("/map/absurd", test_absurd_addresses);
  return g_test_run ();
}
