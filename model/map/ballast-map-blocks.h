#pragma once

#include "model/map/ballast-map-parts.h"

G_BEGIN_DECLS

void ballast_map_gather_blocks (BallastMap *self);

G_END_DECLS
