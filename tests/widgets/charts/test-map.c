#include "tests/model/map/sample-spaces.h"
#include "widgets/charts/ballast-charts.h"
#include "widgets/charts/map/ballast-map-painter.h"
#include "widgets/charts/map/ballast-map-zoom.h"

#define N_SEEDS 12
#define SLACK 1e-6

static const BallastStyle style = { FALSE, "Sans", 13 };

static BallastViewport
fit (guint seed)
{
  BallastView view = { .chart = ballast_chart_kinds_find (ballast_charts, "map") };

  return seed % 4 < 2 ? ballast_view_fit_viewport (&view, &style, 800, 330)
                      : ballast_view_fit_viewport (&view, &style, 1600, 900);
}

static gboolean
overlap (BallastRect a, BallastRect b)
{
  return MIN (a.x + a.width, b.x + b.width) - MAX (a.x, b.x) > SLACK &&
         MIN (a.y + a.height, b.y + b.height) - MAX (a.y, b.y) > SLACK;
}

static BallastMapSpot
pick_middle (const BallastMap *map, BallastViewport viewport, BallastRect rect)
{
  return ballast_map_pick (map, viewport, rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static void
test_cards_tile_the_picture_in_order (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (BallastCapture) capture =
          seed > 0 ? new_random_space (seed, seed % 3 != 0) : new_even_space (5000, 2, 1);
      g_autoptr (BallastMap) map = ballast_map_new (capture);
      BallastViewport viewport = fit (seed);
      g_autoptr (GArray) array = ballast_map_lay_out (map, viewport);
      const BallastMapCard *cards = (gpointer) array->data;
      guint32 next = 0;
      double covered = 0;

      for (guint i = 0; i < array->len; i++)
        {
          g_assert_cmpuint (cards[i].first, ==, next);
          g_assert_cmpuint (pick_middle (map, viewport, cards[i].share).card.first, ==, next);
          g_assert_cmpuint (
              ballast_map_locate (map, viewport, map->areas[next].start, TRUE).card.first, ==,
              next);
          for (guint j = 0; j < i; j++)
            g_assert_false (overlap (cards[i].share, cards[j].share) ||
                            overlap (cards[i].rect, cards[j].rect));

          next += cards[i].n_areas;
          covered += cards[i].share.width * cards[i].share.height;
        }

      g_assert_cmpuint (next, ==, map->n_areas);
      g_assert_cmpfloat_with_epsilon (covered, viewport.width * viewport.height, 0.01);
      g_assert_cmpint (ballast_map_pick (map, viewport, -1, 5).kind, ==, BALLAST_SPOT_NOTHING);
    }
}

/* Gives the viewport in which it is shown. */
static BallastViewport
assert_block_is_reached (const BallastMap *map, BallastViewport viewport, guint32 index)
{
  const BallastMapBlock *block = &map->blocks[index];
  BallastMapSpot spot;

  viewport = ballast_map_zoom_to (map, viewport, block->start, FALSE);
  spot = ballast_map_locate (map, viewport, block->start, FALSE);
  g_assert_cmpint (spot.kind, ==, BALLAST_SPOT_BLOCK);
  g_assert_cmpuint (spot.start, ==, block->start);
  if (MIN (spot.rect.width, spot.rect.height) >= 3)
    {
      spot = pick_middle (map, viewport, spot.rect);
      g_assert_cmpint (spot.kind, ==, BALLAST_SPOT_BLOCK);
      g_assert_cmpuint (spot.start, ==, block->start);
    }

  return viewport;
}

static void
test_any_block_can_be_zoomed_to_and_picked (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (BallastCapture) capture = new_random_space (seed, seed % 3 != 0);
      g_autoptr (BallastMap) map = ballast_map_new (capture);

      for (guint32 i = 0; i < map->n_blocks; i += map->n_blocks / 25 + 1)
        {
          BallastViewport viewport = assert_block_is_reached (map, fit (seed), i);

          for (guint level = 0; level < 2; level++)
            viewport = ballast_map_zoom_out (map, viewport);
          g_assert_cmpfloat (viewport.scale, ==, 1);
        }
    }
}

static void
test_every_place_has_words (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (BallastCapture) capture = new_random_space (seed, seed % 3 != 0);
      g_autoptr (BallastMap) map = ballast_map_new (capture);
      BallastViewport viewport = fit (seed);

      for (guint i = 0; i < 200; i++)
        {
          double x = g_rand_double (rand) * viewport.width;
          double y = g_rand_double (rand) * viewport.height;
          BallastMapSpot spot = ballast_map_pick (map, viewport, x, y);
          g_auto (BallastTip) tip = ballast_map_spot_describe (map, &spot);

          g_assert_true (ballast_map_find_area (map, spot.address) == &map->areas[spot.card.first]);
          g_assert_true (spot.start <= spot.address && spot.address < spot.end);
          g_assert_cmpstr (tip.title, !=, "");
          g_assert_nonnull (strstr (tip.figures, ballast_format_address (spot.start).text));
          viewport = ballast_map_magnify (map, viewport, i % 20 == 19 ? 0 : 1.4, x, y);
        }
    }
}

static guint32
to_pixel (BallastColour colour)
{
  return (guint32) (colour.red * 255 + 0.5) << 16 | (guint32) (colour.green * 255 + 0.5) << 8 |
         (guint32) (colour.blue * 255 + 0.5);
}

/* Paints, and counts the pixels above the legend that have the colour of fragmentation. */
static guint
count_alarm (const BallastMap *map, BallastViewport viewport, gboolean is_dark)
{
  int width = (int) viewport.width, height = (int) viewport.height;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  guint32 alarm = to_pixel (ballast_palette_get (is_dark)->changes[BALLAST_FILL_GREW]);
  cairo_t *cr = cairo_create (surface);
  const guint32 *pixels;
  guint n = 0;

  ballast_paint_map_viewport (cr, map, &(BallastStyle){ is_dark, "Sans", 13 }, viewport);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush (surface);
  pixels = (gpointer) cairo_image_surface_get_data (surface);
  for (int i = 0; i < width * height; i++)
    n += (pixels[i] & 0xffffff) == alarm;

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return n;
}

static void
test_only_a_fragmented_region_is_marked (void)
{
  g_autoptr (BallastCapture) sparse = new_even_space (1, 256, 128);
  g_autoptr (BallastCapture) dense = new_even_space (1, 256, 40960);
  g_autoptr (BallastMap) sparse_map = ballast_map_new (sparse);
  g_autoptr (BallastMap) dense_map = ballast_map_new (dense);

  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++)
    {
      g_assert_cmpuint (count_alarm (sparse_map, fit (0), is_dark), >, 5000);
      g_assert_cmpuint (count_alarm (dense_map, fit (0), is_dark), ==, 0);
    }
}

/* These would stall anything that is quadratic, or that visits every page. */
static void
test_extremes (void)
{
  static const struct
  {
    guint n_regions;
    guint64 pages_each;
    guint blocks_each;
  } shapes[] = { { 100000, 2, 10 }, { 1, 250000, 1000000 }, { 2, 1u << 28, 1000 } };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (BallastCapture) capture =
          new_even_space (shapes[i].n_regions, shapes[i].pages_each, shapes[i].blocks_each);
      g_autoptr (BallastMap) map = ballast_map_new (capture);
      g_autoptr (GArray) cards = ballast_map_lay_out (map, fit (2));

      g_assert_cmpuint (map->n_areas, ==, shapes[i].n_regions);
      g_assert_cmpuint (cards->len, <, 20000);
      g_assert_cmpint (count_alarm (map, fit (2), FALSE) > 0, ==, i > 0);
      count_alarm (map, assert_block_is_reached (map, fit (2), map->n_blocks / 3), TRUE);
    }
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/draw/map/cards", test_cards_tile_the_picture_in_order);
  g_test_add_func ("/draw/map/blocks", test_any_block_can_be_zoomed_to_and_picked);
  g_test_add_func ("/draw/map/words", test_every_place_has_words);
  g_test_add_func ("/draw/map/marked", test_only_a_fragmented_region_is_marked);
  g_test_add_func ("/draw/map/extremes", test_extremes);
  return g_test_run ();
}
