#pragma once

#include "app/workspace/ballast-load.h"
#include "model/capture/ballast-capture.h"
#include "model/review/ballast-review.h"

G_BEGIN_DECLS

/* Imports its files as they are now. @shelf and @found_names may be NULL. Errors name it by its
 * label.
 */
BallastCapture *ballast_review_capture_import (const BallastReviewCapture *capture,
                                               BallastShelf *shelf,
                                               BallastNames *found_names,
                                               GCancellable *cancellable,
                                               GError **error);

G_END_DECLS
