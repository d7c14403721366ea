#pragma once

#include <gtk/gtk.h>

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_VIEWER (ballast_viewer_get_type ())

/* The middle of the window: the picture, the table and their controls. It emits
 * "painted" when a new picture is on screen.
 */
G_DECLARE_FINAL_TYPE (BallastViewer, ballast_viewer, BALLAST, VIEWER, GtkBox)

/* Also adds the actions that belong to the widgets, not to the view state. */
void ballast_viewer_bind (BallastViewer *self, BallastDocument *document, GActionMap *actions);

/* Leaves the picture, and what is needed to read it. */
void ballast_viewer_set_presenting (BallastViewer *self, gboolean is_presenting);

gboolean ballast_viewer_is_current (BallastViewer *self);
double ballast_viewer_get_magnification (BallastViewer *self);

G_END_DECLS
