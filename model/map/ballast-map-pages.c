/* How the blocks of an area fill its pages. */

#include "model/map/ballast-map-pages.h"

/* An area that is this many times larger than what it uses is mostly a
 * reservation, and its longer stretches of empty pages are folded away.
 */
#define SPARSE_FACTOR 4
#define MAX_UNFOLDED_PAGES 8

static void
count_page (const BallastMap *self, BallastMapArea *area, guint64 bytes)
{
  area->n_used_pages += bytes > 0;
  area->n_pinned_pages += ballast_map_is_pinned (self, bytes);
}

static void
count_pages (const BallastMap *self, BallastMapArea *area)
{
  guint64 size = self->page_size, page = 0, bytes = 0;

  for (guint32 i = area->first_block; i < area->first_block + area->n_blocks; i++)
    {
      guint64 start = MAX (self->blocks[i].start, area->start);
      guint64 end = MIN (self->blocks[i].end, area->end);
      guint64 first = start / size, last = (end - 1) / size;

      if (first != page)
        {
          count_page (self, area, bytes);
          bytes = 0;
        }
      if (first != last)
        {
          count_page (self, area, bytes + (first + 1) * size - start);
          area->n_used_pages += (gint64) (last - first - 1);
          bytes = 0;
        }

      bytes += end - MAX (start, last * size);
      page = last;
    }

  count_page (self, area, bytes);
}

/* Outside a region an empty page may not be mapped at all, so it is no hole. */
static void
add_hole (const BallastMap *self, BallastMapArea *area, guint64 start, guint64 end)
{
  guint64 size = self->page_size, head = (size - start % size) % size, tail = end % size;
  guint64 hole = end > start ? end - start : 0;

  if (!area->is_region && hole > head + tail)
    {
      area->holes += (gint64) MIN (head, tail);
      hole = MAX (head, tail);
    }

  area->holes += (gint64) hole;
  area->largest_hole = MAX (area->largest_hole, (gint64) hole);
}

static void
count_holes (const BallastMap *self, BallastMapArea *area)
{
  guint64 position = area->start;

  for (guint32 i = area->first_block; i < area->first_block + area->n_blocks; i++)
    {
      add_hole (self, area, position, self->blocks[i].start);
      position = self->blocks[i].end;
    }

  add_hole (self, area, position, area->end);
  area->wasted = MAX (area->cost - area->in_blocks, 0);
}

/* Makes sure that the pages from @start to before @end have slots. */
static void
show_pages (BallastMap *self, BallastMapArea *area, guint64 start, guint64 end)
{
  guint64 size = self->page_size;
  BallastMapRun *run =
      area->n_runs > 0 ? &g_array_index (self->runs, BallastMapRun, self->runs->len - 1) : NULL;

  if (run == NULL || start / size > run->start / size + run->n_pages + MAX_UNFOLDED_PAGES)
    {
      BallastMapRun next = { start - start % size, run != NULL ? area->n_slots + 1 : 0, 0 };

      g_array_append_val (self->runs, next);
      run = &g_array_index (self->runs, BallastMapRun, self->runs->len - 1);
      area->n_runs++;
    }

  run->n_pages = (end - 1 - run->start) / size + 1;
  area->n_slots = run->first_slot + run->n_pages;
}

static void
assign_slots (BallastMap *self, BallastMapArea *area)
{
  guint64 used = MAX ((guint64) area->cost, (guint64) area->n_used_pages * self->page_size);

  area->first_run = self->runs->len;
  if ((area->end - area->start) / SPARSE_FACTOR <= used)
    {
      show_pages (self, area, area->start, area->end);
      return;
    }

  show_pages (self, area, area->start, area->start + 1);
  for (guint32 i = area->first_block; i < area->first_block + area->n_blocks; i++)
    show_pages (self, area, MAX (self->blocks[i].start, area->start),
                MIN (self->blocks[i].end, area->end));
  show_pages (self, area, area->end - 1, area->end);
}

void
ballast_map_measure_area (BallastMap *self, BallastMapArea *area)
{
  area->first_block = ballast_map_seek_block (self, area->start);
  while (area->first_block + area->n_blocks < self->n_blocks &&
         self->blocks[area->first_block + area->n_blocks].start < area->end)
    area->n_blocks++;

  area->has_holes &= area->n_blocks > 0;
  if (area->n_blocks == 0)
    return;

  area->largest_block = area->first_block;
  for (guint32 i = area->first_block; i < area->first_block + area->n_blocks; i++)
    if (self->blocks[i].stated_size > self->blocks[area->largest_block].stated_size)
      area->largest_block = i;

  area->in_blocks = (gint64) ballast_map_count_bytes (self, area->start, area->end);
  count_pages (self, area);
  area->cost = area->dirty_swapped != BALLAST_UNKNOWN
                   ? MAX (area->dirty_swapped, 0)
                   : area->n_used_pages * (gint64) self->page_size;
  if (area->has_holes)
    count_holes (self, area);
  assign_slots (self, area);
}
