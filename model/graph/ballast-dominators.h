#pragma once

#include "model/graph/ballast-graph-parts.h"

G_BEGIN_DECLS

/* By object: its immediate dominator, and the bytes that it retains. FALSE when out of memory. */
gboolean ballast_find_dominators (const BallastGraph *graph,
                                  BallastObjectId **dominators,
                                  gint64 **retained);

G_END_DECLS
