#pragma once

#include "model/graph/ballast-graph.h"
#include "model/graph/ballast-usage.h"

G_BEGIN_DECLS

#define BALLAST_GRAPH_N_PARTS (BALLAST_GRAPH_USAGE + 1)

struct _BallastGraph
{
  GObject parent_instance;

  BallastIdStyle id_style;
  BallastReferences references;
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

G_END_DECLS
