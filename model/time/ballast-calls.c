#include "model/time/ballast-calls.h"

/* A summary of level n stands for 16^n slices. */
#define LEVEL_BITS 4

/* Nodes are in preorder, so all its slices lie within a node if the least and the most do. */
typedef struct _BallastSliceSummary
{
  BallastNodeId least, most;
  guint32 depth;
  guint32 peak; /* a slice */
} Summary;

static guint32
get_size (guint level)
{
  return 1u << (level * LEVEL_BITS);
}

static Summary
get_summary (const BallastCalls *self, guint level, guint32 slice)
{
  const BallastSlice *at = &self->slices[slice];

  return level > 0 ? self->summaries[level][slice >> (level * LEVEL_BITS)]
                   : (Summary){ at->node, at->node, at->depth, slice };
}

static guint32
choose_peak (const BallastCalls *self, guint32 a, guint32 b)
{
  BallastSlice first = self->slices[a], second = self->slices[b];

  if (first.is_found != second.is_found)
    return first.is_found ? a : b;

  return first.depth >= second.depth ? a : b;
}

static void
summarise (BallastCalls *self, guint level)
{
  self->summaries[level] = g_new (Summary, self->n_slices / get_size (level) + 1);
  for (guint32 slice = 0; slice < self->n_slices; slice += get_size (level - 1))
    {
      Summary part = get_summary (self, level - 1, slice);
      Summary *whole = &self->summaries[level][slice >> (level * LEVEL_BITS)];

      if ((slice & (get_size (level) - 1)) == 0)
        *whole = part;
      else
        *whole =
            (Summary){ MIN (whole->least, part.least), MAX (whole->most, part.most),
                       MAX (whole->depth, part.depth), choose_peak (self, whole->peak, part.peak) };
    }
}

void
ballast_calls_index (BallastCalls *self, const guint8 *found)
{
  const BallastNode *nodes = self->tree->nodes;
  g_autofree BallastSlice *of_node = g_new0 (BallastSlice, self->tree->n_nodes);

  for (BallastNodeId node = self->base + 1; node < nodes[self->base].end; node++)
    {
      of_node[node] = of_node[nodes[node].parent];
      of_node[node].depth++;
      of_node[node].is_found |= found != NULL && found[node];
    }

  for (BallastSlice *at = self->slices; at < self->slices + self->n_slices; at++)
    if (at->node != BALLAST_NONE)
      {
        at->depth = of_node[at->node].depth;
        at->is_found = of_node[at->node].is_found;
        self->depth = MAX (self->depth, (guint32) at->depth);
      }

  for (guint level = 1; level < BALLAST_CALLS_LEVELS; level++)
    summarise (self, level);
}

void
ballast_calls_free (BallastCalls *self)
{
  for (guint level = 1; level < BALLAST_CALLS_LEVELS; level++)
    g_free (self->summaries[level]);
  g_free (self->slices);
  g_free (self);
}

guint32
ballast_calls_find_slice (const BallastCalls *self, gint64 time)
{
  guint32 low = 0, high = self->n_slices;

  while (high - low > 1)
    {
      guint32 middle = low + (high - low) / 2;

      if (self->slices[middle].start <= time)
        low = middle;
      else
        high = middle;
    }

  return low;
}

/* Whether a summary of @level starts at the border @at, and has no more than @room slices. */
static gboolean
has_summary (guint level, guint32 at, guint32 room)
{
  return level < BALLAST_CALLS_LEVELS && (at & (get_size (level) - 1)) == 0 &&
         get_size (level) <= room;
}

/* Moves the border @at over the slices that keep within @bounds. */
static guint32
skip (const BallastCalls *self, guint32 at, int direction, Summary bounds)
{
  for (;;)
    {
      guint32 room = direction > 0 ? self->n_slices - at : at, step = 0;

      for (guint level = 0; has_summary (level, at, room); level++)
        {
          Summary next = get_summary (self, level, direction > 0 ? at : at - 1);

          if (next.least < bounds.least || next.most > bounds.most || next.depth > bounds.depth)
            break;
          step = get_size (level);
        }

      if (step == 0)
        return at;
      at = direction > 0 ? at + step : at - step;
    }
}

BallastCall
ballast_calls_get (const BallastCalls *self, guint32 slice, BallastNodeId node)
{
  Summary within = { node, self->tree->nodes[node].end - 1, G_MAXUINT32 };

  if (slice >= self->n_slices ||
      !ballast_tree_contains (self->tree, node, self->slices[slice].node))
    return (BallastCall){ node };

  return (BallastCall){ node, skip (self, slice, -1, within), skip (self, slice, 1, within) };
}

guint32
ballast_calls_get_depth (const BallastCalls *self, BallastNodeId node)
{
  guint32 depth = 0;

  for (; node > self->base; node = self->tree->nodes[node].parent)
    depth++;

  return depth;
}

BallastCall
ballast_calls_get_at_depth (const BallastCalls *self, guint32 slice, guint32 depth)
{
  BallastNodeId node = self->slices[slice].node;

  for (guint32 at = self->slices[slice].depth; at > depth; at--)
    node = self->tree->nodes[node].parent;

  return ballast_calls_get (self, slice, node);
}

guint32
ballast_calls_find_deeper (const BallastCalls *self, guint32 from, int direction, guint32 depth)
{
  guint32 border = skip (self, from, direction, (Summary){ 0, BALLAST_NONE, depth });

  if (border == (direction > 0 ? self->n_slices : 0))
    return BALLAST_NONE;

  return direction > 0 ? border : border - 1;
}

guint32
ballast_calls_find_peak (const BallastCalls *self, guint32 first, guint32 end)
{
  guint32 peak = first;

  while (first < end)
    {
      guint level = 0;

      while (has_summary (level + 1, first, end - first))
        level++;
      peak = choose_peak (self, peak, get_summary (self, level, first).peak);
      first += get_size (level);
    }

  return peak;
}

BallastCall
ballast_calls_find_longest (const BallastCalls *self, BallastNodeId node)
{
  BallastCall longest = { node }, call = { node };

  for (; call.end < self->n_slices; call.end++)
    if (!ballast_tree_contains (self->tree, node, self->slices[call.end].node))
      {
        if (ballast_calls_get_duration (self, call) > ballast_calls_get_duration (self, longest))
          longest = call;
        call.first = call.end + 1;
      }

  return longest;
}
