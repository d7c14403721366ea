#pragma once

#include "model/capture/ballast-capture.h"
#include "model/graph/ballast-graph.h"

G_BEGIN_DECLS

/* In a log with the properties heap_base and alignment, a block's index stands for an address. */
typedef struct
{
  guint64 base, alignment;
} BallastIndexing;

/* FALSE for other captures. */
gboolean ballast_indexing_read (BallastIndexing *self, BallastCapture *capture);

/* FALSE if @object is no block, or would lie beyond 64 bits. */
static inline gboolean
ballast_indexing_get_address (const BallastIndexing *self,
                              const BallastObject *object,
                              guint64 *address)
{
  return !(object->flags & BALLAST_OBJECT_SYNTHETIC) &&
         g_uint64_checked_mul (address, object->id, self->alignment) &&
         g_uint64_checked_add (address, *address, self->base);
}

/* The block that @address lies in, or BALLAST_NONE; of several, the last, as on the map. Slow. */
BallastObjectId
ballast_indexing_find (const BallastIndexing *self, BallastGraph *graph, guint64 address);

G_END_DECLS
