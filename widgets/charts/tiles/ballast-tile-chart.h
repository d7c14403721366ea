#pragma once

#include "widgets/charts/tiles/ballast-tiles.h"

G_BEGIN_DECLS

/* The functions of a BallastChart whose lay_out() makes tiles. */
void ballast_tiles_paint (cairo_t *cr, BallastScene *scene, guint picture);
gboolean ballast_tiles_pick (const BallastScene *scene, BallastHit *hit);
BallastTip ballast_tiles_describe (const BallastScene *scene, const BallastHit *hit);
void ballast_tiles_mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks);
BallastTip ballast_tiles_describe_cursor (const BallastScene *scene, const BallastCursor *cursor);
gboolean ballast_tiles_respond (const BallastScene *scene,
                                BallastGesture gesture,
                                BallastCursor *cursor,
                                BallastReply *reply);
void ballast_tiles_follow (const BallastView *old, BallastCursor *cursor, BallastReply *reply);
gboolean ballast_tiles_find_anchors (const BallastScene *outer,
                                     const BallastScene *inner,
                                     BallastRect *in_outer,
                                     BallastRect *in_inner);

/* The two halves of ballast_tiles_paint(), for a chart that paints something between them. */
void ballast_tiles_paint_background (cairo_t *cr, const BallastScene *scene);
void ballast_tiles_paint_foreground (cairo_t *cr, BallastScene *scene, guint picture);

/* Selects the neighbour of @node: with @dy of 1 a child, and of -1 its parent. */
void ballast_tiles_step (const BallastPane *pane,
                         BallastNodeId node,
                         double dx,
                         double dy,
                         BallastReply *reply);

G_END_DECLS
