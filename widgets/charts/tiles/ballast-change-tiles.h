#pragma once

#include "widgets/charts/tiles/ballast-tiles.h"

G_BEGIN_DECLS

/* What one picture of a comparison shows: BALLAST_SIDE_A, BALLAST_SIDE_B, or this. */
#define BALLAST_BOTH_SIDES BALLAST_N_SIDES

/* A tile's slot is filled with bands, from the bottom of a treemap or the left of a flame graph. */
typedef struct
{
  BallastChangeFill fill;
  double share; /* of the slot */
} BallastBand;

#define BALLAST_MAX_BANDS 2

/* "A  release-1.4", or with several runs "A  launch-1, mean of 10". */
char *ballast_view_dup_side_title (const BallastView *view, BallastSide side, const char *name);

BallastChange ballast_tile_get_change (const BallastTile *tile, const BallastView *view);

/* Gives how many. What they leave of the slot is empty. */
guint ballast_tile_list_bands (const BallastTile *tile,
                               const BallastView *view,
                               BallastChange change,
                               BallastSide side,
                               BallastBand *bands);

/* The figure under a tile's title; with @is_brief, only the part that matters most. */
BallastFigure ballast_tile_format_change (const BallastView *view,
                                          BallastChange change,
                                          BallastSide side,
                                          gboolean is_brief);

void ballast_paint_band (cairo_t *cr,
                         const BallastPalette *palette,
                         BallastChangeFill fill,
                         BallastRect rect);

G_END_DECLS
