#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* Blocks 1 to @n_blocks, each as large as its number. @ends are pairs of holder and held, where 0
 * is the root; the field of the Nth pair is "fN" for the first thousand.
 */
BallastCapture *new_graph (guint32 n_blocks, const GArray *ends);
void add_reference (GArray *ends, BallastObjectId holder, BallastObjectId held);

/* Sparse or dense, with long chains, hubs, cycles and blocks that no root reaches. */
BallastCapture *new_random_graph (guint32 seed);

G_END_DECLS
