#include "model/map/ballast-indices.h"

static gboolean
read_number (BallastCapture *capture, const char *key, guint64 *number)
{
  const BallastFact *fact = ballast_capture_find_fact (capture, key);

  *number = fact != NULL ? (guint64) fact->number : 0;
  return fact != NULL && fact->type != BALLAST_VALUE_TEXT;
}

gboolean
ballast_indexing_read (BallastIndexing *self, BallastCapture *capture)
{
  return ballast_capture_get_graph (capture) != NULL &&
         read_number (capture, BALLAST_FACT_HEAP_BASE, &self->base) &&
         read_number (capture, BALLAST_FACT_ALIGNMENT, &self->alignment) && self->alignment > 0;
}

BallastObjectId
ballast_indexing_find (const BallastIndexing *self, BallastGraph *graph, guint64 address)
{
  BallastObjectId found = BALLAST_NONE;
  guint64 start;

  for (BallastObjectId object = 0; object < graph->n_objects; object++)
    if (ballast_indexing_get_address (self, &graph->objects[object], &start) && start <= address &&
        address - start < (guint64) MAX (graph->objects[object].size, 1) &&
        (found == BALLAST_NONE || graph->objects[object].id > graph->objects[found].id))
      found = object;

  return found;
}
