#pragma once

#include "model/base/ballast-array.h"
#include "model/graph/ballast-graph-builder.h"

G_BEGIN_DECLS

#define BALLAST_GRAPH_N_PARTS (BALLAST_GRAPH_USAGE + 1)

typedef struct _BallastUsage BallastUsage;

/* The edges of object N are those from starts[N] up to starts[N + 1]. */
typedef struct
{
  guint32 *starts;
  BallastEdge *edges;
} BallastAdjacency;

struct _BallastGraph
{
  GObject parent_instance;

  BallastIdStyle id_style;
  guint32 n_objects;
  BallastObject *objects;
  BallastAdjacency held;
  BallastCodeNames code_names;

  /* A lock for each part, so that a slow one keeps no other waiting. */
  GMutex locks[BALLAST_GRAPH_N_PARTS];
  gint is_prepared[BALLAST_GRAPH_N_PARTS];

  BallastAdjacency holders;
  BallastObjectId *nearest_holders;
  BallastObjectId *dominators;
  gint64 *retained;
  BallastUsage *usage;
};

/* A reference from what no root reaches keeps nothing alive that a root does reach. */
static inline gboolean
ballast_graph_keeps_alive (const BallastGraph *self, BallastObjectId holder, BallastObjectId held)
{
  return (self->objects[holder].flags & BALLAST_OBJECT_UNROOTED) == 0 ||
         (self->objects[held].flags & BALLAST_OBJECT_UNROOTED) != 0;
}

/* The middle of a counting sort: turns @n counts into the ends of their runs, and sets
 * counts[n] to the total. Placing each item at --counts[key] then leaves the starts.
 */
static inline void
ballast_counts_to_ends (guint32 *counts, guint32 n)
{
  for (guint32 i = 1; i < n; i++)
    counts[i] += counts[i - 1];

  counts[n] = counts[n - 1];
}

/* Sets the dominators and retained sizes. FALSE when out of memory. */
gboolean ballast_graph_find_dominators (BallastGraph *self);

/* NULL when out of memory. One thread at a time may use it. */
BallastUsage *ballast_usage_new (const BallastGraph *graph);
void ballast_usage_free (BallastUsage *self);
gint64 ballast_usage_get (BallastUsage *self, BallastObjectId object);

G_END_DECLS
