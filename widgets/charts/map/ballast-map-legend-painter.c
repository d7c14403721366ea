/* The line below a map, which explains what is in sight. */

#include <glib/gi18n.h>
#include <math.h>

#include "model/words/ballast-labels.h"
#include "widgets/charts/map/ballast-map-painting.h"

/* Takes its room off the left of @line, and gives the place of its swatch; none if it is full. */
static BallastRect
add_label (BallastMapPainter *self, BallastRect *line, const char *label)
{
  BallastLettering *lettering = &self->lettering;
  double side = round (lettering->size * 0.85);
  double width = side * 1.4 + ballast_lettering_set (lettering, label);
  BallastRect swatch = { round (line->x), round (line->y + (line->height - side) / 2), side, side };

  if (width > line->width)
    return (BallastRect){ 0 };

  ballast_lettering_show (lettering, line->x + side * 1.4,
                          line->y + (line->height - lettering->line_height) / 2,
                          self->palette->page.quiet_text);
  line->x += width + side * 1.1;
  line->width -= width + side * 1.1;
  return swatch;
}

static BallastRect
add_entry (BallastMapPainter *self, BallastRect *line, const char *label, BallastColour colour)
{
  BallastRect swatch = add_label (self, line, label);

  if (swatch.width > 0)
    {
      ballast_colour_use (self->cr, colour);
      ballast_fill_rounded (self->cr, swatch, 2);
    }

  return swatch;
}

static void
add_pages (BallastMapPainter *self, BallastRect *line)
{
  gboolean is_leaked = self->map->listing == BALLAST_MAP_LISTS_LEAKED;

  add_entry (self, line, is_leaked ? _ ("Leaked") : _ ("Blocks"),
             self->palette->tiles[BALLAST_TINT_BLUE][BALLAST_SHADE_SWATCH].fill);
  if (self->shows_holes)
    {
      BallastRect swatch =
          add_entry (self, line, _ ("Holes"), self->palette->changes[BALLAST_FILL_UNSURE]);

      ballast_map_painter_fill (
          self, (BallastRect){ swatch.x + 1, swatch.y + 1, swatch.width - 2, swatch.height - 2 },
          self->hole);
      add_entry (self, line, _ ("Sparse page"), self->pinned);
    }
  if (self->shows_unlisted)
    add_entry (self, line,
               self->map->listing == BALLAST_MAP_LISTS_ALL ? _ ("No blocks")
                                                           : _ ("Not listed: free or in use"),
               self->unlisted);
  if (self->shows_folds)
    ballast_map_painter_paint_fold (self, add_label (self, line, _ ("Skipped pages")));
}

static void
add_kinds (BallastMapPainter *self, BallastRect *line)
{
  const BallastLegend *legend = &self->map->legend;
  guint n_regions;

  ballast_capture_get_regions (self->map->capture, &n_regions);
  for (guint i = 0; i < legend->n_entries && n_regions > 0; i++)
    {
      BallastTint tint = legend->entries[i].tint;

      if ((self->shown_tints >> tint & 1) && !(self->shows_pages && tint == BALLAST_TINT_BLUE))
        add_entry (self, line, ballast_legend_get_label (legend, i),
                   self->palette->tiles[tint][BALLAST_SHADE_SWATCH].fill);
    }

  if (self->shows_gauges)
    {
      BallastRect bar = add_label (self, line, _ ("Dirty + swapped"));

      ballast_map_painter_fill (self, (BallastRect){ bar.x, bar.y + 3, bar.width, bar.height - 6 },
                                self->palette->page.quiet_text);
    }
}

void
ballast_map_painter_paint_legend (BallastMapPainter *self, BallastRect rect)
{
  const BallastMap *map = self->map;
  g_autofree char *pages =
      g_strdup_printf (map->is_page_size_stated ? _ ("%u KiB pages · not to scale")
                                                : _ ("%u KiB pages assumed · not to scale"),
                       (guint) (map->page_size / 1024));
  const char *note = map->n_areas == 0   ? _ ("This capture has no addresses")
                     : self->shows_pages ? pages
                                         : _ ("By address · not to scale");
  double width = ballast_lettering_set (&self->lettering, note);

  self->viewport.height += rect.height;
  if (width <= rect.width / 2)
    {
      ballast_lettering_show (&self->lettering, rect.x + rect.width - width,
                              rect.y + (rect.height - self->lettering.line_height) / 2,
                              self->palette->page.quiet_text);
      rect.width -= width + self->lettering.size;
    }

  if (self->shows_pages)
    add_pages (self, &rect);
  add_kinds (self, &rect);
}
