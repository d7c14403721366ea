#include "widgets/charts/paint/ballast-time-axis.h"

#include <math.h>

#include "model/words/ballast-time-words.h"

#define LABEL_INSET 4
#define LABEL_GAP 3.5 /* in font sizes */

/* 1, 2 or 5 times a power of ten: the least that leaves room for the longest label. */
static gint64
choose_step (BallastLettering *lettering, BallastRange range, double width)
{
  gint64 span = range.until - range.from, step = 1;

  for (guint i = 0; step < span && step < G_MAXINT64 / 5; i++)
    {
      double room = width * (double) step / (double) span - lettering->size * LABEL_GAP;

      if (room > 0 && room >= ballast_lettering_set (
                                  lettering, ballast_format_instant (range.until, step).text))
        break;

      step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    }

  return step;
}

static void
paint_line (cairo_t *cr, const BallastPalette *palette, BallastRect rect, double strength)
{
  ballast_colour_use (cr,
                      ballast_colour_mix (palette->page.fill, palette->page.quiet_text, strength));
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill (cr);
}

void
ballast_paint_time_axis (BallastLettering *lettering,
                         const BallastPalette *palette,
                         BallastRange range,
                         BallastRect rect,
                         double grid)
{
  gint64 step = choose_step (lettering, range, rect.width);

  for (gint64 time = (range.from + step - 1) / step * step; time < range.until; time += step)
    {
      double x = floor (rect.x + rect.width * (double) (time - range.from) /
                                     (double) (range.until - range.from));
      double width = ballast_lettering_set (lettering, ballast_format_instant (time, step).text);

      paint_line (lettering->cr, palette, (BallastRect){ x, rect.y, 1, rect.height }, 0.45);
      paint_line (lettering->cr, palette,
                  (BallastRect){ x, rect.y + (grid < 0 ? grid : rect.height), 1, fabs (grid) },
                  0.14);
      if (x + LABEL_INSET + width <= rect.x + rect.width)
        ballast_lettering_show (lettering, x + LABEL_INSET,
                                rect.y + (rect.height - lettering->line_height) / 2,
                                palette->page.quiet_text);
    }
}
