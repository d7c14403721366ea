#pragma once

#include "widgets/chart-view/ballast-canvas.h"
#include "widgets/chart-view/ballast-painting.h"
#include "widgets/parts/ballast-worker.h"

G_BEGIN_DECLS

struct _BallastCanvas
{
  GtkWidget parent_instance;

  /* What is wanted. */
  const BallastChart *chart; /* NULL for that of the view */
  BallastCursor cursor;
  BallastStyle style;
  int width, height;
  gboolean wants_fade;
  gboolean wants_reveal; /* in each new picture, until the user moves */
  BallastWorker painter;

  /* What is on the screen, and so what a click means, until the next picture is ready. */
  BallastPainting *shown;
  GArray *marks;

  /* A glide is a fade, or else a flight from @origin to the cursor's viewport. */
  struct
  {
    guint tick;
    gint64 start;
    double progress;
    BallastFade fade;
    BallastViewport origin;
  } glide;

  double pointer_x, pointer_y; /* negative when outside */
  BallastHit hit;
  gboolean has_hit;
  BallastViewport gesture_start;
  gboolean is_dragging;
};

/* NULL unless the chart that is wanted is on the screen. */
const BallastScene *ballast_canvas_get_scene (BallastCanvas *self);

/* From the widget's x to that in the picture under it. */
double ballast_canvas_to_picture_x (BallastCanvas *self, double x);
void ballast_canvas_update_hover (BallastCanvas *self);

/* The middle of what is in sight of the selection, or without one of the picture. */
void ballast_canvas_locate_selection (BallastCanvas *self, double *x, double *y);

/* Asks for the picture at @viewport, which is clamped. */
void ballast_canvas_move (BallastCanvas *self, BallastViewport viewport, gboolean glides);

/* Does what @gesture means in the chart, or gives FALSE. */
gboolean ballast_canvas_respond (BallastCanvas *self, BallastGesture gesture);

G_END_DECLS
