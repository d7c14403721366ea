#pragma once

#include "widgets/charts/tiles/ballast-tiles.h"

G_BEGIN_DECLS

/* Lays out @scene anew at @viewport, with the callers and callees if its chart draws those. */
void ballast_flame_lay_out_at (BallastScene *scene, BallastViewport viewport);

/* The viewport.y at which @node is in view, moving as little as possible. */
double
ballast_flame_get_y_showing (const BallastScene *self, const BallastTree *tree, BallastNodeId node);

G_END_DECLS
