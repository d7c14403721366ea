#pragma once

#include "importers/android/ballast-simpleperf-block.h"

G_BEGIN_DECLS

/* The report does not say which way its trees go, but its rows contradict one of the two. */
gboolean ballast_simpleperf_seems_callee (const BallastSimpleperfBlock *block);

/* Fills the block's stacks. Sets the self of functions that have no row, sharpens that of
 * rows within its rounding, and may find that @block is pruned.
 */
void ballast_simpleperf_rebuild_stacks (BallastSimpleperfBlock *block);

G_END_DECLS
