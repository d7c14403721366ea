#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* The stacks that ballast_view_write_folded() gives, with their libraries and any counts, as a
 * gzipped profile.proto. Refuses a comparison, and weights that are not whole.
 */
GBytes *ballast_view_write_pprof (const BallastView *view, const BallastVeil *veil, GError **error);

G_END_DECLS
