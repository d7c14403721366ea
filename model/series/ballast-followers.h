#pragma once

#include "model/series/ballast-ranker.h"

G_BEGIN_DECLS

/* In an object graph, takes out of @suspects those that are part of another's leak. */
void ballast_fold_followers (BallastRanker *self, GPtrArray *suspects);

G_END_DECLS
