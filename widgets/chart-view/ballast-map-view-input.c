/* The map's mouse, touchpad, keys and tooltip. */

#include <glib/gi18n.h>
#include <math.h>

#include "widgets/chart-view/ballast-map-view-private.h"
#include "widgets/charts/map/ballast-map-zoom.h"
#include "widgets/parts/ballast-controllers.h"

#define REVEAL_MARGIN 24

/* Arrow keys step through pages once these are this many pixels wide. */
#define LEAST_STEPPED_PAGE 8

static void
on_motion (BallastMapView *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (BallastMapView *self)
{
  on_motion (self, -1, -1);
}

static void
pick (BallastMapView *self, guint64 address, gboolean whole_area)
{
  ballast_map_view_select (self, address, FALSE);
  self->selects_area = whole_area;
  ballast_map_view_announce (self);
  g_signal_emit_by_name (self, "picked", address);
}

/* One level down: to the selection's card, and once that fills the view, to its page. */
static void
zoom_in (BallastMapView *self)
{
  BallastMapViewport viewport = ballast_map_view_get_goal (self);
  BallastMapViewport card = ballast_map_zoom_to (self->map, viewport, self->selection, TRUE);
  const BallastMapArea *area = ballast_map_find_area (self->map, self->selection);

  if (card.scale > viewport.scale * 1.3 || area->n_slots == 0)
    ballast_map_view_move (self, card, TRUE);
  else
    {
      self->selects_area = FALSE;
      ballast_map_view_move (
          self, ballast_map_zoom_to (self->map, viewport, self->selection, FALSE), TRUE);
      ballast_map_view_announce (self);
    }
}

static void
on_released (BallastMapView *self, int n_presses, double x, double y)
{
  BallastMapSpot spot;

  on_motion (self, x, y);
  spot = ballast_map_view_get_hovered (self);
  if (spot.kind == BALLAST_SPOT_NOTHING)
    return;

  if (n_presses % 2 == 1 || !self->has_selection)
    pick (self,
          spot.kind == BALLAST_SPOT_BLOCK && spot.end - spot.start <= self->map->page_size
              ? spot.start
              : spot.address,
          spot.kind == BALLAST_SPOT_CARD);
  else if (spot.card.n_areas > 1)
    ballast_map_view_move (self, ballast_map_viewport_frame (self->viewport, spot.card.share),
                           TRUE);
  else if (spot.kind == BALLAST_SPOT_CARD && spot.card.share.height > self->viewport.height * 0.7)
    ballast_map_view_magnify (self, 4);
  else
    zoom_in (self);
}

static void
on_gesture_begin (BallastMapView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->gesture_start = self->viewport;
}

static void
on_drag_update (BallastMapView *self, double dx, double dy, GtkGesture *gesture)
{
  BallastMapViewport viewport = self->viewport;

  if (!ballast_drag_follow (gesture, dx, dy, &self->is_dragging))
    return;

  viewport.x = self->gesture_start.x - dx;
  viewport.y = self->gesture_start.y - dy;
  ballast_map_view_move (self, viewport, FALSE);
}

static void
on_drag_end (BallastMapView *self)
{
  self->is_dragging = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static gboolean
on_scroll (BallastMapView *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  BallastScroll wanted = ballast_scroll_read (scroll, dx, dy);
  BallastMapViewport viewport = ballast_map_view_get_goal (self);

  viewport.x += wanted.dx;
  viewport.y += wanted.dy;
  if (wanted.magnifies)
    ballast_map_view_magnify (self, wanted.factor);
  else
    ballast_map_view_move (self, viewport, FALSE);

  return TRUE;
}

static void
on_pinch (BallastMapView *self, double scale)
{
  ballast_map_view_magnify (self, self->gesture_start.scale * scale /
                                      ballast_map_view_get_goal (self).scale);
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
reveal_selection (BallastMapView *self)
{
  BallastMapViewport viewport = ballast_map_view_get_goal (self);
  BallastRect rect =
      ballast_map_locate (self->map, viewport, self->selection, self->selects_area).rect;

  viewport.x += get_shortfall (rect.x, rect.width, viewport.width);
  viewport.y += get_shortfall (rect.y, rect.height, viewport.height);
  ballast_map_view_move (self, viewport, TRUE);
}

/* Left and right lead through the blocks of an opened page; otherwise a step is a page or a row. */
static gboolean
step_in_grid (BallastMapView *self, const BallastMapGrid *grid, BallastMapSpot spot, int dx, int dy)
{
  const BallastMap *map = self->map;
  const BallastMapArea *area = grid->area;
  guint64 slot = ballast_map_find_slot (map, area, self->selection), start, end;
  guint32 block = ballast_map_seek_block (map, self->selection) + dx;

  if (spot.kind == BALLAST_SPOT_BLOCK && dx != 0 && block - area->first_block < area->n_blocks)
    {
      pick (self, MAX (map->blocks[block].start, area->start), FALSE);
      return TRUE;
    }

  /* A step back from the first slot wraps round, and so is out of range too. */
  slot += (guint64) (dx + dy * (gint64) grid->n_columns);
  if (slot >= area->n_slots)
    return FALSE;

  ballast_map_get_slot (map, area, slot, &start, &end);
  block = ballast_map_seek_block (map, start);
  if (block < map->n_blocks && map->blocks[block].start < end)
    start = MAX (start, map->blocks[block].start);

  pick (self, CLAMP (start, area->start, area->end - 1), FALSE);
  return TRUE;
}

static void
step_to_card (BallastMapView *self,
              BallastMapViewport viewport,
              BallastMapCard card,
              int dx,
              int dy)
{
  const BallastMap *map = self->map;
  guint32 next = dx < 0 ? card.first - 1 : card.first + card.n_areas;

  if (dy != 0)
    {
      double y = viewport.y + (dy < 0 ? card.share.y - 1 : card.share.y + card.share.height + 1);

      if (y < 0 || y >= viewport.height * viewport.scale)
        return;

      viewport.x += card.share.x + card.share.width / 2;
      viewport.y = y;
      next = ballast_map_pick (map, viewport, 0, 0).card.first;
    }

  if (next < map->n_areas)
    pick (self, map->areas[next].start, TRUE);
}

static void
move_selection (BallastMapView *self, int dx, int dy)
{
  BallastMapViewport viewport = ballast_map_view_get_goal (self);
  BallastMapSpot spot =
      ballast_map_locate (self->map, viewport, self->selection, self->selects_area);
  BallastMapGrid grid;

  if (!self->has_selection)
    pick (self, self->map->areas[ballast_map_pick (self->map, viewport, 0, 0).card.first].start,
          TRUE);
  else if (spot.kind == BALLAST_SPOT_CARD ||
           !ballast_map_grid_init (&grid, self->map, &spot.card) ||
           grid.cell_width < LEAST_STEPPED_PAGE || !step_in_grid (self, &grid, spot, dx, dy))
    step_to_card (self, viewport, spot.card, dx, dy);

  /* A handler of "picked" may have changed anything. */
  if (self->has_selection)
    reveal_selection (self);
}

static gboolean
on_key (BallastMapView *self, guint key, guint code, GdkModifierType keys)
{
  BallastMapViewport viewport = ballast_map_view_get_goal (self);
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (self->map == NULL || self->map->n_areas == 0 || viewport.width < 1 ||
      (keys & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_META_MASK)))
    return FALSE;

  if ((dx != 0 || dy != 0) && (keys & GDK_SHIFT_MASK))
    {
      viewport.x += dx * viewport.width / 4;
      viewport.y += dy * viewport.height / 4;
      ballast_map_view_move (self, viewport, TRUE);
    }
  else if (dx != 0 || dy != 0)
    move_selection (self, dx, dy);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && self->has_selection)
    zoom_in (self);
  else if (key == GDK_KEY_BackSpace && viewport.scale > 1)
    ballast_map_view_move (self, ballast_map_zoom_out (self->map, viewport), TRUE);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    {
      viewport.y += viewport.height * (key == GDK_KEY_Page_Up ? -0.8 : 0.8);
      ballast_map_view_move (self, viewport, TRUE);
    }
  else
    return FALSE;

  return TRUE;
}

static gboolean
on_query_tooltip (BallastMapView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  BallastMapSpot spot = ballast_map_view_get_hovered (self);

  if (spot.kind == BALLAST_SPOT_NOTHING)
    return FALSE;

  ballast_tooltip_fill (tooltip, x, y, ballast_map_spot_dup_title (self->map, &spot),
                        ballast_map_spot_dup_figures (self->map, &spot));
  return TRUE;
}

void
ballast_map_view_add_input (BallastMapView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  ballast_widget_watch (self, motion, "motion", G_CALLBACK (on_motion));
  ballast_widget_watch (self, motion, "leave", G_CALLBACK (on_leave));
  ballast_widget_watch (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  ballast_widget_watch (self, drag, "drag-begin", G_CALLBACK (on_gesture_begin));
  ballast_widget_watch (self, drag, "drag-update", G_CALLBACK (on_drag_update));
  ballast_widget_watch (self, drag, "drag-end", G_CALLBACK (on_drag_end));
  ballast_widget_watch (self, pinch, "begin", G_CALLBACK (on_gesture_begin));
  ballast_widget_watch (self, pinch, "scale-changed", G_CALLBACK (on_pinch));
  ballast_widget_watch (self,
                        gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                        "scroll", G_CALLBACK (on_scroll));
  ballast_widget_watch (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));

  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Map of the address space"), -1);
}
