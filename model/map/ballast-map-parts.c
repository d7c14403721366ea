#include "model/map/ballast-map-parts.h"

#include "model/base/ballast-sort.h"
#include "model/code/ballast-code-signs.h"

#define MAX_ALLOCATOR_FRAMES 32
#define MIN_WASTE ((gint64) 256 * 1024)

BallastMap *
ballast_map_ref (const BallastMap *self)
{
  return g_atomic_rc_box_acquire ((BallastMap *) self);
}

static void
clear_map (gpointer data)
{
  BallastMap *self = data;

  g_object_unref (self->capture);
  g_array_unref (self->runs);
  g_free (self->blocks);
  g_free (self->areas);
}

void
ballast_map_unref (BallastMap *self)
{
  g_atomic_rc_box_release_full (self, clear_map);
}

guint32
ballast_map_seek_area (const BallastMap *self, guint64 address)
{
  guint32 n = ballast_count_keys_up_to (self->areas, self->n_areas, sizeof *self->areas, address);

  return n - (n > 0 && address < self->areas[n - 1].end);
}

const BallastMapArea *
ballast_map_find_area (const BallastMap *self, guint64 address)
{
  guint32 i = ballast_map_seek_area (self, address);

  return i < self->n_areas && self->areas[i].start <= address ? &self->areas[i] : NULL;
}

guint32
ballast_map_seek_block (const BallastMap *self, guint64 address)
{
  guint32 n =
      ballast_count_keys_up_to (self->blocks, self->n_blocks, sizeof *self->blocks, address);

  return n - (n > 0 && address < self->blocks[n - 1].end);
}

const BallastMapBlock *
ballast_map_find_block (const BallastMap *self, guint64 address)
{
  guint32 i = ballast_map_seek_block (self, address);

  return i < self->n_blocks && self->blocks[i].start <= address ? &self->blocks[i] : NULL;
}

const char *
ballast_map_get_block_name (const BallastMap *self, const BallastMapBlock *block)
{
  BallastCapture *capture = self->capture;
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  const char *class_name = ballast_capture_get_string (capture, block->name);
  BallastStackId stack = block->stack;

  if (class_name[0] != '\0' && !g_str_equal (class_name, "non-object") &&
      !g_str_equal (class_name, BALLAST_NO_CLASS))
    return class_name;

  for (guint i = 0; i < MAX_ALLOCATOR_FRAMES && stack != BALLAST_STACK_ROOT; i++)
    {
      const BallastFrame *frame = &stacks->frames.items[stacks->stacks.items[stack].frame];
      const char *name = ballast_capture_get_string (capture, frame->name);
      BallastStringId library = ballast_capture_get_library (capture, frame->module);

      if (ballast_read_allocator_sign (name, ballast_capture_get_string (capture, library)) ==
          BALLAST_IS_NO_ALLOCATOR)
        return name;
      stack = stacks->stacks.items[stack].parent;
    }

  return class_name;
}

static guint64
count_bytes_below (const BallastMap *self, guint64 address)
{
  const BallastMapBlock *block =
      &self->blocks[MIN (ballast_map_seek_block (self, address), self->n_blocks - 1)];

  return block->bytes_before + (CLAMP (address, block->start, block->end) - block->start);
}

guint64
ballast_map_count_bytes (const BallastMap *self, guint64 start, guint64 end)
{
  return self->n_blocks > 0 ? count_bytes_below (self, end) - count_bytes_below (self, start) : 0;
}

/* The last run of @area that starts at or before @key, which is a slot or an address. */
static const BallastMapRun *
find_run (const BallastMap *self, const BallastMapArea *area, guint64 key, gboolean is_slot)
{
  const BallastMapRun *runs = &g_array_index (self->runs, BallastMapRun, area->first_run);
  gsize n = ballast_count_keys_up_to (is_slot ? &runs->first_slot : &runs->start, area->n_runs,
                                      sizeof *runs, key);

  return &runs[MAX (n, 1) - 1];
}

gboolean
ballast_map_get_slot (const BallastMap *self,
                      const BallastMapArea *area,
                      guint64 slot,
                      guint64 *start,
                      guint64 *end)
{
  const BallastMapRun *run = find_run (self, area, slot, TRUE);
  gboolean is_page = slot - run->first_slot < run->n_pages;

  *start = run->start + (slot - run->first_slot) * self->page_size;
  *end = is_page ? *start + self->page_size : run[1].start;
  return is_page;
}

guint64
ballast_map_find_slot (const BallastMap *self, const BallastMapArea *area, guint64 address)
{
  const BallastMapRun *run = find_run (self, area, address, FALSE);

  return run->first_slot + MIN ((address - run->start) / self->page_size, run->n_pages);
}

gboolean
ballast_map_area_is_fragmented (const BallastMapArea *area)
{
  return area->has_holes && area->wasted >= MIN_WASTE && area->wasted >= area->cost / 2;
}

BallastMapWaste
ballast_map_sum_waste (const BallastMap *self)
{
  BallastMapWaste waste = { 0 };

  for (const BallastMapArea *area = self->areas; area < self->areas + self->n_areas; area++)
    if (ballast_map_area_is_fragmented (area))
      {
        waste.n_areas++;
        waste.bytes += area->wasted;
        if (waste.worst == NULL || area->wasted > waste.worst->wasted)
          waste.worst = area;
      }

  return waste;
}
