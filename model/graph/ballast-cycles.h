#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* A shortest cycle through @object, as BallastEdge steps of which the last is @object; empty if
 * there is none. @members has a zeroed byte for each object, and gets 1 for all that lie in any
 * cycle with @object. A reference to itself is the cycle only where there is no other. Slow.
 */
GArray *ballast_cycle_find (BallastCapture *capture, BallastObjectId object, guint8 *members);

/* Whether it holds itself and is no container, whose pointer to its own storage retains nothing. */
gboolean ballast_cycle_retains_itself (BallastCapture *capture, BallastObjectId object);

/* Of all blocks that lie in a cycle, the one that retains most, or BALLAST_NONE. Slow. */
BallastObjectId ballast_cycle_find_largest (BallastCapture *capture);

G_END_DECLS
