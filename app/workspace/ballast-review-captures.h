#pragma once

#include "model/capture/ballast-capture.h"
#include "model/review/ballast-review.h"

G_BEGIN_DECLS

/* Imports its files as they are now. @found_names may be NULL. Errors name it by its label. */
BallastCapture *ballast_review_capture_import (const BallastReviewCapture *capture,
                                               BallastNames *found_names,
                                               GCancellable *cancellable,
                                               GError **error);

/* If it is a member of a log or an archive, that member; else NULL. All of the file's members are
 * then kept in @members, which owns its texts and captures, so that the file is read once.
 */
BallastCapture *ballast_review_capture_dup_member (const BallastReviewCapture *capture,
                                                   GHashTable *members,
                                                   GCancellable *cancellable);

G_END_DECLS
