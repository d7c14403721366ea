#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* The flat table of @view, which must have its rows, or the bands of a trend. */
GBytes *ballast_view_write_csv (const BallastView *view, const BallastVeil *veil);

G_END_DECLS
