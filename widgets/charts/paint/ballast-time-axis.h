#pragma once

#include "model/capture/ballast-excerpt.h"
#include "widgets/charts/paint/ballast-lettering.h"
#include "widgets/charts/paint/ballast-shapes.h"

G_BEGIN_DECLS

/* Round times of @range across @rect, which is a line of text high or more. Each label stands to
 * the right of its tick. The ticks go on as faint lines for @grid pixels below @rect, or above it
 * if that is negative, so paint the axis before what lies there.
 */
void ballast_paint_time_axis (BallastLettering *lettering,
                              const BallastPalette *palette,
                              BallastRange range,
                              BallastRect rect,
                              double grid);

G_END_DECLS
