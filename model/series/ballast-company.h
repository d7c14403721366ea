#pragma once

#include "model/series/ballast-ranker.h"

G_BEGIN_DECLS

/* Clears the growing entries that look like a leak by themselves, but not beside the others:
 * the table of a cache that is full, and the result of a batch job.
 */
void ballast_clear_by_company (BallastRanker *self);

G_END_DECLS
