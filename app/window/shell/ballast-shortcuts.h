#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The keys, and the mouse's back and forward buttons. A text field keeps the keys that it uses. */
void ballast_add_shortcuts (GtkWidget *window);

/* The list of them. */
void ballast_show_shortcuts (GtkWindow *parent);

G_END_DECLS
