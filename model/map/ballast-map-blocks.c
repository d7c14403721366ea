/* The blocks of a map, by address. */

#include "model/map/ballast-map-blocks.h"
#include "model/base/ballast-sort.h"
#include "model/map/ballast-indices.h"

/* In order of address. Of two blocks at one address the smaller stays: it lies in the other. */
static void
append_block (BallastMap *self,
              guint64 start,
              gint64 size,
              BallastStringId name,
              BallastStackId stack)
{
  BallastMapBlock block = { .start = start, .stated_size = size, .name = name, .stack = stack };

  if (size <= 0 || start >= BALLAST_MAP_END)
    return;

  block.end = start + MIN (MIN ((guint64) size, BALLAST_MAP_MAX_SIZE), BALLAST_MAP_END - start);
  if (self->n_blocks > 0 && self->blocks[self->n_blocks - 1].start == start)
    {
      if (self->blocks[self->n_blocks - 1].end <= block.end)
        return;
      self->n_blocks--;
    }
  if (self->n_blocks > 0)
    {
      BallastMapBlock *last = &self->blocks[self->n_blocks - 1];

      last->end = MIN (last->end, start);
      block.bytes_before = last->bytes_before + (last->end - last->start);
    }

  self->blocks[self->n_blocks++] = block;
}

static void
gather_objects (BallastMap *self, const BallastIndexing *indexing)
{
  BallastGraph *graph = ballast_capture_get_graph (self->capture);
  guint32 n = 0;
  g_autofree guint32 *order = g_new0 (guint32, graph->n_objects);
  g_autofree gint64 *keys = g_new0 (gint64, graph->n_objects);
  guint64 address;

  for (BallastObjectId id = 0; id < graph->n_objects; id++)
    if (!(graph->objects[id].flags & BALLAST_OBJECT_UNCOUNTED) &&
        graph->objects[id].id <= G_MAXINT64)
      {
        keys[id] = (gint64) graph->objects[id].id;
        order[n++] = id;
      }

  ballast_sort_descending (order, n, keys);
  self->blocks = g_new0 (BallastMapBlock, n + 1);
  while (n > 0)
    {
      const BallastObject *object = &graph->objects[order[--n]];

      if (ballast_indexing_get_address (indexing, object, &address))
        append_block (self, address, object->size, object->class_name, BALLAST_STACK_ROOT);
    }
}

void
ballast_map_gather_blocks (BallastMap *self)
{
  guint n;
  const BallastBlock *blocks = ballast_capture_get_blocks (self->capture, &n);
  BallastIndexing indexing;

  if (n == 0 && ballast_indexing_read (&indexing, self->capture))
    {
      gather_objects (self, &indexing);
      return;
    }

  self->blocks = g_new0 (BallastMapBlock, n + 1);
  for (guint i = 0; i < n; i++)
    append_block (self, blocks[i].address, blocks[i].size, blocks[i].class_name, blocks[i].stack);
}
