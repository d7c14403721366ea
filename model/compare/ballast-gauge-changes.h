#pragma once

#include "model/compare/ballast-comparison.h"

G_BEGIN_DECLS

/* Sets the footprints of @self, and adds a caveat on each gauge that tells what its rows do not.
 * @wanted_metric is the user's choice, or NULL.
 */
void ballast_comparison_compare_gauges (BallastComparison *self, const char *wanted_metric);

G_END_DECLS
