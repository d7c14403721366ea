#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A label of plain text that starts at the left and is cut short at its end. */
GtkWidget *ballast_label_new (const char *text, const char *css_class);

/* Without a least length in characters, GTK lays the text out a letter a line, which is slow. */
void ballast_label_wrap (GtkLabel *label, int least_length);
void ballast_box_append_text (GtkBox *box, const char *text, const char *css_class, int n_lines);

G_END_DECLS
