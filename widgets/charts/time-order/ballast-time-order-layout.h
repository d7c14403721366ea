#pragma once

#include "widgets/charts/tiles/ballast-tiles.h"

G_BEGIN_DECLS

/* A shorter call is drawn as hairlines. */
#define BALLAST_MIN_BAR_WIDTH 3.0

/* A BallastListBars. It costs as much as the picture has columns and rows, whatever the samples. */
GArray *ballast_time_order_list_bars (BallastScene *scene);

gint64 ballast_time_order_get_time (const BallastScene *scene, double x);

/* Where @range lies, over all the rows. */
BallastRect ballast_time_order_locate (const BallastScene *scene, BallastRange range);

/* @rect, moved to @n_rows from @row on, before scrolling. */
BallastRect
ballast_time_order_place (const BallastScene *scene, BallastRect rect, guint32 row, guint32 n_rows);

/* The next hitch of the thread from *@index on, or NULL. It leaves *@index at that one. */
const BallastHitch *
ballast_time_order_find_hitch (const BallastScene *scene, guint *index, BallastRect *rect);

G_END_DECLS
