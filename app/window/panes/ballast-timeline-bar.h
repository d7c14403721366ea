#pragma once

#include "widgets/chart-view/ballast-canvas.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_TIMELINE_BAR (ballast_timeline_bar_get_type ())

/* The timeline, shown while its "view" has one. Without "shows-threads" it is only the axis. */
G_DECLARE_FINAL_TYPE (BallastTimelineBar, ballast_timeline_bar, BALLAST, TIMELINE_BAR, GtkBox)

BallastCanvas *ballast_timeline_bar_get_canvas (BallastTimelineBar *self);

G_END_DECLS
