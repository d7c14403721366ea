#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* Replaces an earlier one of that name. Values outside 0 to 2^60 are left out. */
void ballast_builder_set_gauge (BallastBuilder *self, BallastGauge gauge);

const BallastGauge *ballast_capture_get_gauges (BallastCapture *self, guint *n);

/* NULL when absent. */
const BallastGauge *ballast_capture_find_gauge (BallastCapture *self, const char *name);

/* Whether a count went from @before to so much more that no up and down explains it. */
gboolean ballast_gauge_is_far_above (const BallastGauge *self, gint64 before, gint64 after);

/* What the rows, which changed by @listed, leave unexplained of a footprint that went from @before
 * to @after; 0 if they explain it well enough.
 */
gint64 ballast_gauge_get_unattributed (const BallastGauge *self,
                                       gint64 before,
                                       gint64 after,
                                       gint64 listed);

G_END_DECLS
