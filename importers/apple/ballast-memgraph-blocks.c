/* One list of blocks from all reports. heap and leaks give the class and the size as the
 * allocator rounded it; malloc_history gives the stack and the size asked for. It also
 * logs the VM allocations that hold malloc's blocks, which must not count a second time.
 */

#include "importers/apple/ballast-memgraph-blocks.h"

#include "importers/apple/ballast-apple-classes.h"
#include "importers/apple/ballast-apple-size.h"
#include "importers/apple/ballast-apple-tree.h"

static void
collect (BallastMemgraphBlocks *self, BallastMemgraphPart *part)
{
  guint n_blocks;
  const BallastBlock *blocks = ballast_capture_get_blocks (part->capture, &n_blocks);
  BallastMemgraphBlock next = { .is_leaked = ballast_capture_lists_leaks (part->capture),
                                .is_only_logged =
                                    ballast_memgraph_part_is (part, "malloc_history") };

  self->knows_leaks |= next.is_leaked && n_blocks > 0;
  for (guint i = 0; i < n_blocks; i++)
    {
      next.block = blocks[i];
      next.block.class_name = ballast_memgraph_part_copy_string (part, blocks[i].class_name);
      next.block.stack = ballast_memgraph_part_copy_stack (part, blocks[i].stack);
      ballast_check_memory (part->builder, ballast_array_append (&self->list, next));
    }
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* At one address the allocator's word comes first, then the smallest that was logged. */
static int
compare_blocks (gconstpointer first, gconstpointer second, gpointer data)
{
  const BallastMemgraphBlock *a = first, *b = second;

  if (a->block.address != b->block.address)
    return COMPARE (a->block.address, b->block.address);
  if (a->is_only_logged != b->is_only_logged)
    return COMPARE (a->is_only_logged, b->is_only_logged);

  return COMPARE (a->block.size, b->block.size);
}

static gboolean
has_stack (BallastBuilder *builder, const BallastBlock *block)
{
  const BallastStacks *stacks = ballast_builder_get_stacks (builder);
  BallastStringId name = stacks->frames.items[stacks->stacks.items[block->stack].frame].name;

  return block->stack != BALLAST_STACK_ROOT &&
         !ballast_span_is (ballast_builder_get_span (builder, name), BALLAST_APPLE_NO_STACK);
}

static void
absorb (BallastBuilder *builder, BallastMemgraphBlock *kept, const BallastMemgraphBlock *other)
{
  BallastSpan name = ballast_builder_get_span (builder, kept->block.class_name);

  /* What is larger is the region that starts with this block. */
  if (other->is_only_logged && other->block.size > kept->block.size)
    return;

  kept->is_leaked |= other->is_leaked;
  if (!has_stack (builder, &kept->block) && has_stack (builder, &other->block))
    kept->block.stack = other->block.stack;
  if (!other->is_only_logged && ballast_span_is (name, BALLAST_APPLE_NON_OBJECT))
    kept->block.class_name = other->block.class_name;
}

static void
remove_overlaps (BallastMemgraphBlocks *self, BallastBuilder *builder)
{
  guint32 n_kept = 0, n_conflicts = 0;

  for (guint32 i = 0; i < self->list.len; i++)
    {
      const BallastMemgraphBlock *next = &self->list.items[i];
      BallastMemgraphBlock *last = n_kept > 0 ? &self->list.items[n_kept - 1] : NULL;

      if (last != NULL && last->block.address == next->block.address)
        absorb (builder, last, next);
      else if (last == NULL || ballast_block_get_end (&last->block) <= next->block.address)
        self->list.items[n_kept++] = *next;
      else if (last->is_only_logged)
        *last = *next;
      else
        n_conflicts++;
    }

  self->list.len = n_kept;
  if (n_conflicts > 0)
    ballast_builder_warn (builder,
                          _ ("Blocks that start inside another were left out (%s). Make all the "
                             "reports from one .memgraph, so that they agree."),
                          ballast_format_count (n_conflicts).text);
}

/* A list of addresses that was cut short need not show it, but other reports count the blocks. */
static gboolean
lists_whole_heap (GPtrArray *parts)
{
  gint64 n_listed = 0, n_stated = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      const BallastMemgraphPart *part = parts->pdata[i];
      guint n_blocks, n_zones, count = ballast_capture_find_metric (part->capture, "count");
      const BallastZone *zones = ballast_capture_get_zones (part->capture, &n_zones);
      gint64 n_in_zones = 0;

      for (guint j = 0; j < n_zones; j++)
        n_in_zones = ballast_apple_sum (n_in_zones, MAX (zones[j].n_allocations, 0));
      n_stated = MAX (n_stated, n_in_zones);
      if (!ballast_memgraph_part_is (part, "heap"))
        continue;

      n_stated = MAX (n_stated, ballast_capture_get_metric (part->capture, count)->total);
      ballast_capture_get_blocks (part->capture, &n_blocks);
      if (ballast_capture_get_text (part->capture, BALLAST_FACT_PATTERN) == NULL)
        n_listed = MAX (n_listed, n_blocks);
    }

  return n_listed > 0 && n_listed >= n_stated;
}

BallastMemgraphBlocks
ballast_memgraph_merge_blocks (GPtrArray *parts, BallastBuilder *builder)
{
  BallastMemgraphBlocks self = { .is_whole_heap = lists_whole_heap (parts) };

  for (guint i = 0; i < parts->len; i++)
    collect (&self, parts->pdata[i]);
  if (self.list.len > 1)
    g_qsort_with_data (self.list.items, (gint) self.list.len, sizeof (BallastMemgraphBlock),
                       compare_blocks, NULL);

  remove_overlaps (&self, builder);
  return self;
}
