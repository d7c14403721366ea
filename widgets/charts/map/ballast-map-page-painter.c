/* Paints the pages of a card: as a shade of how full they are, each with its level, or opened up.
 */

#include <math.h>

#include "widgets/charts/map/ballast-map-painting.h"

/* Pages too small to see are painted in patches of this many pixels a side. */
#define PATCH 3
#define MAX_ROWS_SAMPLED 12

static BallastColour
get_block_colour (const BallastMapPainter *self, const BallastMapArea *area)
{
  return self->palette->tiles[area->tint][BALLAST_SHADE_SWATCH].fill;
}

static BallastColour
get_ground (BallastMapPainter *self, const BallastMapArea *area, guint64 bytes)
{
  if (bytes >= self->map->page_size)
    return self->hole;

  if (!area->has_holes || (!area->is_region && bytes == 0))
    {
      self->shows_unlisted = TRUE;
      return self->unlisted;
    }

  self->shows_holes = TRUE;
  return ballast_map_is_pinned (self->map, bytes) ? self->pinned : self->hole;
}

void
ballast_map_painter_paint_fold (BallastMapPainter *self, BallastRect rect)
{
  double side = MAX (round (MIN (rect.width, rect.height) / 8), 1);

  self->shows_folds = TRUE;
  ballast_map_painter_fill (self, rect, self->unlisted);
  for (int i = -1; i <= 1 && rect.width >= 5; i++)
    ballast_map_painter_fill (
        self,
        (BallastRect){ rect.x + floor ((rect.width - side) / 2) + 2 * i * side,
                       rect.y + floor ((rect.height - side) / 2), side, side },
        self->palette->page.quiet_text);
}

static void
write_block_name (BallastMapPainter *self,
                  const BallastMapBlock *block,
                  BallastRect rect,
                  const BallastPaint *paint)
{
  BallastLettering *lettering = &self->lettering;
  const char *name;
  BallastFigure size = ballast_format_bytes (block->stated_size);
  double y = rect.y + MIN ((rect.height - lettering->line_height) / 2, 2), width;

  if (rect.height < lettering->size + 1 || rect.width < lettering->size * 4 ||
      ballast_map_viewport_crop (self->viewport, rect).width <= 0)
    return;

  name = ballast_map_get_block_name (self->map, block);
  width = ballast_lettering_fit (lettering, name[0] != '\0' ? name : size.text, rect.width - 8);
  if (width > 0)
    ballast_lettering_show (lettering, rect.x + 4, y, paint->text);
  if (name[0] != '\0' && width + ballast_lettering_set (lettering, size.text) + 14 <= rect.width)
    ballast_lettering_show (lettering, rect.x + width + 10, y, paint->quiet_text);
}

/* Neighbours alternate between two shades, by which a block is followed across lines and pages. */
static void
paint_blocks (BallastMapPainter *self, const BallastMapGrid *grid, BallastRect cell, guint64 page)
{
  const BallastMap *map = self->map;
  guint64 end = page + map->page_size;

  for (guint32 i = ballast_map_seek_block (map, page);
       i < map->n_blocks && map->blocks[i].start < end; i++)
    {
      const BallastMapBlock *block = &map->blocks[i];
      BallastPaint paint = self->palette->tiles[grid->area->tint][BALLAST_SHADE_SWATCH];
      BallastRect parts[3];
      BallastRect largest = ballast_map_grid_split_block (grid, block, page, end, cell, parts);

      if (i % 2 == 1)
        paint.fill = ballast_colour_mix (paint.fill, (BallastColour){ 1, 1, 1 }, 0.3);

      for (guint part = 0; part < G_N_ELEMENTS (parts); part++)
        ballast_map_painter_fill (self, parts[part], paint.fill);
      if (block->start >= page)
        write_block_name (self, block, largest, &paint);
    }
}

/* The gap to a neighbouring page is closed where one block runs on through both. */
static BallastRect
join_pages (const BallastMapGrid *grid, guint64 slot, BallastRect cell, guint64 start)
{
  const BallastMapBlock *block = ballast_map_find_block (grid->map, start);
  guint64 n_whole = (block->end - start) / grid->map->page_size;

  if (n_whole > 1 && (slot + 1) % grid->n_columns != 0)
    cell.width = ballast_map_grid_get_cell (grid, slot + 1).x - cell.x;
  if (n_whole > grid->n_columns && slot + grid->n_columns < grid->area->n_slots)
    cell.height = ballast_map_grid_get_cell (grid, slot + grid->n_columns).y - cell.y;

  return cell;
}

static void
paint_slot (BallastMapPainter *self, const BallastMapGrid *grid, guint64 slot)
{
  const BallastMap *map = self->map;
  BallastRect cell = ballast_map_grid_get_cell (grid, slot);
  guint64 start, end, bytes;
  double part;

  if (!ballast_map_get_slot (map, grid->area, slot, &start, &end))
    {
      ballast_map_painter_paint_fold (self, cell);
      return;
    }

  bytes = ballast_map_count_bytes (map, start, end);
  part = (double) bytes / (double) map->page_size;
  if (bytes < map->page_size)
    ballast_map_painter_fill (self, cell, get_ground (self, grid->area, bytes));
  if (bytes == 0)
    return;

  if (ballast_map_grid_shows_blocks (grid, start))
    paint_blocks (self, grid, cell, start);
  else if (bytes == map->page_size)
    ballast_map_painter_fill (self, join_pages (grid, slot, cell, start),
                              get_block_colour (self, grid->area));
  else
    {
      double height = MAX (floor (cell.height * part), 1);

      cell.width = MIN (ceil (cell.width * cell.height * part / height), cell.width);
      cell.height = height;
      ballast_map_painter_fill (self, cell, get_block_colour (self, grid->area));
    }
}

/* The steps of @size from @origin that a stretch from @from to @to touches; at least one. */
static void
find_steps (double origin, double size, guint64 n, double from, double to, guint64 steps[2])
{
  steps[0] = MIN ((guint64) MAX ((from - origin) / size, 0), n - 1);
  steps[1] = CLAMP ((guint64) MAX (ceil ((to - origin) / size), 0), steps[0] + 1, n);
}

static void
paint_patch (BallastMapPainter *self, const BallastMapGrid *grid, BallastRect patch)
{
  const BallastMapArea *area = grid->area;
  guint64 rows[2], columns[2], n_pages = 0, bytes = 0;
  double part;

  find_steps (grid->rect.y, grid->cell_height, grid->n_rows, patch.y, patch.y + patch.height, rows);
  find_steps (grid->rect.x, grid->cell_width, grid->n_columns, patch.x, patch.x + patch.width,
              columns);
  for (guint64 row = rows[0]; row < rows[1]; row += (rows[1] - rows[0]) / MAX_ROWS_SAMPLED + 1)
    {
      guint64 first = row * grid->n_columns + columns[0];
      guint64 end_slot = MIN (row * grid->n_columns + columns[1], area->n_slots);
      guint64 start, end, unused;

      if (first >= end_slot)
        break;

      ballast_map_get_slot (self->map, area, first, &start, &unused);
      ballast_map_get_slot (self->map, area, end_slot - 1, &unused, &end);
      bytes += ballast_map_count_bytes (self->map, start, end);
      n_pages += end_slot - first;
    }
  if (n_pages == 0)
    return;

  /* Where few blocks are listed, they must not fade away. */
  part = (double) bytes / (double) n_pages / (double) self->map->page_size;
  if (!area->has_holes && bytes > 0)
    part = MAX (part, 0.4);

  ballast_map_painter_fill (
      self, patch,
      ballast_colour_mix (get_ground (self, area, (bytes + n_pages - 1) / n_pages),
                          get_block_colour (self, area), part));
}

void
ballast_map_painter_paint_pages (BallastMapPainter *self, const BallastMapGrid *grid)
{
  BallastRect visible = ballast_map_viewport_crop (self->viewport, grid->rect);
  guint64 rows[2], columns[2];

  self->shows_pages = TRUE;
  if (!ballast_map_grid_shows_pages (grid))
    {
      for (int y = 0; y < visible.height; y += PATCH)
        for (int x = 0; x < visible.width; x += PATCH)
          paint_patch (self, grid,
                       (BallastRect){ visible.x + x, visible.y + y, MIN (PATCH, visible.width - x),
                                      MIN (PATCH, visible.height - y) });
      return;
    }

  ballast_map_painter_fill (
      self, visible,
      ballast_colour_mix (self->hole, self->unlisted, grid->area->has_holes ? 0.9 : 0.1));
  find_steps (grid->rect.y, grid->cell_height, grid->n_rows, visible.y, visible.y + visible.height,
              rows);
  find_steps (grid->rect.x, grid->cell_width, grid->n_columns, visible.x, visible.x + visible.width,
              columns);
  for (guint64 row = rows[0]; row < rows[1]; row++)
    for (guint64 column = columns[0];
         column < columns[1] && row * grid->n_columns + column < grid->area->n_slots; column++)
      paint_slot (self, grid, row * grid->n_columns + column);
}
