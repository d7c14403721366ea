#pragma once

#include "model/series/ballast-series.h"

G_BEGIN_DECLS

typedef struct
{
  char name[8];
  gint64 values[64];
} InventedFunction;

/* Of heap profiles that were sampled once in @period bytes, or not at all if that is 0. */
BallastSeries *
invent_series (const InventedFunction *functions, guint n_functions, guint n_points, gint64 period);

double draw_normal (GRand *rand);

/* What such a profile makes of @bytes in small blocks. */
gint64 draw_sampled (GRand *rand, double bytes, gint64 period);

G_END_DECLS
