#include "widgets/parts/ballast-controllers.h"

void
ballast_widget_watch (gpointer widget, gpointer controller, const char *signal, GCallback handler)
{
  if (gtk_event_controller_get_widget (controller) == NULL)
    gtk_widget_add_controller (widget, controller);

  g_signal_connect_swapped (controller, signal, handler, widget);
}
