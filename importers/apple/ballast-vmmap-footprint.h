#pragma once

#include "importers/apple/ballast-apple-size.h"
#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

#define BALLAST_FOOTPRINT_METRIC "footprint"

/* Adds the metric that comparisons and series follow. */
guint ballast_apple_add_footprint_metric (BallastBuilder *builder);

/* Adds @bytes to @metric of a record that is there. */
void ballast_apple_charge_record (BallastBuilder *builder,
                                  BallastRecordId record,
                                  guint metric,
                                  gint64 bytes);

/* After vmmap's last record and total: divides @footprint among the records, whose dirty + swapped
 * is good to @rounding. Without that metric it does nothing.
 */
void
ballast_vmmap_add_footprint (BallastBuilder *builder, BallastAppleSize footprint, gint64 rounding);

G_END_DECLS
