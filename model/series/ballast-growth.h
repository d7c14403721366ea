#pragma once

#include "model/series/ballast-series.h"
#include "model/series/ballast-sites.h"

G_BEGIN_DECLS

/* Keeps what each site gained from the first point to the last. */
void ballast_series_keep_gains (BallastSeries *self, const BallastSites *sites);

/* Slow. A capture of the sites that grew, each by what it gained: those of @trend, or all if that
 * is NULL. Its one metric has the name of the series', and @format is that of the series' captures.
 */
BallastCapture *ballast_series_dup_growth (const BallastSeries *self,
                                           const BallastTrend *trend,
                                           const char *format,
                                           GError **error);

G_END_DECLS
