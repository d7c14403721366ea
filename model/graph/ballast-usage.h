#pragma once

#include "model/graph/ballast-graph-parts.h"

G_BEGIN_DECLS

/* NULL when out of memory. One thread at a time may use it. */
BallastUsage *ballast_usage_new (const BallastGraph *graph);
void ballast_usage_free (BallastUsage *self);
gint64 ballast_usage_get (BallastUsage *self, BallastObjectId object);

G_END_DECLS
