/* Where the parts of a map lie. Areas are cards in rows, read like text, by
 * address; neighbours that are small share a card, which holds rows of its own.
 */

#pragma once

#include "widgets/charts/map/ballast-map-grid.h"

G_BEGIN_DECLS

/* The visible BallastMapCard, by address; none lies within another. */
GArray *ballast_map_lay_out (const BallastMap *map, BallastViewport viewport);

BallastMapSpot ballast_map_spot_card (const BallastMap *map, BallastMapCard card);
BallastMapSpot
ballast_map_pick (const BallastMap *map, BallastViewport viewport, double x, double y);

/* It may lie outside the viewport. With @whole_area it is a card, however large its pages. */
BallastMapSpot ballast_map_locate (const BallastMap *map,
                                   BallastViewport viewport,
                                   guint64 address,
                                   gboolean whole_area);

/* The part of @rect in or just around the viewport: cairo's coordinates are narrow. */
BallastRect ballast_map_viewport_crop (BallastViewport viewport, BallastRect rect);

G_END_DECLS
