#pragma once

#include "model/view/ballast-view.h"
#include "widgets/charts/paint/ballast-shapes.h"

G_BEGIN_DECLS

#define BALLAST_MAX_BANDS 32

/* Where a series' chart lies within a picture. */
typedef struct
{
  const BallastView *view;
  BallastStyle style;
  const BallastPalette *palette;
  BallastRect plot;
  double width;
  double step; /* between the lines of the grid, in the metric's values */
  guint n_steps;

  /* Bottom first, with where each is labelled. */
  const BallastTrend *bands[BALLAST_MAX_BANDS];
  double label_y[BALLAST_MAX_BANDS];
  guint n_bands;
} BallastTrendLayout;

BallastTrendLayout ballast_trend_lay_out (const BallastView *view,
                                          const BallastStyle *style,
                                          double width,
                                          double height);

double ballast_trend_get_x (const BallastTrendLayout *self, guint point);
guint ballast_trend_find_point (const BallastTrendLayout *self, double x);

/* The band at a place, also by its label; or NULL. */
const BallastTrend *ballast_trend_pick (const BallastTrendLayout *self, double x, double y);

/* The band above or below the chosen one. Past either end, and before it, is NULL. */
const BallastTrend *ballast_trend_step (const BallastTrendLayout *self, gboolean goes_up);

void ballast_paint_trend (cairo_t *cr, const BallastTrendLayout *self);

/* Whether it is a suspect, and not known. */
gboolean ballast_trend_is_accused (const BallastView *view, const char *name);

/* Warm for a suspect, cool for what is not, grey for what has no band. */
BallastTint ballast_trend_get_tint (const BallastView *view, const char *name);

/* From zero, so that a slight drift does not look like a leak. */
void ballast_paint_sparkline (cairo_t *cr,
                              const BallastView *view,
                              const BallastTrend *trend,
                              const BallastStyle *style,
                              BallastRect rect);

/* An export has the first suspects at the foot of its picture. This gives the height above them. */
double ballast_trend_get_height_above_suspects (const BallastSeries *series,
                                                const BallastStyle *style,
                                                double height);
void ballast_paint_suspects (cairo_t *cr, const BallastTrendLayout *layout, double height);

G_END_DECLS
