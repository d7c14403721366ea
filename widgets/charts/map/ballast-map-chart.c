/* The cursor's place is the selected address, and its detail whether that means the whole area. */

#include <glib/gi18n.h>

#include "widgets/charts/map/ballast-map-painter.h"
#include "widgets/charts/map/ballast-map-zoom.h"

#define REVEAL_MARGIN 24

/* Arrow keys step through pages once these are this many pixels wide. */
#define LEAST_STEPPED_PAGE 8

static BallastMapSpot
locate_cursor (const BallastCursor *cursor, BallastViewport viewport)
{
  return ballast_map_locate (cursor->view->map, viewport, cursor->place, cursor->detail == TRUE);
}

/* That of the view's address, or NULL. */
static const BallastMapArea *
find_area (const BallastView *view)
{
  return view->spot.has_address ? ballast_map_find_area (view->map, view->spot.address) : NULL;
}

static BallastViewport
zoom_to_spot (const BallastView *view, BallastViewport viewport)
{
  return ballast_map_zoom_to (view->map, viewport, view->spot.address,
                              view->spot.address == find_area (view)->start);
}

static void
lay_out (BallastScene *scene)
{
  scene->viewport = scene->viewport.is_fresh && find_area (scene->view) != NULL
                        ? zoom_to_spot (scene->view, scene->viewport)
                        : ballast_map_viewport_clamp (scene->viewport);
}

static void
outline_spot (cairo_t *cr, const BallastScene *scene)
{
  BallastRect rect =
      ballast_map_locate (scene->view->map, scene->viewport, scene->view->spot.address, TRUE).rect;

  ballast_colour_use (cr, ballast_style_get_palette (scene->style)->page.text);
  cairo_set_line_width (cr, 3);
  cairo_new_path (cr);
  cairo_rectangle (cr, rect.x + 0.5, rect.y + 0.5, rect.width - 1, rect.height - 1);
  cairo_stroke (cr);
}

static void
add_tips (cairo_t *cr, const BallastMap *map, BallastViewport viewport)
{
  g_autoptr (GArray) cards = ballast_map_lay_out (map, viewport);

  for (guint i = 0; i < cards->len; i++)
    {
      BallastMapSpot spot = ballast_map_spot_card (map, g_array_index (cards, BallastMapCard, i));

      ballast_transcript_take_tip (cr, spot.rect, ballast_map_spot_describe (map, &spot));
    }
}

static void
paint (cairo_t *cr, BallastScene *scene, guint picture)
{
  ballast_paint_map_viewport (cr, scene->view->map, &scene->style, scene->viewport);
  if (scene->page != NULL && find_area (scene->view) != NULL)
    outline_spot (cr, scene);
  if (ballast_transcript_wants_tips (cr))
    add_tips (cr, scene->view->map, scene->viewport);
}

static char *
dup_caption (const BallastView *view)
{
  return g_strdup (_ ("Address space"));
}

/* A small spot has its outline around it, so as not to be hidden. */
static BallastMark
outline (BallastMapSpot spot, float width, float opacity)
{
  BallastRect rect = spot.rect;
  double margin = MIN (rect.width, rect.height) < 16 ? width : 0;

  return (BallastMark){ { rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                          rect.height + 2 * margin },
                        spot.kind == BALLAST_SPOT_CARD ? 3 : 1,
                        width,
                        opacity };
}

static gboolean
pick (const BallastScene *scene, BallastHit *hit)
{
  BallastMapSpot spot = ballast_map_pick (scene->view->map, scene->viewport, hit->x, hit->y);

  hit->mark = outline (spot, 1, 0.8F);
  return spot.kind != BALLAST_SPOT_NOTHING;
}

static BallastTip
describe (const BallastScene *scene, const BallastHit *hit)
{
  BallastMapSpot spot = ballast_map_pick (scene->view->map, scene->viewport, hit->x, hit->y);

  return ballast_map_spot_describe (scene->view->map, &spot);
}

static void
mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks)
{
  BallastMapSpot spot = locate_cursor (cursor, scene->viewport);
  BallastMark selected = outline (spot, scene->style.is_high_contrast ? 4 : 2, 1);

  if (spot.kind != BALLAST_SPOT_NOTHING)
    g_array_append_val (marks, selected);
}

static BallastTip
describe_cursor (const BallastScene *scene, const BallastCursor *cursor)
{
  BallastMapSpot spot = locate_cursor (cursor, cursor->viewport);

  return ballast_map_spot_describe (cursor->view->map, &spot);
}

static void
choose (BallastCursor *cursor, guint64 address, gboolean whole_area, BallastReply *reply)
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
    choose (cursor,
            spot.kind == BALLAST_SPOT_BLOCK && spot.end - spot.start <= map->page_size
                ? spot.start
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
  return ballast_map_grid_find_used (grid, start, end);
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
  BallastMapSpot spot = locate_cursor (cursor, viewport);
  guint32 area = spot.kind == BALLAST_SPOT_NOTHING
                     ? ballast_map_pick (map, viewport, 0, 0).card.first
                     : step_to_card (map, viewport, spot.card, dx, dy);
  guint64 address = BALLAST_NOWHERE;
  BallastMapGrid grid;

  if (spot.kind != BALLAST_SPOT_NOTHING && spot.kind != BALLAST_SPOT_CARD &&
      ballast_map_grid_init (&grid, map, &spot.card) && grid.cell_width >= LEAST_STEPPED_PAGE)
    address = step_in_grid (&grid, cursor->place, spot.kind == BALLAST_SPOT_BLOCK, dx, dy);

  if (address != BALLAST_NOWHERE)
    choose (cursor, address, FALSE, reply);
  else if (area < map->n_areas)
    choose (cursor, map->areas[area].start, TRUE, reply);

  spot = locate_cursor (cursor, viewport);
  reply->viewport.x += get_shortfall (spot.rect.x, spot.rect.width, viewport.width);
  reply->viewport.y += get_shortfall (spot.rect.y, spot.rect.height, viewport.height);
}

static gboolean
respond (const BallastScene *scene,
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

/* The map already shows what was picked on it, and must not move under the pointer. */
static void
follow (const BallastView *old, BallastCursor *cursor, BallastReply *reply)
{
  const BallastView *view = cursor->view;

  if (find_area (view) == NULL)
    cursor->place = BALLAST_NOWHERE;
  else if (view->spot.address != cursor->place)
    {
      cursor->place = view->spot.address;
      cursor->detail = view->spot.address == find_area (view)->start;
      if (old != NULL)
        *reply = (BallastReply){ zoom_to_spot (view, cursor->viewport), .glides = TRUE };
    }
}

const BallastChart ballast_chart_map = {
  .kind = { "map", BALLAST_DRAWS_MAP },
  .title = N_ ("Memory Map"),
  .hint = N_ ("Memory map of the address space (4)"),
  .name = N_ ("Memory map"),
  .key = '4',
  .form = BALLAST_FORM_AREA,
  .has_footer = TRUE,
  .lay_out = lay_out,
  .paint = paint,
  .dup_caption = dup_caption,
  .pick = pick,
  .describe = describe,
  .mark = mark,
  .describe_cursor = describe_cursor,
  .respond = respond,
  .follow = follow,
  .blend = ballast_map_viewport_blend,
};
