#pragma once

#include "importers/apple/ballast-memgraph-part.h"

G_BEGIN_DECLS

/* What all the reports say of one block, in the builder's ids. */
typedef struct
{
  BallastBlock block;
  gboolean is_leaked;
  gboolean is_only_logged; /* malloc_history alone has it, so it may be a VM allocation */
} BallastMemgraphBlock;

typedef struct
{
  BALLAST_ARRAY (BallastMemgraphBlock) list; /* by address; none overlaps another */
  gboolean is_whole_heap;                    /* no malloc block is missing */
  gboolean knows_leaks;
} BallastMemgraphBlocks;

/* The caller frees list.items. */
BallastMemgraphBlocks ballast_memgraph_merge_blocks (GPtrArray *parts, BallastBuilder *builder);

/* Adds vmmap's metrics, regions and records to its builder, with each region divided
 * among the blocks in it, and adds the blocks and the groupings. Unless @with_footprint, that
 * metric is left for a better source.
 */
void ballast_memgraph_nest (BallastMemgraphPart *vmmap,
                            const BallastMemgraphBlocks *blocks,
                            gboolean with_footprint);

static inline guint64
ballast_block_get_end (const BallastBlock *block)
{
  return block->address + MIN ((guint64) block->size, G_MAXUINT64 - block->address);
}

G_END_DECLS
