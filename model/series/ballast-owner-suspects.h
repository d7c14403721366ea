#pragma once

#include "model/series/ballast-ranker.h"

G_BEGIN_DECLS

/* Gives @entry the object that its path leads to, of its @objects in the last capture. */
void ballast_entry_choose_object (const BallastRanker *self, BallastEntry *entry, GArray *objects);

/* Adds what only object graphs tell: counts, a path, its ties and the names taken in. */
void ballast_trend_add_owners (BallastTrend *self,
                               const BallastRanker *ranker,
                               const BallastEntry *entry);

G_END_DECLS
