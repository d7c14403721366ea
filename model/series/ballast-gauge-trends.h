#pragma once

#include "model/series/ballast-series.h"

G_BEGIN_DECLS

/* The gauges of a series' captures, point by point. */
typedef GPtrArray BallastGaugeLog;

BallastGaugeLog *ballast_gauge_log_new (void);
void ballast_gauge_log_add (BallastGaugeLog *self, BallastCapture *capture, guint point);

/* Once @series is ranked: gives it its counts, and the suspects and caveats that the gauges call
 * for. Unless @answers_for_footprint, growth of the footprint outside the rows is only a caveat.
 */
void ballast_gauge_log_judge (BallastGaugeLog *self,
                              BallastSeries *series,
                              gboolean answers_for_footprint);

G_END_DECLS
