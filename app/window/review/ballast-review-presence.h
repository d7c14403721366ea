#pragma once

#include "app/window/review/ballast-review-store.h"

G_BEGIN_DECLS

/* Whether what a window has loaded is what its review is about. */

/* From now on hashes what is loaded, flags the captures that have changed, and brings back those
 * that are packed.
 */
void ballast_review_store_follow_sources (BallastReviewStore *self);

/* Looks at @where for the first missing capture, and beside it for the others. */
void ballast_review_store_relocate (BallastReviewStore *self, GFile *where);

/* Takes changed captures as they are now. */
void ballast_review_store_accept_changes (BallastReviewStore *self);

G_END_DECLS
