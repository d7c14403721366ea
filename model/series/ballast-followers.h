#pragma once

#include "model/series/ballast-ranker.h"

G_BEGIN_DECLS

/* In an object graph, gives @suspects their paths and takes out those that only follow another. */
void ballast_fold_followers (BallastRanker *self, GPtrArray *suspects, BallastCapture *last);
void
ballast_explain_follower (const BallastRanker *self, const BallastEntry *entry, GString *reason);

G_END_DECLS
