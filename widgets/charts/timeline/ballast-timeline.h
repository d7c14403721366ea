/* The timeline: a time axis with the hitches under it, and a strip of activity for each thread.
 * Only the strips scroll, and only time is magnified.
 */

#pragma once

#include "widgets/charts/ballast-chart.h"

G_BEGIN_DECLS

extern const BallastChart ballast_chart_timeline;

/* A scene's layout. */
typedef struct
{
  BallastRect plot;   /* right of the names, from the top of the axis */
  BallastRect lane;   /* of the hitches' markers */
  double top;         /* of the strips */
  double step;        /* from one strip to the next */
  gint64 end;         /* of the recording */
  BallastRange shown; /* across the plot */
} BallastTimeline;

/* The height that shows @n_strips of @view's threads, or as many as it has. */
double
ballast_timeline_measure (const BallastView *view, const BallastStyle *style, guint n_strips);

void ballast_timeline_lay_out (BallastScene *scene);
void ballast_timeline_reveal_strip (BallastViewport *viewport, guint thread);

gint64 ballast_timeline_get_time (const BallastTimeline *self, double x);

/* What is in sight of @range, as high as @within and at least @least_width wide. */
BallastRect ballast_timeline_locate (const BallastTimeline *self,
                                     BallastRange range,
                                     BallastRect within,
                                     double least_width);
BallastRect ballast_timeline_locate_marker (const BallastTimeline *self, const BallastHitch *hitch);

/* Without its name, and whether or not it is in sight. */
BallastRect ballast_timeline_locate_strip (const BallastScene *scene, guint thread);

/* These give BALLAST_NONE if there is none. */
guint ballast_timeline_find_strip (const BallastScene *scene, double y);
guint ballast_timeline_find_hitch (const BallastScene *scene, double x, double y);
guint ballast_timeline_find_chosen_thread (const BallastView *view);

G_END_DECLS
