#include <math.h>

#include "model/words/ballast-labels.h"
#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"
#include "widgets/charts/paint/ballast-palette.h"

/* WCAG's formula, on the eight bits that reach the screen. */
static double
get_luminance (BallastColour colour)
{
  const double channels[] = { colour.red, colour.green, colour.blue };
  const double weights[] = { 0.2126, 0.7152, 0.0722 };
  double sum = 0;

  for (guint i = 0; i < 3; i++)
    {
      double value = round (channels[i] * 255) / 255;

      g_assert_true (value >= 0 && value <= 1);
      sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4));
    }

  return sum;
}

static void
assert_legible (BallastPaint paint)
{
  double fill = get_luminance (paint.fill) + 0.05;
  double text = get_luminance (paint.text) + 0.05, quiet = get_luminance (paint.quiet_text) + 0.05;

  g_assert_cmpfloat (MAX (text / fill, fill / text), >=, 4.5);
  g_assert_cmpfloat (MAX (quiet / fill, fill / quiet), >=, 4.5);
}

static void
test_labels_are_legible_on_every_paint (void)
{
  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++)
    {
      const BallastPalette *palette = ballast_palette_get (is_dark);

      assert_legible (palette->page);
      for (guint tint = 0; tint < BALLAST_N_TINTS; tint++)
        for (guint shade = 0; shade < BALLAST_N_SHADES; shade++)
          if (shade != BALLAST_SHADE_SWATCH)
            assert_legible (palette->tiles[tint][shade]);
    }
}

static void
test_high_contrast (void)
{
  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++)
    {
      const BallastPalette *palette = ballast_palette_get_high_contrast (is_dark);
      BallastColour page = palette->page.fill;

      g_assert_cmpfloat (ballast_colour_get_contrast (palette->edge, page), >=, 3);
      g_assert_cmpfloat (ballast_colour_get_contrast (palette->page.quiet_text, page), >=, 7);
      g_assert_cmpfloat (ballast_colour_get_contrast (palette->grew_text, page), >=, 7);
      g_assert_cmpfloat (ballast_colour_get_contrast (palette->shrank_text, page), >=, 7);
      for (guint fill = 0; fill < BALLAST_N_FILLS; fill++)
        g_assert_cmpfloat (
            ballast_colour_get_contrast (palette->change_text, palette->changes[fill]), >=, 7);

      for (guint tint = 0; tint < BALLAST_N_TINTS; tint++)
        for (guint shade = 0; shade < BALLAST_N_SHADES; shade++)
          {
            BallastPaint paint = palette->tiles[tint][shade];

            if (shade == BALLAST_SHADE_LEAF || shade == BALLAST_SHADE_BAR)
              g_assert_cmpfloat (ballast_colour_get_contrast (palette->edge, paint.fill), >=, 3);
            if (shade != BALLAST_SHADE_SWATCH)
              g_assert_cmpfloat (MIN (ballast_colour_get_contrast (paint.text, paint.fill),
                                      ballast_colour_get_contrast (paint.quiet_text, paint.fill)),
                                 >=, 7);
          }
    }
}

/* Each name on @level has the tint that it had in the panes before. */
static void
assert_tints_agree (GHashTable *seen, const BallastPane *pane, guint level)
{
  for (BallastNodeId node = 1; pane->tree != NULL && node < pane->tree->n_nodes; node++)
    {
      guint own = pane->tree->nodes[node].label.level;
      guint tint = ((const guint8 *) g_bytes_get_data (pane->tints, NULL))[node];
      gpointer earlier;
      char *key;

      if (ballast_level_is_frame (level) ? !ballast_level_is_frame (own) : own != level)
        continue;

      key = g_strconcat (ballast_tree_get_library (pane->tree, node), "`",
                         ballast_tree_get_name (pane->tree, node), NULL);
      g_assert_cmpuint (tint, <, BALLAST_N_TINTS);
      if (g_hash_table_lookup_extended (seen, key, NULL, &earlier))
        g_assert_cmpuint (tint, ==, GPOINTER_TO_UINT (earlier));
      g_hash_table_insert (seen, key, GUINT_TO_POINTER (tint));
    }
}

static void
test_function_has_one_colour_in_every_view (void)
{
  for (guint seed = 0; seed < 30; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GArray) lines = plain_new_random (rand, 60, FALSE);
      g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_autoptr (BallastCapture) capture = NULL;

      /* Without libraries, colour follows the names. */
      FOR_EACH_LINE (line, lines)
      for (guint i = 0; i < line->n_steps && seed % 2 == 0; i++)
        line->steps[i].library = "";
      capture = plain_to_capture (lines);

      for (guint i = 0; i < 30; i++)
        {
          g_autoptr (BallastViewState) state = plain_new_random_state (rand);
          g_autoptr (BallastView) view = NULL;

          ballast_text_set (&state->chart, ballast_charts[i % 3]->id);
          ballast_text_set (&state->metric, i % 2 == 0 ? "bytes" : "count");
          view = new_view (capture, state);
          assert_tints_agree (seen, &view->pane, BALLAST_LEVEL_STACK);
          assert_tints_agree (seen, &view->callers, BALLAST_LEVEL_STACK);
          assert_tints_agree (seen, &view->callees, BALLAST_LEVEL_STACK);
        }
      g_assert_cmpuint (g_hash_table_size (seen), >=, 8);
    }
}

static void
test_region_type_has_one_colour_in_every_view (void)
{
  const BallastViewState *const states[] = {
    &(BallastViewState){ 0 },
    &(BallastViewState){ .grouping = "type" },
    &(BallastViewState){ .grouping = "zone,type,region", .metric = "virtual" },
    &(BallastViewState){ .chart = "flame", .inverted = TRUE },
  };
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/full.txt");
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    {
      g_autoptr (BallastViewState) state = ballast_view_state_copy (states[i]);
      g_autoptr (BallastView) view = new_view (capture, state);

      assert_tints_agree (seen, &view->pane, ballast_capture_find_attribute (capture, "type"));
    }
  g_assert_cmpuint (GPOINTER_TO_UINT (g_hash_table_lookup (seen, "`Stack")), ==, BALLAST_TINT_PINK);
}

static void
test_legend_gives_no_hue_twice (void)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (PlainLine));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  g_autoptr (BallastCapture) capture = NULL;
  BallastLegend legend;
  guint taken = 0;

  for (int i = 0; i < 26; i++)
    {
      const char library[] = { (char) ('a' + i * 7 % 26), '\0' };
      PlainLine line = {
        "", { { "run", g_string_chunk_insert (texts, library), "" } }, 1, { 100 - i * 7 % 26 }
      };

      g_array_append_val (lines, line);
    }
  capture = plain_to_capture (lines);
  ballast_legend_init (&legend, capture);

  g_assert_cmpuint (legend.n_entries, ==, BALLAST_N_HUES + 1);
  for (guint i = 0; i < BALLAST_N_HUES; i++)
    {
      g_assert_cmpint (ballast_legend_get_label (&legend, i)[0], ==, 'a' + i);
      taken |= 1u << legend.entries[i].tint;
    }
  g_assert_cmpuint (taken, ==, (1u << BALLAST_N_HUES) - 1);
  g_assert_cmpuint (legend.entries[BALLAST_N_HUES].tint, ==, BALLAST_TINT_OTHER);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/colours/contrast", test_labels_are_legible_on_every_paint);
  g_test_add_func ("/colours/high-contrast", test_high_contrast);
  g_test_add_func ("/colours/functions", test_function_has_one_colour_in_every_view);
  g_test_add_func ("/colours/region-types", test_region_type_has_one_colour_in_every_view);
  g_test_add_func ("/colours/legend", test_legend_gives_no_hue_twice);
  return g_test_run ();
}
