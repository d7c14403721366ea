#pragma once

#include "widgets/charts/tiles/ballast-tile-painter.h"

G_BEGIN_DECLS

/* The window's tooltips for a picture at the origin of @cr, if its transcript takes any. */
void ballast_add_scene_tips (cairo_t *cr, const BallastScene *scene);

/* The same for the charts that are not made of tiles. */
void ballast_add_chart_tips (cairo_t *cr,
                             const BallastView *view,
                             const BallastNeighbourhood *around,
                             const BallastStyle *style,
                             double width,
                             double height);

G_END_DECLS
