#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Adds @controller to @widget if it is new, and connects @handler with the widget first. */
void
ballast_widget_watch (gpointer widget, gpointer controller, const char *signal, GCallback handler);

/* What a turn of the wheel asks of a picture: to magnify by a factor, or else to pan by pixels. */
typedef struct
{
  gboolean magnifies;
  double factor, dx, dy;
} BallastScroll;

BallastScroll ballast_scroll_read (GtkEventControllerScroll *scroll, double dx, double dy);

/* Once @gesture has gone far enough not to be a click, claims it and sets @is_dragging, which it
 * gives.
 */
gboolean ballast_drag_follow (GtkGesture *gesture, double dx, double dy, gboolean *is_dragging);

/* Of plain text, for the pointer at @x and @y. Takes @title and @figures. */
void ballast_tooltip_fill (GtkTooltip *tooltip, int x, int y, char *title, char *figures);

static inline gboolean
ballast_key_asks_for_menu (guint key, GdkModifierType keys)
{
  return key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (keys & GDK_SHIFT_MASK));
}

G_END_DECLS
