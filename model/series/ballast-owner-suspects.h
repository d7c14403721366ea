#pragma once

#include "model/series/ballast-ranker.h"

G_BEGIN_DECLS

/* Gives @entry the object that its path leads to, of its @objects in the last capture. */
void ballast_entry_choose_object (const BallastRanker *self, BallastEntry *entry, GArray *objects);

/* Adds what only object graphs tell: counts, a path, the names taken in, and their sentences. */
void ballast_trend_add_owners (BallastTrend *self,
                               const BallastRanker *ranker,
                               const BallastEntry *entry,
                               GString *reason);

G_END_DECLS
