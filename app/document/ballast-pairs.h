#pragma once

#include "app/document/ballast-document.h"

G_BEGIN_DECLS

/* Which captures are compared with which, unasked and on request. */

/* Once the @opened sources have loaded, compares them if they are a pair: two captures of
 * one format, the runs of two folders, or the two columns of one folded file.
 * Three or more become a series. @n_first is how many came from the first of two folders, or 0.
 */
void ballast_pair_when_loaded (BallastDocument *document, GPtrArray *opened, guint n_first);

/* Puts @source on @side, or takes it off if it is there. */
void ballast_toggle_side (BallastDocument *document, BallastSource *source, BallastSide side);

/* Whether the list should mark @source as being on @side. */
gboolean ballast_is_on_side (BallastDocument *document, BallastSource *source, BallastSide side);

void ballast_swap_sides (BallastDocument *document);

G_END_DECLS
