#pragma once

#include "model/map/ballast-map-parts.h"

G_BEGIN_DECLS

gboolean ballast_capture_has_addresses (BallastCapture *capture);

/* Slow. A capture without addresses gives an empty map. */
BallastMap *ballast_map_new (BallastCapture *capture);

G_END_DECLS
