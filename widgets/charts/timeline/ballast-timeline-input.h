#pragma once

#include "widgets/charts/timeline/ballast-timeline.h"

G_BEGIN_DECLS

/* While the range in the user's hand is ahead of the view, the cursor's detail is the end that
 * stays and its place the end that moves. FALSE if there is no range at all.
 */
gboolean ballast_timeline_get_range (const BallastCursor *cursor, BallastRange *range);

/* Whether a drag from @x moves an edge of the range. Gives the other edge. */
gboolean ballast_timeline_find_edge (const BallastScene *scene, double x, gint64 *other);

gboolean ballast_timeline_respond (const BallastScene *scene,
                                   BallastGesture gesture,
                                   BallastCursor *cursor,
                                   BallastReply *reply);

G_END_DECLS
