#pragma once

#include "widgets/charts/map/ballast-map-scene.h"

G_BEGIN_DECLS

/* The whole map, with its legend below it. */
void ballast_paint_map (cairo_t *cr,
                        const BallastMap *map,
                        const BallastStyle *style,
                        double width,
                        double height);

/* The whole map in a picture of this size, less the room for the legend. */
BallastMapViewport
ballast_map_viewport_fit (const BallastStyle *style, double width, double height);

/* Paints @viewport at the origin, and the legend below it. */
void ballast_paint_map_viewport (cairo_t *cr,
                                 const BallastMap *map,
                                 const BallastStyle *style,
                                 BallastMapViewport viewport);

/* For a tooltip: a title, then lines of figures. Plain text. */
char *ballast_map_spot_dup_title (const BallastMap *map, const BallastMapSpot *spot);
char *ballast_map_spot_dup_figures (const BallastMap *map, const BallastMapSpot *spot);

G_END_DECLS
