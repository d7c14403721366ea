#pragma once

#include "model/series/ballast-series.h"

G_BEGIN_DECLS

/* Whether it is named by a frame of its stack, and not by a class or a region type. */
gboolean ballast_trend_is_in_stack (const BallastTrend *self);

/* Where to look, in a line: "Called by on_login · allocates through sqlite3_prepare_v2".
 * NULL when the captures do not say.
 */
char *ballast_trend_dup_whereabouts (const BallastTrend *self);

G_END_DECLS
