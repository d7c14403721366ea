#include <glib/gi18n.h>
#include <math.h>

#include "model/view/ballast-pins.h"
#include "model/words/ballast-leak-words.h"
#include "widgets/charts/paint/ballast-lettering.h"
#include "widgets/charts/trend/ballast-trend-painter.h"

#define MAX_ROWS 5

void
ballast_paint_sparkline (cairo_t *cr,
                         const BallastView *view,
                         const BallastTrend *trend,
                         const BallastStyle *style,
                         BallastRect rect)
{
  BallastColour colour =
      ballast_style_get_palette (*style)
          ->tiles[ballast_trend_get_tint (view, trend->name)][BALLAST_SHADE_SWATCH]
          .fill;
  guint n_points = view->series->n_points;
  gint64 highest = 1;

  for (guint i = 0; i < n_points; i++)
    highest = MAX (highest, trend->values[i]);

  cairo_new_path (cr);
  for (guint i = 0; i < n_points; i++)
    cairo_line_to (cr, rect.x + rect.width * i / (n_points - 1),
                   rect.y + 1 +
                       (rect.height - 2) *
                           (1 - (double) MAX (trend->values[i], 0) / (double) highest));
  ballast_colour_use (cr, colour);
  cairo_set_line_width (cr, 1.75);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke_preserve (cr);

  cairo_line_to (cr, rect.x + rect.width, rect.y + rect.height);
  cairo_line_to (cr, rect.x, rect.y + rect.height);
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, 0.2);
  cairo_fill (cr);
}

static void
paint_row (BallastLettering *text,
           const BallastTrendLayout *layout,
           const BallastTrend *trend,
           BallastRect row)
{
  const BallastView *view = layout->view;
  const BallastPalette *palette = layout->palette;
  g_autofree char *summary = ballast_trend_dup_summary (trend, view->series);
  gboolean is_accused = ballast_trend_is_accused (view, trend->name);
  double x = row.x + text->size * 8.5, y = row.y + (row.height - text->line_height) / 2;
  double name_room = (row.width - x) * 0.36, verdict_width;

  ballast_paint_sparkline (
      text->cr, view, trend, &layout->style,
      (BallastRect){ row.x, row.y + row.height * 0.15, text->size * 7, row.height * 0.7 });
  ballast_lettering_set_bold (text, is_accused);
  verdict_width = ballast_lettering_set (text, ballast_trend_get_verdict (view, trend));
  ballast_lettering_show (text, row.x + row.width - verdict_width - 1, y,
                          is_accused ? palette->grew_text : palette->page.quiet_text);
  if (ballast_lettering_fit (text, trend->name, name_room - text->size) > 0)
    ballast_lettering_show (text, x, y, palette->page.text);

  ballast_lettering_set_bold (text, FALSE);
  ballast_lettering_set (text, summary);
  pango_layout_set_width (
      text->layout, (int) (MAX (row.width - x - name_room - text->size * 7, 1) * PANGO_SCALE));
  ballast_lettering_show (text, x + name_room, y, palette->page.quiet_text);
}

static double
get_row_height (const BallastStyle *style)
{
  return round (ballast_lettering_get_line_height (style->font_size) * 1.9);
}

static guint
count_rows (const BallastSeries *series, const BallastStyle *style, double height)
{
  return MIN (MIN (series->suspects->len + series->cleared->len, MAX_ROWS),
              (guint) (height * 0.33 / get_row_height (style)));
}

double
ballast_trend_get_height_above_suspects (const BallastSeries *series,
                                         const BallastStyle *style,
                                         double height)
{
  return height - get_row_height (style) * (count_rows (series, style, height) + 0.4);
}

void
ballast_paint_suspects (cairo_t *cr, const BallastTrendLayout *layout, double height)
{
  const BallastSeries *series = layout->view->series;
  const BallastStyle *style = &layout->style;
  const GPtrArray *suspects = series->suspects, *cleared = series->cleared;
  double row_height = get_row_height (style);
  guint n_rows = count_rows (series, style, height);
  g_auto (BallastLettering) text = { 0 };

  ballast_lettering_init (&text, cr, style->font_family, style->font_size);
  for (guint i = 0; i < n_rows; i++)
    paint_row (&text, layout,
               i < suspects->len ? suspects->pdata[i] : cleared->pdata[i - suspects->len],
               (BallastRect){ 0, height - row_height * (n_rows - i), layout->width, row_height });
}
