#pragma once

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* Choosing a time range, a thread or a hitch, and comparing ranges. */
void ballast_add_time_actions (GActionMap *map, BallastDocument *document);

/* Where a range is compared with another. */
void ballast_swap_ranges (BallastDocument *document);

/* Whether @view, which may be NULL, has a timeline. */
gboolean ballast_view_has_timeline (const BallastView *view);

G_END_DECLS
