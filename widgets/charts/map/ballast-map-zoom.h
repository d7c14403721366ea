#pragma once

#include "widgets/charts/map/ballast-map-scene.h"

G_BEGIN_DECLS

/* Brings it within the map, and onto whole pixels. */
BallastMapViewport ballast_map_viewport_clamp (BallastMapViewport viewport);

/* @progress of the way, from 0 to 1. */
BallastMapViewport
ballast_map_viewport_blend (BallastMapViewport from, BallastMapViewport to, double progress);

/* About a point, and only as far as there is more to see there. */
BallastMapViewport ballast_map_magnify (const BallastMap *map,
                                        BallastMapViewport viewport,
                                        double factor,
                                        double x,
                                        double y);

/* With @rect of @viewport in the middle, and as large as it goes. */
BallastMapViewport ballast_map_viewport_frame (BallastMapViewport viewport, BallastRect rect);

/* Frames the area at @address, or else its page. */
BallastMapViewport ballast_map_zoom_to (const BallastMap *map,
                                        BallastMapViewport viewport,
                                        guint64 address,
                                        gboolean whole_area);

/* One level up: from pages to their area, and from there to the whole map. */
BallastMapViewport ballast_map_zoom_out (const BallastMap *map, BallastMapViewport viewport);

G_END_DECLS
