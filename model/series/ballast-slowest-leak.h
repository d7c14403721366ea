#pragma once

#include "model/series/ballast-ranker.h"

G_BEGIN_DECLS

/* Whether the rule would suspect @entry if it had @values, which end @added above its own.
 * @entry is NULL for a name that the series does not have.
 */
typedef gboolean (*BallastSuspicion) (const BallastRanker *ranker,
                                      const BallastEntry *entry,
                                      const gint64 *values,
                                      gint64 added);

/* Sets the slowest leaks of the series, by planting ever faster ones until they are suspected. */
void ballast_find_slowest_leaks (BallastRanker *self, BallastSuspicion is_suspected);

G_END_DECLS
