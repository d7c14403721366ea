#pragma once

#include "model/compare/ballast-comparison.h"

G_BEGIN_DECLS

/* A node's self, and the node that answers for it. */
typedef struct
{
  BallastNodeId node;
  BallastNodeId blamed;
} BallastBlame;

/* A BallastBlame for each node below @top that has a self and, if @included is given, is
 * set in it. Allocators, libraries, wrappers that everything shares and, among owners, plain
 * containers pass the blame upwards. NULL when nothing does.
 */
GArray *ballast_assign_blame (const BallastComparison *comparison,
                              const BallastTree *tree,
                              BallastNodeId top,
                              const guint8 *included,
                              gboolean are_owners);

G_END_DECLS
