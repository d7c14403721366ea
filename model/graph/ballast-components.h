#pragma once

#include "model/base/ballast-array.h"
#include "model/graph/ballast-graph-parts.h"

G_BEGIN_DECLS

/* A graph without its cycles: objects that all reach each other are one
 * component, and a component holds only those with lower numbers, each once.
 *
 * Plain trees are folded away too. A component that has one holder and holds
 * nothing (any more) is counted in that holder's size, and the edge is gone.
 * The sizes of all that a component reaches therefore add up to its usage.
 */
typedef struct
{
  guint32 *of_object;
  BALLAST_ARRAY (gint64) sizes;
  BALLAST_ARRAY (guint32) starts; /* into held; one more than there are components */
  BALLAST_ARRAY (guint32) held;
} BallastComponents;

/* Start it zeroed, and clear it either way. FALSE when out of memory. */
gboolean ballast_components_find (BallastComponents *self, const BallastGraph *graph);
void ballast_components_clear (BallastComponents *self);

G_END_DECLS
