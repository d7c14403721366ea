#pragma once

#include "widgets/charts/tiles/ballast-tiles.h"

G_BEGIN_DECLS

/* The cursor's place is a slice, and with the selected node it names one call. That is empty if
 * they do not go together.
 */
BallastCall ballast_time_order_get_selected (const BallastScene *scene,
                                             const BallastCursor *cursor);

/* The hitch whose mark on the axis is at a point, or NULL. */
const BallastHitch *ballast_time_order_pick_hitch (const BallastScene *scene, BallastHit *hit);

gboolean ballast_time_order_respond (const BallastScene *scene,
                                     BallastGesture gesture,
                                     BallastCursor *cursor,
                                     BallastReply *reply);

G_END_DECLS
