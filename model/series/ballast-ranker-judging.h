#pragma once

#include "model/series/ballast-leak-rule.h"

G_BEGIN_DECLS

/* Clears growth that a profiler which samples once in @period bytes could have made up, as the
 * blocks of a full cache are replaced. @period is 0 where every block is counted.
 */
void ballast_judgement_allow_for_sampling (BallastJudgement *self,
                                           const gint64 *values,
                                           guint n_points,
                                           double period);

G_END_DECLS
