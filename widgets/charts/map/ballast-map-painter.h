#pragma once

#include "widgets/charts/map/ballast-map-scene.h"

G_BEGIN_DECLS

/* Paints @viewport at the origin, and the legend in its footer. */
void ballast_paint_map_viewport (cairo_t *cr,
                                 const BallastMap *map,
                                 const BallastStyle *style,
                                 BallastViewport viewport);

BallastTip ballast_map_spot_describe (const BallastMap *map, const BallastMapSpot *spot);

G_END_DECLS
