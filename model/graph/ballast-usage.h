#pragma once

#include "model/graph/ballast-graph-parts.h"

G_BEGIN_DECLS

/* Sets its usage, which one thread at a time may use. FALSE when out of memory. */
gboolean ballast_graph_plan_usage (BallastGraph *graph);
void ballast_usage_free (BallastUsage *self);
gint64 ballast_usage_get (BallastUsage *self, BallastObjectId object);

G_END_DECLS
