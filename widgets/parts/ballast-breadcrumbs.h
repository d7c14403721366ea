#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* Fills @box with a button for each ancestor of what @view is zoomed to. A button
 * activates @action with how many steps of the path lead to it.
 */
void ballast_breadcrumbs_fill (GtkBox *box, const BallastView *view, const char *action);

G_END_DECLS
