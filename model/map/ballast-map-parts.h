/* What a map is made of, and what lies at an address in it. */

#pragma once

#include "model/tree/ballast-legend.h"

G_BEGIN_DECLS

/* No two overlap: one that reaches into the next ends where that starts. */
typedef struct
{
  guint64 start, end;
  guint64 bytes_before; /* in all blocks at lower addresses */
  gint64 stated_size;
  BallastStringId name;
  BallastStackId stack;
} BallastMapBlock;

/* Pages that are drawn one after the other, a slot each. Between two runs
 * lies one more slot, a fold, which stands for all the empty pages there.
 */
typedef struct
{
  guint64 start;
  guint64 first_slot;
  guint64 n_pages;
} BallastMapRun;

/* A region, or neighbouring blocks that lie in no region. No two overlap. */
typedef struct
{
  guint64 start, end;
  gboolean is_region;
  const char *type, *detail; /* "" outside a region */
  BallastStringId zone;
  BallastTint tint;
  gint64 resident, dirty_swapped; /* may be BALLAST_UNKNOWN */

  guint32 first_block, n_blocks;
  guint32 largest_block;
  gint64 in_blocks;
  gint64 n_used_pages;

  /* What no block uses is known to be free; without that the next five mean nothing. */
  gboolean has_holes;
  gint64 holes, largest_hole;
  gint64 n_pinned_pages;
  gint64 cost;   /* dirty and swapped memory, or failing that the pages with blocks */
  gint64 wasted; /* of the cost */

  guint32 first_run, n_runs;
  guint64 n_slots;

  /* Its claim to room in a picture, and the sum of those before it. */
  guint64 weight, weight_before;
} BallastMapArea;

/* Which of the blocks outside regions a capture lists. A region says so for itself. */
typedef enum
{
  BALLAST_MAP_LISTS_SOME,
  BALLAST_MAP_LISTS_LEAKED,
  BALLAST_MAP_LISTS_ALL,
} BallastMapListing;

/* A capture's address space. It never changes, so any thread may read it. */
typedef struct _BallastMap
{
  BallastCapture *capture;
  BallastLegend legend;
  BallastMapListing listing;
  guint64 page_size;
  gboolean is_page_size_stated;

  BallastMapBlock *blocks;
  guint32 n_blocks;
  BallastMapArea *areas;
  guint32 n_areas;
  GArray *runs;
} BallastMap;

/* Of the areas that are fragmented enough for a mention. */
typedef struct
{
  guint32 n_areas;
  gint64 bytes;
  const BallastMapArea *worst; /* NULL if there are none */
} BallastMapWaste;

/* Later addresses are left out, so that no size or rounding overflows. */
#define BALLAST_MAP_END (G_MAXUINT64 << 30)
#define BALLAST_MAP_MAX_SIZE (G_GUINT64_CONSTANT (1) << 62)

BallastMap *ballast_map_ref (const BallastMap *self);
void ballast_map_unref (BallastMap *self);

/* The first that ends after @address, or their number. */
guint32 ballast_map_seek_block (const BallastMap *self, guint64 address);
guint32 ballast_map_seek_area (const BallastMap *self, guint64 address);

/* NULL where there is none. */
const BallastMapBlock *ballast_map_find_block (const BallastMap *self, guint64 address);
const BallastMapArea *ballast_map_find_area (const BallastMap *self, guint64 address);

/* Its class, or where that says nothing the function that allocated it. May be "". */
const char *ballast_map_get_block_name (const BallastMap *self, const BallastMapBlock *block);

/* The bytes in blocks from @start to before @end. */
guint64 ballast_map_count_bytes (const BallastMap *self, guint64 start, guint64 end);

/* The addresses that a slot stands for; FALSE if it is a fold. */
gboolean ballast_map_get_slot (const BallastMap *self,
                               const BallastMapArea *area,
                               guint64 slot,
                               guint64 *start,
                               guint64 *end);
guint64 ballast_map_find_slot (const BallastMap *self, const BallastMapArea *area, guint64 address);

/* A page that the system cannot take back, for the sake of an eighth of it or less. */
static inline gboolean
ballast_map_is_pinned (const BallastMap *self, guint64 bytes_in_page)
{
  return bytes_in_page > 0 && bytes_in_page <= self->page_size / 8;
}

gboolean ballast_map_area_is_fragmented (const BallastMapArea *area);
BallastMapWaste ballast_map_sum_waste (const BallastMap *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastMap, ballast_map_unref)

G_END_DECLS
