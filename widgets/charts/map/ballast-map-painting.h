#pragma once

#include "widgets/charts/map/ballast-map-scene.h"
#include "widgets/charts/paint/ballast-lettering.h"

G_BEGIN_DECLS

typedef struct
{
  cairo_t *cr;
  const BallastMap *map;
  BallastViewport viewport;
  const BallastPalette *palette;
  BallastLettering lettering;

  BallastColour hole, pinned, unlisted;
  BallastPaint alarm;

  /* What the legend has to explain. */
  guint shown_tints;
  gboolean shows_pages, shows_holes, shows_unlisted, shows_folds, shows_gauges;
} BallastMapPainter;

void ballast_map_painter_paint_fold (BallastMapPainter *self, BallastRect rect);
void ballast_map_painter_paint_pages (BallastMapPainter *self, const BallastMapGrid *grid);
void ballast_map_painter_paint_legend (BallastMapPainter *self, BallastRect rect);

static inline void
ballast_map_painter_fill (BallastMapPainter *self, BallastRect rect, BallastColour colour)
{
  rect = ballast_map_viewport_crop (self->viewport, rect);
  if (rect.width <= 0)
    return;

  ballast_colour_use (self->cr, colour);
  cairo_rectangle (self->cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill (self->cr);
}

G_END_DECLS
