#pragma once

#include "model/capture/ballast-capture.h"
#include "model/graph/ballast-graph.h"

G_BEGIN_DECLS

/* A shortest cycle through @object, as BallastEdge steps of which the last is @object; empty if
 * there is none. @members has a zeroed byte for each object, and gets 1 for all that lie in any
 * cycle with @object. A reference to itself is the cycle only where there is no other. Slow.
 */
GArray *ballast_cycle_find (BallastCapture *capture, BallastObjectId object, guint8 *members);

typedef struct
{
  guint32 n_cycles;
  BallastObjectId largest; /* of the blocks in any, the one that retains most; or BALLAST_NONE */
  guint32 n_members;       /* of its cycle */
  BallastObjectId named;   /* one of those: a program's own class says more than its storage */
} BallastCycles;

/* Among the blocks that have, of the flags in @mask, just @flags. Slow. */
BallastCycles
ballast_count_cycles (BallastCapture *capture, BallastObjectFlags mask, BallastObjectFlags flags);

G_END_DECLS
