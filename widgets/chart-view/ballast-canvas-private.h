#pragma once

#include "widgets/chart-view/ballast-canvas.h"
#include "widgets/parts/ballast-theme.h"
#include "widgets/parts/ballast-worker.h"

G_BEGIN_DECLS

struct _BallastCanvas
{
  GtkWidget parent_instance;

  /* What is wanted. */
  BallastView *view;
  BallastViewport viewport; /* of one picture: two side by side share it, and the scene */
  BallastSelection selection;
  int width;
  gboolean wants_animation;

  /* What is on screen. */
  BallastScene *scene;
  GPtrArray *textures; /* one for each picture */
  GArray *bubbles;     /* the callouts' BallastRects */
  BallastStyle style;
  GArray *outlines; /* the selection's BallastRects */
  gboolean outlines_are_exact;

  BallastWorker painter;

  /* Both textures move so that one rectangle of each stays on the other. */
  struct
  {
    GPtrArray *textures;
    BallastRect from, to;
    gint64 start;
    double progress;
    guint tick;
  } animation;

  double pointer_x, pointer_y; /* negative when outside */
  const BallastTile *hovered;
  BallastViewport gesture_start;
  gboolean is_dragging;
};

const BallastTile *ballast_canvas_pick (BallastCanvas *self, double x, double y);
void ballast_canvas_update_hover (BallastCanvas *self);

/* From the widget's x to that in the picture under it. */
double ballast_canvas_to_picture_x (BallastCanvas *self, double x);

/* The part of the selection that is in sight, or without one the whole picture. */
BallastRect ballast_canvas_locate_selection (BallastCanvas *self);

/* Asks for the picture at @viewport, which is clamped. */
void ballast_canvas_move (BallastCanvas *self, BallastViewport viewport, gboolean animate);

G_END_DECLS
