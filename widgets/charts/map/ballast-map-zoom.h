#pragma once

#include "widgets/charts/map/ballast-map-scene.h"

G_BEGIN_DECLS

/* Brings it within the map, and onto whole pixels. */
BallastViewport ballast_map_viewport_clamp (BallastViewport viewport);

/* @progress of the way, from 0 to 1. */
BallastViewport
ballast_map_viewport_blend (BallastViewport from, BallastViewport to, double progress);

/* About a point, and only as far as there is more to see there. */
BallastViewport ballast_map_magnify (const BallastMap *map,
                                     BallastViewport viewport,
                                     double factor,
                                     double x,
                                     double y);

/* With @rect of @viewport in the middle, and as large as it goes. */
BallastViewport ballast_map_viewport_frame (BallastViewport viewport, BallastRect rect);

/* Frames the area at @address, or else its page. */
BallastViewport ballast_map_zoom_to (const BallastMap *map,
                                     BallastViewport viewport,
                                     guint64 address,
                                     gboolean whole_area);

/* One level up: from pages to their area, and from there to the whole map. */
BallastViewport ballast_map_zoom_out (const BallastMap *map, BallastViewport viewport);

G_END_DECLS
