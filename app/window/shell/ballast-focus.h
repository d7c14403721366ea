#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* F6 leads through the widgets of @window that have the style class "area", and Tab stops once in
 * a list. When the focused widget goes, its successor takes the focus, or else @home.
 */
void ballast_guide_focus (GtkWindow *window, GtkWidget *home);

G_END_DECLS
