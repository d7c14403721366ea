#include <glib/gi18n.h>
#include <math.h>

#include "model/words/ballast-labels.h"
#include "widgets/charts/paint/ballast-lettering.h"
#include "widgets/charts/tiles/ballast-tile-painter.h"

static void
paint_change_legend (BallastLettering *lettering,
                     const BallastView *view,
                     const BallastPalette *palette,
                     BallastRect rect)
{
  const BallastComparison *comparison = view->comparison;
  gboolean has_noise =
      ballast_comparison_has_runs (comparison) ||
      comparison->sample_weights[BALLAST_SIDE_A] + comparison->sample_weights[BALLAST_SIDE_B] > 0;
  gboolean is_pruned =
      comparison->is_pruned[BALLAST_SIDE_A] || comparison->is_pruned[BALLAST_SIDE_B];
  const struct
  {
    BallastChangeFill fill;
    const char *label;
  } entries[] = {
    { BALLAST_FILL_GREW, _ ("Grew or new") },
    { BALLAST_FILL_GREW_BELOW, !ballast_view_nests_tiles (view) ? _ ("Grew in callees") : NULL },
    { BALLAST_FILL_SHRANK, _ ("Shrank") },
    { BALLAST_FILL_GONE, _ ("Gone") },
    { BALLAST_FILL_SAME, comparison->mode != BALLAST_MODE_CHANGES ? _ ("Unchanged") : NULL },
    { BALLAST_FILL_UNSURE, has_noise && is_pruned ? _ ("Noise, or not listed")
                           : has_noise            ? _ ("Within noise")
                           : is_pruned            ? _ ("Not listed")
                                                  : NULL },
  };
  double x = rect.x, side = round (lettering->size * 0.95);

  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    if (entries[i].label != NULL)
      {
        double width = ballast_lettering_set (lettering, entries[i].label);
        BallastRect swatch = { round (x), round (rect.y + (rect.height - side) / 2), side, side };

        /* The last entries give way in a narrow window. */
        if (x + side * 1.45 + width > rect.x + rect.width)
          break;

        ballast_colour_use (lettering->cr, palette->page.fill);
        ballast_fill_shape (lettering->cr, palette, swatch, 0);
        ballast_paint_band (lettering->cr, palette, entries[i].fill, swatch);
        ballast_lettering_show (lettering, x + side * 1.45,
                                rect.y + (rect.height - lettering->line_height) / 2,
                                palette->page.quiet_text);
        x += side * 2.7 + width;
      }
}

void
ballast_paint_legend (cairo_t *cr,
                      const BallastView *view,
                      const BallastStyle *style,
                      BallastRect rect)
{
  const BallastPalette *palette = ballast_style_get_palette (*style);
  const BallastLegend *legend = &view->legend;
  g_auto (BallastLettering) lettering = { 0 };
  double x = rect.x, y, side = round (style->font_size * 0.85);

  ballast_lettering_init (&lettering, cr, style->font_family, style->font_size);
  y = rect.y + (rect.height - lettering.line_height) / 2;
  if (view->comparison != NULL)
    paint_change_legend (&lettering, view, palette, rect);
  else if (legend->by_prefix)
    {
      ballast_lettering_set (&lettering, _ ("Coloured by namespace or prefix; grey is unknown"));
      ballast_lettering_show (&lettering, x, y, palette->page.quiet_text);
    }

  for (guint i = 0; i < legend->n_entries; i++)
    {
      double width = ballast_lettering_fit (&lettering, ballast_legend_get_label (legend, i),
                                            style->font_size * 16);

      if (x + side * 1.5 + width + (i + 1 < legend->n_entries ? side * 3.5 : 0) >
          rect.x + rect.width)
        {
          g_autofree char *rest = g_strdup_printf ("+%u", legend->n_entries - i);

          ballast_lettering_set (&lettering, rest);
          ballast_lettering_show (&lettering, x, y, palette->page.quiet_text);
          break;
        }

      ballast_colour_use (cr, palette->tiles[legend->entries[i].tint][BALLAST_SHADE_SWATCH].fill);
      ballast_fill_shape (
          cr, palette,
          (BallastRect){ round (x), round (rect.y + (rect.height - side) / 2), side, side }, 2);
      ballast_lettering_show (&lettering, x + side * 1.5, y, palette->page.quiet_text);
      x += side * 2.9 + width;
    }
}
