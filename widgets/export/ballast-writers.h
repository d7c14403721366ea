#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

#define BALLAST_ROUNDING "(rounding)"

/* What a file's stated total has over the sum of its rounded figures, which may be negative.
 * Writers add it as BALLAST_ROUNDING, so that what they write has the total that was shown.
 */
gint64 ballast_view_get_rounding (const BallastView *view);

/* Stacks repeat their callers, so a long chain of blocks would fill any disk. They are written for
 * each node, or else @by_record. */
gboolean
ballast_view_check_stacks_fit (const BallastView *view, gboolean by_record, GError **error);

/* What @view shows as folded stacks, groups included. Blocks weigh their own size.
 * A comparison has two weights a line, A then B.
 */
GBytes *ballast_view_write_folded (const BallastView *view, const BallastVeil *veil);

/* The stacks that ballast_view_write_folded() gives, with their libraries and any counts, as a
 * gzipped profile.proto. Refuses a comparison, and weights that are not whole.
 */
GBytes *ballast_view_write_pprof (const BallastView *view, const BallastVeil *veil, GError **error);

/* The flat table of @view, which must have its rows, or the bands of a trend. */
GBytes *ballast_view_write_csv (const BallastView *view, const BallastVeil *veil);

/* The whole graph of @view's capture. Refuses a view that shows anything less or more. */
GBytes *ballast_view_write_br (const BallastView *view, const BallastVeil *veil, GError **error);

G_END_DECLS
