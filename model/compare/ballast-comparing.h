#pragma once

#include "model/compare/ballast-comparison.h"

G_BEGIN_DECLS

/* Slow. @tree gets the union of the runs' trees. */
BallastComparison *ballast_comparison_new (const BallastRuns *runs,
                                           const BallastViewState *state,
                                           BallastTree **tree,
                                           GError **error);

G_END_DECLS
