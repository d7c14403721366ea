#pragma once

#include "model/base/ballast-units.h"

G_BEGIN_DECLS

/* One, two or five times a power of ten, in the unit that the figures are shown in: the first of at
 * least @least, for an axis that spans @highest.
 */
double ballast_axis_choose_step (const BallastMetric *metric, double least, double highest);

G_END_DECLS
