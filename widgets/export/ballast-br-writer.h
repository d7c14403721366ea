#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* The whole graph of @view's capture. Refuses a view that shows anything less or more. */
GBytes *ballast_view_write_br (const BallastView *view, const BallastVeil *veil, GError **error);

G_END_DECLS
