#pragma once

#include "widgets/charts/timeline/ballast-timeline.h"

G_BEGIN_DECLS

void ballast_paint_timeline (cairo_t *cr, BallastScene *scene, guint picture);

G_END_DECLS
