#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* From now on, buttons and rows are named by their text or tooltip as they appear, and what is out
 * of sight is hidden from screen readers. GTK 4.8 does neither: it names an icon's button
 * "GtkImage".
 */
void ballast_accessible_follow_widgets (void);

/* For a name that is not the widget's text or tooltip. */
void ballast_accessible_set_name (GtkWidget *widget, const char *name);

/* For a row whose text has changed. */
void ballast_accessible_name_by_text (GtkWidget *widget);

/* What is selected in a picture or a text, which a screen reader speaks while that has the focus.
 * Either may be NULL.
 */
void ballast_accessible_announce (GtkWidget *widget, const char *title, const char *figures);

G_END_DECLS
