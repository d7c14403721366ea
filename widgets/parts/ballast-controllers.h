#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Adds @controller to @widget if it is new, and connects @handler with the widget first. */
void
ballast_widget_watch (gpointer widget, gpointer controller, const char *signal, GCallback handler);

static inline gboolean
ballast_key_asks_for_menu (guint key, GdkModifierType keys)
{
  return key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (keys & GDK_SHIFT_MASK));
}

G_END_DECLS
