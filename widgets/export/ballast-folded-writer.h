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

G_END_DECLS
