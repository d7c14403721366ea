#pragma once

#include "widgets/charts/flame/ballast-flame-layout.h"
#include "widgets/charts/tiles/ballast-tile-chart.h"

G_BEGIN_DECLS

/* For the charts that are made of flame graphs. */
void ballast_flame_lay_out (BallastScene *scene);
void ballast_flame_lay_out_bars (BallastScene *scene, BallastListBars list_bars);
gboolean ballast_flame_respond (const BallastScene *scene,
                                BallastGesture gesture,
                                BallastCursor *cursor,
                                BallastReply *reply);

/* Scrolls to @selection, if @scene is still that of the cursor's view. */
void ballast_flame_reveal (const BallastScene *scene,
                           const BallastCursor *cursor,
                           BallastSelection selection,
                           BallastReply *reply);

G_END_DECLS
