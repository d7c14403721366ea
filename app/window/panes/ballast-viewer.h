#pragma once

#include "widgets/chart-view/ballast-canvas.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_VIEWER (ballast_viewer_get_type ())

/* The middle of the window: the picture of its "document", the table and their controls. While it
 * is "presenting", only the picture is left, and what is needed to read it.
 */
G_DECLARE_FINAL_TYPE (BallastViewer, ballast_viewer, BALLAST, VIEWER, GtkBox)

/* Gives @window the actions that belong to the widgets, not to the view state. */
void ballast_viewer_bind (BallastViewer *self, GActionMap *window);

BallastCanvas *ballast_viewer_get_canvas (BallastViewer *self);

G_END_DECLS
