/* What the mouse and the keys do on the map. */

#include "widgets/charts/map/ballast-map-input.h"

#include "widgets/charts/map/ballast-map-zoom.h"

#define REVEAL_MARGIN 24

/* Arrow keys step through pages once these are this many pixels wide. */
#define LEAST_STEPPED_PAGE 8

static void
pick (BallastCursor *cursor, guint64 address, gboolean whole_area, BallastReply *reply)
{
  g_autofree char *text = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", address);

  cursor->place =
      ballast_map_find_area (cursor->view->map, address) != NULL ? address : BALLAST_NOWHERE;
  cursor->detail = whole_area;
  ballast_reply_with_subject (reply, text);
}

/* One level down: to the selection's card, and once that fills the view, to its page. */
static BallastViewport
zoom_in (BallastCursor *cursor)
{
  const BallastMap *map = cursor->view->map;
  BallastViewport card = ballast_map_zoom_to (map, cursor->viewport, cursor->place, TRUE);

  if (card.scale > cursor->viewport.scale * 1.3 ||
      ballast_map_find_area (map, cursor->place)->n_slots == 0)
    return card;

  cursor->detail = FALSE;
  return ballast_map_zoom_to (map, cursor->viewport, cursor->place, FALSE);
}

static void
click (BallastViewport seen, BallastGesture gesture, BallastCursor *cursor, BallastReply *reply)
{
  const BallastMap *map = cursor->view->map;
  BallastMapSpot spot = ballast_map_pick (map, seen, gesture.x, gesture.y);

  if (spot.kind == BALLAST_SPOT_NOTHING)
    return;

  if (gesture.kind == BALLAST_GESTURE_CLICK || cursor->place == BALLAST_NOWHERE)
    pick (cursor,
          spot.kind == BALLAST_SPOT_BLOCK && spot.end - spot.start <= map->page_size ? spot.start
                                                                                     : spot.address,
          spot.kind == BALLAST_SPOT_CARD, reply);
  else if (spot.card.n_areas > 1)
    reply->viewport = ballast_map_viewport_frame (seen, spot.card.share);
  else if (spot.kind == BALLAST_SPOT_CARD && spot.card.share.height > seen.height * 0.7)
    reply->viewport = ballast_map_magnify (map, cursor->viewport, 4, gesture.x, gesture.y);
  else
    reply->viewport = zoom_in (cursor);
}

/* Left and right lead through the blocks of an opened page; otherwise a step is a page or a row.
 * Gives an address, or BALLAST_NOWHERE.
 */
static guint64
step_in_grid (const BallastMapGrid *grid, guint64 from, gboolean is_block, int dx, int dy)
{
  const BallastMap *map = grid->map;
  const BallastMapArea *area = grid->area;
  guint64 slot = ballast_map_find_slot (map, area, from), start, end;
  guint32 block = ballast_map_seek_block (map, from) + dx;

  if (is_block && dx != 0 && block - area->first_block < area->n_blocks)
    return MAX (map->blocks[block].start, area->start);

  /* A step back from the first slot wraps round, and so is out of range too. */
  slot += (guint64) (dx + dy * (gint64) grid->n_columns);
  if (slot >= area->n_slots)
    return BALLAST_NOWHERE;

  ballast_map_get_slot (map, area, slot, &start, &end);
  block = ballast_map_seek_block (map, start);
  if (block < map->n_blocks && map->blocks[block].start < end)
    start = MAX (start, map->blocks[block].start);

  return CLAMP (start, area->start, area->end - 1);
}

/* Gives an area, which past the edge is out of range. */
static guint32
step_to_card (const BallastMap *map, BallastViewport viewport, BallastMapCard card, int dx, int dy)
{
  if (dy == 0)
    return dx < 0 ? card.first - 1 : card.first + card.n_areas;

  viewport.x += card.share.x + card.share.width / 2;
  viewport.y += dy < 0 ? card.share.y - 1 : card.share.y + card.share.height + 1;
  return viewport.y >= 0 && viewport.y < viewport.height * viewport.scale
             ? ballast_map_pick (map, viewport, 0, 0).card.first
             : BALLAST_NONE;
}

/* How far to move along an axis of @room to see a stretch; its start, if it is too long. */
static double
get_shortfall (double start, double length, double room)
{
  return start < 0               ? start - REVEAL_MARGIN
         : start + length > room ? MIN (start + length - room + REVEAL_MARGIN, start)
                                 : 0;
}

static void
step (BallastCursor *cursor, int dx, int dy, BallastReply *reply)
{
  const BallastMap *map = cursor->view->map;
  BallastViewport viewport = cursor->viewport;
  BallastMapSpot spot = ballast_map_locate_cursor (cursor, viewport);
  guint32 area = spot.kind == BALLAST_SPOT_NOTHING
                     ? ballast_map_pick (map, viewport, 0, 0).card.first
                     : step_to_card (map, viewport, spot.card, dx, dy);
  guint64 address = BALLAST_NOWHERE;
  BallastMapGrid grid;

  if (spot.kind != BALLAST_SPOT_NOTHING && spot.kind != BALLAST_SPOT_CARD &&
      ballast_map_grid_init (&grid, map, &spot.card) && grid.cell_width >= LEAST_STEPPED_PAGE)
    address = step_in_grid (&grid, cursor->place, spot.kind == BALLAST_SPOT_BLOCK, dx, dy);

  if (address != BALLAST_NOWHERE)
    pick (cursor, address, FALSE, reply);
  else if (area < map->n_areas)
    pick (cursor, map->areas[area].start, TRUE, reply);

  spot = ballast_map_locate_cursor (cursor, viewport);
  reply->viewport.x += get_shortfall (spot.rect.x, spot.rect.width, viewport.width);
  reply->viewport.y += get_shortfall (spot.rect.y, spot.rect.height, viewport.height);
}

gboolean
ballast_map_respond (const BallastScene *scene,
                     BallastGesture gesture,
                     BallastCursor *cursor,
                     BallastReply *reply)
{
  const BallastMap *map = cursor->view->map;

  if (gesture.kind == BALLAST_GESTURE_CLICK || gesture.kind == BALLAST_GESTURE_DOUBLE_CLICK)
    click (scene->viewport, gesture, cursor, reply);
  else if (gesture.kind == BALLAST_GESTURE_STEP)
    step (cursor, (int) gesture.dx, (int) gesture.dy, reply);
  else if (gesture.kind == BALLAST_GESTURE_ENTER && cursor->place != BALLAST_NOWHERE)
    reply->viewport = zoom_in (cursor);
  else if (gesture.kind == BALLAST_GESTURE_BACK && cursor->viewport.scale > 1)
    reply->viewport = ballast_map_zoom_out (map, cursor->viewport);
  else if (gesture.kind == BALLAST_GESTURE_MAGNIFY)
    reply->viewport =
        ballast_map_magnify (map, cursor->viewport, gesture.factor, gesture.x, gesture.y);
  else
    return FALSE;

  return TRUE;
}
