#include "widgets/export/ballast-tips.h"

#include "model/base/ballast-names.h"
#include "widgets/charts/map/ballast-map-painter.h"
#include "widgets/charts/owners/ballast-diagram.h"
#include "widgets/charts/paint/ballast-transcript.h"
#include "widgets/charts/trend/ballast-trend-painter.h"

static gboolean
takes_tips (cairo_t *cr)
{
  return ballast_transcript_get (cr) != NULL && ballast_transcript_get (cr)->tips != NULL;
}

/* Takes both texts. */
static void
add_tip (cairo_t *cr, BallastRect rect, char *title, char *figures)
{
  ballast_transcript_add_tip (cr, rect, title, figures);
  g_free (title);
  g_free (figures);
}

void
ballast_add_scene_tips (cairo_t *cr, const BallastScene *scene)
{
  for (guint i = 0; i < scene->tiles->len && takes_tips (cr); i++)
    {
      const BallastTile *tile = &g_array_index (scene->tiles, BallastTile, i);

      add_tip (
          cr, tile->rect, ballast_tile_dup_veiled_title (tile, ballast_transcript_get_veil (cr)),
          ballast_tile_has_figure (tile) ? ballast_tile_dup_figures (tile, scene->view) : NULL);
    }
}

static void
add_map_tips (cairo_t *cr, const BallastMap *map, BallastMapViewport viewport)
{
  g_autoptr (GArray) cards = ballast_map_lay_out (map, viewport);

  for (guint i = 0; i < cards->len; i++)
    {
      BallastMapCard card = g_array_index (cards, BallastMapCard, i);
      guint64 start = map->areas[card.first].start;
      BallastMapSpot spot = {
        BALLAST_SPOT_CARD, card, start, start, map->areas[card.first + card.n_areas - 1].end,
        card.rect
      };

      add_tip (cr, card.rect, ballast_map_spot_dup_title (map, &spot),
               ballast_map_spot_dup_figures (map, &spot));
    }
}

static void
add_owner_tips (cairo_t *cr, const BallastNeighbourhood *around, const BallastDiagram *diagram)
{
  for (guint i = 0; i < diagram->cards->len; i++)
    {
      const BallastCard *card = ballast_diagram_get_card (diagram, i);

      add_tip (cr, card->rect, ballast_card_dup_title (card, around),
               ballast_card_dup_figures (card, around));
    }
}

static void
add_trend_tips (cairo_t *cr, const BallastTrendLayout *layout)
{
  const BallastSeries *series = layout->view->series;
  BallastRect plot = layout->plot;
  double reach = plot.width / (series->n_points - 1) / 2;

  for (guint point = 0; point < series->n_points; point++)
    {
      double x = ballast_trend_get_x (layout, point), left = MAX (x - reach, plot.x);
      GString *figures = g_string_new (NULL);

      g_string_printf (figures, "%s: %s", series->metric.label,
                       ballast_format_value (&series->metric, series->totals[point]).text);
      for (guint i = 0; i < series->bands->len; i++)
        {
          const BallastTrend *band = series->bands->pdata[i];
          g_autofree char *name = ballast_name_dup_start (band->name, 80);

          g_string_append_printf (figures, "\n%s: %s", name,
                                  ballast_format_value (&series->metric, band->values[point]).text);
        }

      add_tip (
          cr,
          (BallastRect){ left, plot.y, MIN (x + reach, plot.x + plot.width) - left, plot.height },
          g_strdup (series->labels[point]), g_string_free (figures, FALSE));
    }
}

void
ballast_add_chart_tips (cairo_t *cr,
                        const BallastView *view,
                        const BallastNeighbourhood *around,
                        const BallastStyle *style,
                        double width,
                        double height)
{
  if (!takes_tips (cr))
    return;

  if (ballast_view_draws (view, BALLAST_DRAWS_MAP))
    add_map_tips (cr, view->map, ballast_map_viewport_fit (style, width, height));
  else if (ballast_view_draws (view, BALLAST_DRAWS_SERIES))
    {
      BallastTrendLayout layout = ballast_trend_lay_out_page (view, style, width, height);

      add_trend_tips (cr, &layout);
    }
  else if (around != NULL)
    {
      g_autoptr (BallastDiagram) diagram =
          ballast_diagram_new (around, style->font_size, width, height);

      add_owner_tips (cr, around, diagram);
    }
}
