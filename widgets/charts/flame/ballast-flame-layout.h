#pragma once

#include "widgets/charts/tiles/ballast-tiles.h"

G_BEGIN_DECLS

/* Every BallastTile within the picture's width, at any height, before scrolling. It clamps
 * viewport.x, and may ask for a greater range of y than they need.
 */
typedef GArray *(*BallastListBars) (BallastScene *scene);

/* Those of a flame graph, or of the callers and callees if its chart draws those. */
GArray *ballast_flame_list_bars (BallastScene *scene);

/* Lays out @scene anew at @viewport. */
void
ballast_flame_lay_out_at (BallastScene *scene, BallastListBars list_bars, BallastViewport viewport);

/* The viewport.y at which @node is in view, moving as little as possible. */
double
ballast_flame_get_y_showing (const BallastScene *self, const BallastTree *tree, BallastNodeId node);

G_END_DECLS
