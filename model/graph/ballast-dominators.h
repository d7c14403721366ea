#pragma once

#include "model/graph/ballast-graph-parts.h"

G_BEGIN_DECLS

/* Sets its dominators and retained sizes. FALSE when out of memory. */
gboolean ballast_graph_find_dominators (BallastGraph *graph);

G_END_DECLS
