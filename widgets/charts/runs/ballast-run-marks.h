#pragma once

#include "widgets/charts/ballast-chart.h"
#include "widgets/charts/paint/ballast-lettering.h"

G_BEGIN_DECLS

/* What the charts of runs and of phases share. Their scenes' items are these, in the order in which
 * the arrow keys reach them, and the cursor's place is the index of one.
 */
typedef struct
{
  BallastRect rect;
  BallastSide side;
  guint run;    /* in the view's sheet; BALLAST_NONE for the side's mean */
  float radius; /* of its corners */
} BallastRunMark;

gboolean ballast_run_marks_pick (const BallastScene *scene, BallastHit *hit);
BallastTip ballast_run_marks_describe (const BallastScene *scene, const BallastHit *hit);
void ballast_run_marks_mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks);
BallastTip ballast_run_marks_describe_cursor (const BallastScene *scene,
                                              const BallastCursor *cursor);
gboolean ballast_run_marks_respond (const BallastScene *scene,
                                    BallastGesture gesture,
                                    BallastCursor *cursor,
                                    BallastReply *reply);

/* Adds their tips to the transcript, if that is wanted. */
void ballast_run_marks_transcribe (cairo_t *cr, const BallastScene *scene);

/* Paints a dashed line of the budget's colour, and gives that. */
BallastColour
ballast_paint_budget_line (cairo_t *cr, const BallastPalette *palette, BallastRect line);

G_END_DECLS
