/* The events of malloc_history, in the order of time:
 *
 *   ALLOC 0x5000-0x503f [size=64]:  main | malloc
 *   FREE  0x5000: main | free
 *
 * The end of a range is inclusive. Addresses are reused, so the sum of the ALLOC lines is
 * churn and not usage. Pages, unlike malloc blocks, can be given back in part.
 */

#include "importers/apple/ballast-malloc-events.h"

#include "model/base/ballast-sort.h"

gboolean
ballast_malloc_eat_event (BallastSpan *line, BallastMallocEvent *event)
{
  BallastSpan rest = *line;
  guint64 last;

  *event = (BallastMallocEvent){ .size = BALLAST_UNKNOWN };
  event->is_vm = ballast_span_eat (&rest, "VM_");
  event->is_free = ballast_span_eat (&rest, "FREE ") || ballast_span_eat (&rest, "DEALLOC ");
  if (!event->is_free && !ballast_span_eat (&rest, "ALLOC "))
    return FALSE;

  rest = ballast_span_trim_start (rest);
  if (!ballast_span_starts_with (rest, "0x") || !ballast_span_eat_hex (&rest, &event->address))
    return FALSE;

  if (ballast_span_eat (&rest, "-") && ballast_span_eat_hex (&rest, &last) &&
      last - event->address < G_MAXINT64)
    event->size = (gint64) (last - event->address + 1);

  rest = ballast_span_trim_start (rest);
  if (ballast_span_eat (&rest, "[size=") &&
      !(ballast_span_eat_count (&rest, &event->size) && ballast_span_eat (&rest, "]")))
    return FALSE;

  if (!ballast_span_eat (&rest, ":") ||
      (event->size == BALLAST_UNKNOWN ? !event->is_free
                                      : (guint64) event->size > G_MAXUINT64 - event->address))
    return FALSE;

  *line = rest;
  return TRUE;
}

static guint64
get_end (const BallastMallocEvent *range)
{
  return range->address + (guint64) range->size;
}

static int
compare_ranges (gconstpointer a, gconstpointer b, gpointer data)
{
  return ballast_compare_keys (a, b);
}

void
ballast_malloc_replay_init (BallastMallocReplay *self, BallastBuilder *builder)
{
  *self = (BallastMallocReplay){ builder,
                                 .ranges = g_tree_new_full (compare_ranges, NULL, g_free, NULL) };
  ballast_builder_add_metric (builder, "allocated", _ ("Ever allocated"), BALLAST_UNIT_BYTES,
                              _ ("All recorded allocations, including freed ones. This measures "
                                 "churn, not memory in use."));
}

/* A query for several addresses prints an event once for each that it covers. */
static gboolean
repeats (const BallastMallocEvent *event, const BallastMallocEvent *earlier)
{
  return event->is_free == earlier->is_free &&
         (event->is_free || (event->size == earlier->size && event->stack == earlier->stack));
}

static inline gboolean
block_equal (gconstpointer owner, guint32 row, gconstpointer address)
{
  const BallastMallocReplay *self = owner;

  return self->blocks.items[row].address == *(const guint64 *) address;
}

static gboolean
apply_to_blocks (BallastMallocReplay *self, const BallastMallocEvent *event)
{
  guint32 hash = ballast_index_hash (event->address);
  guint32 row = ballast_index_find (&self->block_index, hash, block_equal, self, &event->address);

  if (row == BALLAST_NONE ? event->is_free : repeats (event, &self->blocks.items[row]))
    return FALSE;

  if (row != BALLAST_NONE)
    self->blocks.items[row] = *event;
  else if (!ballast_array_append (&self->blocks, *event) ||
           !ballast_index_insert (&self->block_index, hash, self->blocks.len - 1))
    ballast_builder_fail_out_of_memory (self->builder);

  return TRUE;
}

static void
insert_part (BallastMallocReplay *self, BallastMallocEvent range, guint64 start, guint64 end)
{
  BallastMallocEvent *part;

  if (start >= end)
    return;

  range.address = start;
  range.size = (gint64) (end - start);
  part = g_memdup2 (&range, sizeof range);
  g_tree_replace (self->ranges, part, part);
}

static int
find_overlap (gconstpointer key, gconstpointer wanted)
{
  const BallastMallocEvent *range = key, *event = wanted;

  if (get_end (event) <= range->address)
    return -1;

  return event->address >= get_end (range) ? 1 : 0;
}

static gboolean
apply_to_ranges (BallastMallocReplay *self, const BallastMallocEvent *event)
{
  const BallastMallocEvent *found = g_tree_lookup (self->ranges, event);
  gboolean has_changed = !event->is_free;

  if (event->size == BALLAST_UNKNOWN)
    return g_tree_remove (self->ranges, event);
  if (found != NULL && repeats (event, found))
    return FALSE;

  while (event->size > 0 && (found = g_tree_search (self->ranges, find_overlap, event)) != NULL)
    {
      BallastMallocEvent old = *found;

      g_tree_remove (self->ranges, &old);
      insert_part (self, old, old.address, event->address);
      insert_part (self, old, get_end (event), get_end (&old));
      has_changed = TRUE;
    }

  if (!event->is_free)
    insert_part (self, *event, event->address, get_end (event));
  return has_changed;
}

void
ballast_malloc_replay_apply (BallastMallocReplay *self, const BallastMallocEvent *event)
{
  /* A repeated ALLOC has none, nor has a FREE of what is not live. */
  gboolean has_effect =
      event->is_vm ? apply_to_ranges (self, event) : apply_to_blocks (self, event);
  const gint64 values[] = { [BALLAST_MALLOC_ALLOCATED] = event->size };

  if (event->is_free)
    {
      self->n_frees += has_effect;
      self->n_unmatched_frees += !has_effect;
    }
  else if (has_effect)
    {
      self->n_allocations++;
      ballast_builder_add_record (self->builder, event->stack, &event->thread, values);
    }
}

static void
add_live (BallastBuilder *builder, const BallastMallocEvent *event)
{
  const gint64 values[BALLAST_MALLOC_N_METRICS] = { event->size, 1 };

  ballast_builder_add_record (builder, event->stack, &event->thread, values);
  ballast_builder_add_block (builder,
                             (BallastBlock){ event->address, event->size, .stack = event->stack });
}

void
ballast_malloc_replay_finish (BallastMallocReplay *self)
{
  for (guint32 i = 0; i < self->blocks.len; i++)
    if (!self->blocks.items[i].is_free)
      add_live (self->builder, &self->blocks.items[i]);

  for (GTreeNode *node = g_tree_node_first (self->ranges); node != NULL;
       node = g_tree_node_next (node))
    add_live (self->builder, g_tree_node_value (node));

  ballast_builder_set_count (self->builder, "allocation_events", self->n_allocations);
  ballast_builder_set_count (self->builder, "frees", self->n_frees);
  if (self->n_unmatched_frees > 0)
    ballast_builder_set_count (self->builder, "frees_of_unlisted_blocks", self->n_unmatched_frees);

  g_free (self->blocks.items);
  ballast_index_clear (&self->block_index);
  g_tree_unref (self->ranges);
}
