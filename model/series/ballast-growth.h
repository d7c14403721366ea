#pragma once

#include "model/series/ballast-series.h"
#include "model/series/ballast-site-blame.h"

G_BEGIN_DECLS

/* What each site gained from the first point to the last: all that a series keeps of its sites. */
BallastGrowth *ballast_growth_new (const BallastSites *sites);
void ballast_growth_free (BallastGrowth *self);

/* For a BallastTrend's sites. */
GArray *ballast_account_dup_sites (BallastAccount account);

/* Slow. A capture of the sites that grew, each by what it gained: those of @trend, or all if that
 * is NULL. Its one metric has the name of the series', and @format is that of the series' captures.
 */
BallastCapture *ballast_series_dup_growth (const BallastSeries *self,
                                           const BallastTrend *trend,
                                           const char *format,
                                           GError **error);

/* Says what such a capture's total, @gained, is, and how it comes to the growth in the trend. */
char *ballast_series_dup_growth_note (const BallastSeries *self,
                                      const BallastTrend *trend,
                                      gint64 gained);

G_END_DECLS
