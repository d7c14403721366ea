#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Gives a template these closures, whose argument may be NULL:
 *
 *   has_text     whether a string has anything in it
 *   dup_flowing  a string without its line breaks
 *   dup_path     a GFile's path
 */
void ballast_widget_class_bind_expressions (GtkWidgetClass *widget_class);

G_END_DECLS
