/* The canvas's mouse, touchpad, keys and tooltip. */

#include <math.h>

#include "widgets/chart-view/ballast-canvas-private.h"
#include "widgets/parts/ballast-controllers.h"

static void
on_motion (BallastCanvas *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  ballast_canvas_update_hover (self);
}

static void
on_leave (BallastCanvas *self)
{
  on_motion (self, -1, -1);
}

static void
emit (BallastCanvas *self, const char *signal, const BallastTile *tile)
{
  BallastSelection selection = { 0 };

  if (tile != NULL)
    selection = ballast_select_node (tile->pane->tree, tile->node);
  g_signal_emit_by_name (self, signal, &selection);
}

/* "n smaller" is no node to zoom to, so it is magnified until its parts have room. */
static void
magnify_tile (BallastCanvas *self, const BallastTile *tile)
{
  BallastViewport viewport = self->viewport;
  gboolean is_treemap = g_str_equal (self->scene->view->chart->id, "treemap");
  double factor = self->scene->picture_width / tile->rect.width;

  if (is_treemap)
    factor = sqrt (factor * viewport.height / tile->rect.height);
  factor = MIN (MAX (factor, 4), 1e7 / viewport.scale);

  viewport.scale *= factor;
  viewport.x = (viewport.x + tile->rect.x) * factor;
  if (is_treemap)
    viewport.y = (viewport.y + tile->rect.y) * factor;
  ballast_canvas_move (self, viewport, TRUE);
}

static void
on_pressed (BallastCanvas *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_SECONDARY)
    return;

  emit (self, "picked", ballast_canvas_pick (self, x, y));
  g_signal_emit_by_name (self, "menu", x, y);
}

static void
on_released (BallastCanvas *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  const BallastTile *tile = ballast_canvas_pick (self, x, y);

  if (gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY || self->is_dragging ||
      self->scene == NULL || ballast_canvas_to_picture_x (self, x) >= self->scene->picture_width)
    return;

  if (n_presses % 2 == 1 || tile == NULL)
    emit (self, "picked", tile);
  else if (tile->kind == BALLAST_TILE_SMALLER)
    magnify_tile (self, tile);
  else
    emit (self, "activated", tile);
}

static void
on_drag_update (BallastCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  BallastViewport viewport = self->viewport;
  const BallastScene *scene = self->scene;
  double x, y;

  if (scene == NULL || !gtk_gesture_drag_get_start_point (gesture, &x, &y))
    return;

  if (ballast_rect_contains (scene->minimap, ballast_canvas_to_picture_x (self, x), y))
    viewport.y = scene->min_y +
                 (y + dy) / viewport.height * (scene->max_y - scene->min_y + viewport.height) -
                 viewport.height / 2;
  else if (ballast_drag_follow (GTK_GESTURE (gesture), dx, dy, &self->is_dragging))
    {
      viewport.x = self->gesture_start.x - dx;
      viewport.y = self->gesture_start.y - dy;
    }

  ballast_canvas_move (self, viewport, FALSE);
}

static void
on_drag_begin (BallastCanvas *self, double x, double y, GtkGestureDrag *gesture)
{
  self->gesture_start = self->viewport;
  on_drag_update (self, 0, 0, gesture);
}

static void
on_drag_end (BallastCanvas *self)
{
  self->is_dragging = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static gboolean
on_scroll (BallastCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  BallastScroll wanted = ballast_scroll_read (scroll, dx, dy);
  BallastViewport viewport = self->viewport;

  viewport.x += wanted.dx;
  viewport.y += wanted.dy;
  if (wanted.magnifies)
    ballast_canvas_magnify (self, wanted.factor);
  else
    ballast_canvas_move (self, viewport, FALSE);

  return TRUE;
}

static void
on_pinch_begin (BallastCanvas *self)
{
  self->gesture_start = self->viewport;
}

static void
on_pinch (BallastCanvas *self, double scale)
{
  ballast_canvas_magnify (self, self->gesture_start.scale * scale / self->viewport.scale);
}

static BallastNodeId
find_neighbour (const BallastPane *pane, BallastNodeId node, guint key, gboolean grows_up)
{
  const BallastTree *tree = pane->tree;
  BallastNodeId parent = tree->nodes[node].parent, next = node;

  if (key == (grows_up ? GDK_KEY_Down : GDK_KEY_Up))
    next = node != pane->top ? parent : node;
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    next = tree->nodes[node].end > node + 1 ? node + 1 : node;
  else if (node != pane->top && key == GDK_KEY_Right)
    next = tree->nodes[node].end < tree->nodes[parent].end ? tree->nodes[node].end : node;
  else if (node != pane->top)
    for (BallastNodeId sibling = parent + 1; sibling < node; sibling = tree->nodes[sibling].end)
      next = sibling;

  return tree->room[next] > 0 ? next : node;
}

static void
move_selection (BallastCanvas *self, guint key)
{
  const BallastView *view = self->view;
  const BallastPane *pane = &view->pane;
  BallastNodeId node = self->selection.node;
  gboolean grows_up = !g_str_equal (view->chart->id, "treemap") && view->state->flipped;
  BallastSelection next;

  if (ballast_view_draws (view, BALLAST_DRAWS_CALLERS))
    {
      /* The middle row belongs to both halves. */
      gboolean is_middle = self->selection.tree != NULL && node != BALLAST_NONE &&
                           self->selection.tree->nodes[node].parent == BALLAST_NODE_ROOT;
      gboolean is_callers = is_middle ? key == (grows_up ? GDK_KEY_Down : GDK_KEY_Up)
                                      : self->selection.tree == view->callers.tree;

      pane = is_callers ? &view->callers : &view->callees;
      node = is_middle && pane->tree->n_nodes > 1 ? 1
             : self->selection.tree == pane->tree ? node
                                                  : BALLAST_NONE;
      grows_up ^= is_callers;
    }
  else
    node = ballast_selection_find_node (self->selection, view);

  if (pane->tree == NULL)
    return;
  if (node == BALLAST_NONE || !ballast_tree_contains (pane->tree, pane->top, node))
    node = find_neighbour (pane, pane->top, GDK_KEY_Down, FALSE);
  else
    node = find_neighbour (pane, node, key, grows_up);

  next = ballast_select_node (pane->tree, node);
  g_signal_emit_by_name (self, "picked", &next);
  ballast_canvas_reveal_selection (self);
}

static gboolean
on_key (BallastCanvas *self, guint key, guint code, GdkModifierType keys)
{
  BallastViewport viewport = self->viewport;
  BallastRect tile = ballast_canvas_locate_selection (self);
  gboolean is_arrow = key >= GDK_KEY_Left && key <= GDK_KEY_Down;

  if (self->view == NULL || (keys & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_META_MASK)))
    return FALSE;

  if (is_arrow && (keys & GDK_SHIFT_MASK))
    {
      viewport.x += ((key == GDK_KEY_Right) - (key == GDK_KEY_Left)) * viewport.width / 4;
      viewport.y += ((key == GDK_KEY_Down) - (key == GDK_KEY_Up)) * viewport.height / 4;
      ballast_canvas_move (self, viewport, FALSE);
    }
  else if (is_arrow)
    move_selection (self, key);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    g_signal_emit_by_name (
        self, "activated",
        &(BallastSelection){ self->selection.tree, self->selection.node, self->selection.name });
  else if (ballast_key_asks_for_menu (key, keys))
    g_signal_emit_by_name (self, "menu", tile.x + tile.width / 2, tile.y + tile.height / 2);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    {
      viewport.y += viewport.height * (key == GDK_KEY_Page_Up ? -0.8 : 0.8);
      ballast_canvas_move (self, viewport, FALSE);
    }
  else
    return FALSE;

  return TRUE;
}

static gboolean
on_query_tooltip (BallastCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const BallastTile *tile = self->is_dragging ? NULL : ballast_canvas_pick (self, x, y);

  if (tile == NULL)
    return FALSE;

  ballast_tooltip_fill (tooltip, x, y, ballast_tile_dup_title (tile),
                        ballast_tile_dup_figures (tile, self->scene->view));
  return TRUE;
}

void
ballast_canvas_add_input (BallastCanvas *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  ballast_widget_watch (self, motion, "motion", G_CALLBACK (on_motion));
  ballast_widget_watch (self, motion, "leave", G_CALLBACK (on_leave));
  ballast_widget_watch (self, click, "pressed", G_CALLBACK (on_pressed));
  ballast_widget_watch (self, click, "released", G_CALLBACK (on_released));
  ballast_widget_watch (self, drag, "drag-begin", G_CALLBACK (on_drag_begin));
  ballast_widget_watch (self, drag, "drag-update", G_CALLBACK (on_drag_update));
  ballast_widget_watch (self, drag, "drag-end", G_CALLBACK (on_drag_end));
  ballast_widget_watch (self, pinch, "begin", G_CALLBACK (on_pinch_begin));
  ballast_widget_watch (self, pinch, "scale-changed", G_CALLBACK (on_pinch));
  ballast_widget_watch (self,
                        gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                        "scroll", G_CALLBACK (on_scroll));
  ballast_widget_watch (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));

  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}
