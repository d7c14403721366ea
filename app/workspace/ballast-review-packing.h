#pragma once

#include "model/review/ballast-review.h"

G_BEGIN_DECLS

/* Saves @review, whose captures are recorded, with them and their names, and gives them their
 * entries. Unless it @may_leave_out, it fails with G_IO_ERROR_PARTIAL_INPUT for a capture that
 * cannot be packed and that its file did not leave out already.
 */
gboolean ballast_review_pack (BallastReview *review,
                              GFile *file,
                              gboolean may_leave_out,
                              GCancellable *cancellable,
                              GError **error);

G_END_DECLS
