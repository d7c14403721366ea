#pragma once

#include "widgets/charts/map/ballast-map-scene.h"

G_BEGIN_DECLS

/* The cursor's place is the selected address, and its detail whether that means the whole area. */
static inline BallastMapSpot
ballast_map_locate_cursor (const BallastCursor *cursor, BallastViewport viewport)
{
  return ballast_map_locate (cursor->view->map, viewport, cursor->place, cursor->detail == TRUE);
}

gboolean ballast_map_respond (const BallastScene *scene,
                              BallastGesture gesture,
                              BallastCursor *cursor,
                              BallastReply *reply);

G_END_DECLS
