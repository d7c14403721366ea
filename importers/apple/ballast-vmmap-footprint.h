#pragma once

#include "importers/apple/ballast-apple-size.h"
#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

#define BALLAST_FOOTPRINT_METRIC "footprint"

/* Adds the metric that comparisons and series follow. */
guint ballast_apple_add_footprint_metric (BallastBuilder *builder);

/* After vmmap's last record and total: divides @footprint among the records, whose dirty + swapped
 * is good to @rounding. Without that metric it does nothing.
 */
void
ballast_vmmap_add_footprint (BallastBuilder *builder, BallastAppleSize footprint, gint64 rounding);

G_END_DECLS
