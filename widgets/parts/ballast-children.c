#include "widgets/parts/ballast-children.h"

GtkWidget *
ballast_widget_walk (GtkWidget *root, GtkWidget *widget, gboolean enters)
{
  if (enters && gtk_widget_get_first_child (widget) != NULL)
    return gtk_widget_get_first_child (widget);

  while (widget != root && gtk_widget_get_next_sibling (widget) == NULL)
    widget = gtk_widget_get_parent (widget);

  return widget != root ? gtk_widget_get_next_sibling (widget) : NULL;
}

void
ballast_box_clear (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

void
ballast_list_box_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}
