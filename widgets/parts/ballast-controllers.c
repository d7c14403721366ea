#include "widgets/parts/ballast-controllers.h"

#include <math.h>

#include "model/base/ballast-names.h"

#define DRAG_THRESHOLD 5
#define WHEEL_PIXELS 64
#define WHEEL_MAGNIFICATION 1.35
#define MAX_TOOLTIP_TEXT 600

void
ballast_widget_watch (gpointer widget, gpointer controller, const char *signal, GCallback handler)
{
  if (gtk_event_controller_get_widget (controller) == NULL)
    gtk_widget_add_controller (widget, controller);

  g_signal_connect_swapped (controller, signal, handler, widget);
}

BallastScroll
ballast_scroll_read (GtkEventControllerScroll *scroll, double dx, double dy)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double pixels =
      gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;

  if (keys & (GDK_CONTROL_MASK | GDK_META_MASK))
    return (BallastScroll){ TRUE, pow (WHEEL_MAGNIFICATION, -dy * pixels / WHEEL_PIXELS) };

  return keys & GDK_SHIFT_MASK ? (BallastScroll){ .dx = (dx + dy) * pixels }
                               : (BallastScroll){ .dx = dx * pixels, .dy = dy * pixels };
}

gboolean
ballast_drag_follow (GtkGesture *gesture, double dx, double dy, gboolean *is_dragging)
{
  if (!*is_dragging && hypot (dx, dy) > DRAG_THRESHOLD)
    {
      *is_dragging = TRUE;
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      gtk_widget_set_cursor_from_name (
          gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture)), "grabbing");
    }

  return *is_dragging;
}

static char *
shorten (char *text)
{
  g_autofree char *whole = text;

  return ballast_name_dup_start (whole, MAX_TOOLTIP_TEXT);
}

void
ballast_tooltip_fill (GtkTooltip *tooltip, int x, int y, char *title, char *figures)
{
  g_autofree char *heading = shorten (title);
  g_autofree char *body = shorten (figures);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>\n%s", heading, body);

  gtk_tooltip_set_markup (tooltip, markup);

  /* A small area makes the tooltip follow the pointer across a large tile. */
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });
}
