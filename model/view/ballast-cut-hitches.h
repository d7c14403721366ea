#pragma once

#include "model/time/ballast-hitches.h"
#include "model/view/ballast-cut.h"

G_BEGIN_DECLS

/* Whether it is on a chosen thread, and reaches into the range. */
gboolean ballast_cut_keeps_hitch (const BallastCut *self, const BallastHitch *hitch);

/* The hitches and loops that reach into what @self keeps. The whole recording still sets what is
 * usual. Slow.
 */
BallastHitches *ballast_cut_find_hitches (const BallastCut *self);

/* Of the time that the kept threads ran, the share that lies within @loops, from 0 to 1. */
double ballast_cut_measure_loops (const BallastCut *self, const GArray *loops);

G_END_DECLS
