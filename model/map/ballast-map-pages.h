#pragma once

#include "model/map/ballast-map-parts.h"

G_BEGIN_DECLS

/* Once the blocks are gathered; for each area in turn. */
void ballast_map_measure_area (BallastMap *self, BallastMapArea *area);

G_END_DECLS
