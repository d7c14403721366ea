#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-selection.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_CANVAS (ballast_canvas_get_type ())

/* Hosts any chart. The picture is painted off the main thread and kept as a texture.
 *
 * Properties, to be written or bound: "view" and "selection", which point to their structs; and
 * "chart", the id of one that it always shows, whatever the view's own.
 * Signals: "picked" and "activated" with a BallastSelection pointer, "menu" with
 * the x and y to show one at, and "painted".
 */
G_DECLARE_FINAL_TYPE (BallastCanvas, ballast_canvas, BALLAST, CANVAS, GtkWidget)

/* Has it answer to the mouse, the touchpad and keys. */
void ballast_canvas_add_input (BallastCanvas *self);

void ballast_canvas_set_view (BallastCanvas *self, const BallastView *view);
void ballast_canvas_set_selection (BallastCanvas *self, BallastSelection selection);

/* Scrolls to what is selected, in a chart that can. */
void ballast_canvas_reveal_selection (BallastCanvas *self);

/* About the pointer, or else the selection; a factor of 0 resets. */
void ballast_canvas_magnify (BallastCanvas *self, double factor);
double ballast_canvas_get_scale (BallastCanvas *self);

/* Whether what is on screen is the view that was set. */
gboolean ballast_canvas_is_current (BallastCanvas *self);

G_END_DECLS
