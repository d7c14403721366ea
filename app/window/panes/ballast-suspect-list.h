#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* Lists the suspects of @view's series, then what was cleared. @view may be NULL.
 * Its rows use the actions "win.subject" and "win.mark-known".
 */
void ballast_suspect_list_fill (GtkListBox *list, const BallastView *view);

/* The arrow keys select without activating; this makes the chart follow. */
void ballast_suspect_list_follow_cursor (GtkListBox *list);

G_END_DECLS
