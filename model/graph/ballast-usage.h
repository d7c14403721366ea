#pragma once

#include "model/graph/ballast-graph-parts.h"

G_BEGIN_DECLS

typedef struct _BallastUsage BallastUsage;

/* NULL when out of memory. One thread at a time may use it. */
BallastUsage *ballast_usage_new (const BallastReferences *graph);
void ballast_usage_free (BallastUsage *self);
gint64 ballast_usage_get (BallastUsage *self, BallastObjectId object);

G_END_DECLS
