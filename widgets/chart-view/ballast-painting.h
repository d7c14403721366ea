#pragma once

#include "widgets/charts/ballast-chart.h"
#include "widgets/parts/ballast-theme.h"

G_BEGIN_DECLS

/* A chart's picture: on its way through the painting thread, and then on the screen. */
typedef struct
{
  const BallastChart *chart;
  BallastView *view;
  BallastStyle style;
  BallastViewport viewport;
  int device_scale;

  BallastScene *scene;
  GdkTexture *textures[BALLAST_N_SIDES]; /* one for each picture; NULL if it is too large */
} BallastPainting;

/* What is drawn with a painting. */
typedef struct
{
  BallastViewport viewport; /* the picture is stretched to fit it */
  const GArray *marks;
  const BallastMark *hovered; /* or NULL */
  gboolean shows_focus;
} BallastOverlay;

/* Both pictures move so that one rectangle of each stays on the other. */
typedef struct
{
  BallastPainting *old;
  BallastRect from, to;
} BallastFade;

/* Slow, and for any thread. */
void ballast_painting_paint (BallastPainting *self);
void ballast_painting_free (BallastPainting *self);

/* Takes @old. */
BallastFade ballast_painting_plan_fade (const BallastPainting *self, BallastPainting *old);

/* While there is a @fade with an old picture, that is drawn at @progress, without the @overlay. */
void ballast_painting_snapshot (const BallastPainting *self,
                                GtkSnapshot *snapshot,
                                BallastOverlay overlay,
                                BallastFade fade,
                                double progress);

G_END_DECLS
