#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The one after @widget in a walk through @root, from the top down; NULL after the last. */
GtkWidget *ballast_widget_walk (GtkWidget *root, GtkWidget *widget, gboolean enters);

/* A label of plain text, flowing over at most @n_lines. Nothing is added for NULL. */
void ballast_box_clear (GtkBox *box);
void ballast_list_box_clear (GtkListBox *list);

G_END_DECLS
