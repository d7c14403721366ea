#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Gives the window's template the closures that name what is shown. */
void ballast_widget_class_bind_titles (GtkWidgetClass *widget_class);

G_END_DECLS
