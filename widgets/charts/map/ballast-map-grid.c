/* The geometry of pages within a card, and of blocks within a page. */

#include "widgets/charts/map/ballast-map-grid.h"

#include <math.h>

#define LINES_IN_PAGE 16

/* In pixels. */
#define LEAST_GRID_SIDE 3
#define LEAST_PAGE_SIDE 3
#define LEAST_OPEN_PAGE_SIDE 36
#define LEAST_BLOCK_AREA 24

gboolean
ballast_map_grid_init (BallastMapGrid *self, const BallastMap *map, const BallastMapCard *card)
{
  const BallastMapArea *area = &map->areas[card->first];
  double columns;

  if (card->n_areas > 1 || area->n_slots == 0 ||
      MIN (card->body.width, card->body.height) < LEAST_GRID_SIDE)
    return FALSE;

  /* With a power of two, blocks at regular distances line up and rows start at round addresses. */
  columns = sqrt ((double) area->n_slots * card->share.width / card->share.height);
  *self = (BallastMapGrid){ .map = map, .area = area, .rect = card->body };
  self->n_columns = MIN ((guint64) exp2 (MAX (floor (log2 (columns) + 0.6), 0)), area->n_slots);
  self->n_rows = (area->n_slots - 1) / self->n_columns + 1;
  self->cell_width = card->body.width / (double) self->n_columns;
  self->cell_height = card->body.height / (double) self->n_rows;
  return TRUE;
}

BallastRect
ballast_map_grid_get_cell (const BallastMapGrid *self, guint64 slot)
{
  guint64 row = slot / self->n_columns, column = slot % self->n_columns;
  double x = self->rect.x + (double) column * self->cell_width;
  double y = self->rect.y + (double) row * self->cell_height;
  double side = MIN (self->cell_width, self->cell_height);
  double gap = side >= LEAST_OPEN_PAGE_SIDE ? 2 : side >= 6 ? 1 : 0;
  double right = round (x + self->cell_width) - (column + 1 < self->n_columns ? gap : 0);
  double bottom = round (y + self->cell_height) - (row + 1 < self->n_rows ? gap : 0);

  return (BallastRect){ round (x), round (y), MAX (right - round (x), 1),
                        MAX (bottom - round (y), 1) };
}

gboolean
ballast_map_grid_shows_pages (const BallastMapGrid *self)
{
  return MIN (self->cell_width, self->cell_height) >= LEAST_PAGE_SIDE;
}

gboolean
ballast_map_grid_shows_blocks (const BallastMapGrid *self, guint64 page)
{
  return MIN (self->cell_width, self->cell_height) >= LEAST_OPEN_PAGE_SIDE &&
         self->cell_width * self->cell_height / LEAST_BLOCK_AREA >=
             ballast_map_seek_block (self->map, page + self->map->page_size) -
                 ballast_map_seek_block (self->map, page);
}

static BallastRect
get_lines (BallastRect cell, guint64 first, guint64 end, double from, double to)
{
  double top = round (cell.height * (double) first / LINES_IN_PAGE);
  double bottom = round (cell.height * (double) end / LINES_IN_PAGE);
  double left = MIN (round (cell.width * from), cell.width - 1);

  if (end <= first || to <= from)
    return (BallastRect){ 0 };

  return (BallastRect){ cell.x + left, cell.y + top, MAX (round (cell.width * to) - left, 1),
                        bottom - top };
}

BallastRect
ballast_map_grid_split_block (const BallastMapGrid *self,
                              const BallastMapBlock *block,
                              guint64 page,
                              guint64 end,
                              BallastRect cell,
                              BallastRect parts[3])
{
  guint64 line = self->map->page_size / LINES_IN_PAGE;
  guint64 from = MAX (block->start, page) - page, to = MIN (block->end, end) - page;
  guint64 first = from / line, last = to / line;
  double left = (double) (from % line) / (double) line,
         right = (double) (to % line) / (double) line;
  guint largest = 0;

  parts[0] = parts[1] = parts[2] = (BallastRect){ 0 };
  if (first == last)
    return parts[0] = get_lines (cell, first, first + 1, left, right);

  if (left > 0)
    parts[0] = get_lines (cell, first, first + 1, left, 1);
  parts[1] = get_lines (cell, first + (left > 0), last, 0, 1);
  parts[2] = get_lines (cell, last, last + 1, 0, right);
  for (guint i = 1; i < 3; i++)
    if (parts[i].width * parts[i].height > parts[largest].width * parts[largest].height)
      largest = i;

  return parts[largest];
}

guint64
ballast_map_grid_find_used (const BallastMapGrid *self, guint64 start, guint64 end)
{
  guint32 block = ballast_map_seek_block (self->map, start);

  if (block < self->map->n_blocks && self->map->blocks[block].start < end)
    start = MAX (self->map->blocks[block].start, start);

  return CLAMP (start, self->area->start, self->area->end - 1);
}

void
ballast_map_grid_locate (const BallastMapGrid *self, guint64 address, BallastMapSpot *spot)
{
  guint64 slot = ballast_map_find_slot (self->map, self->area, address);
  const BallastMapBlock *block = ballast_map_find_block (self->map, address);
  gboolean is_page = ballast_map_get_slot (self->map, self->area, slot, &spot->start, &spot->end);
  guint64 page = spot->start;
  BallastRect parts[3];

  spot->kind = is_page ? BALLAST_SPOT_PAGE : BALLAST_SPOT_FOLD;
  spot->address = address;
  spot->rect = ballast_map_grid_get_cell (self, slot);
  if (block == NULL || !ballast_map_grid_shows_blocks (self, page))
    return;

  spot->rect = ballast_map_grid_split_block (self, block, page, spot->end, spot->rect, parts);
  spot->kind = BALLAST_SPOT_BLOCK;
  spot->start = block->start;
  spot->end = block->end;
}

static guint64
find_step (double distance, double step, guint64 n_steps)
{
  return MIN ((guint64) MAX (distance / step, 0), n_steps - 1);
}

void
ballast_map_grid_pick (const BallastMapGrid *self, double x, double y, BallastMapSpot *spot)
{
  const BallastMap *map = self->map;
  guint64 slot = find_step (y - self->rect.y, self->cell_height, self->n_rows) * self->n_columns +
                 find_step (x - self->rect.x, self->cell_width, self->n_columns);
  guint64 line = map->page_size / LINES_IN_PAGE, address, end;
  BallastRect cell = ballast_map_grid_get_cell (self, slot);

  if (!ballast_rect_contains (self->rect, x, y) || slot >= self->area->n_slots ||
      !ballast_map_grid_shows_pages (self))
    return;

  if (ballast_map_get_slot (map, self->area, slot, &address, &end) &&
      ballast_map_grid_shows_blocks (self, address))
    {
      address += line * find_step (y - cell.y, cell.height / LINES_IN_PAGE, LINES_IN_PAGE) +
                 find_step (x - cell.x, cell.width / (double) line, line);
      end = address + 1;
    }

  /* A page that is too small to show its blocks stands for the first of them. */
  ballast_map_grid_locate (self, ballast_map_grid_find_used (self, address, end), spot);
}
