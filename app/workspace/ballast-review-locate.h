#pragma once

#include "model/review/ballast-review.h"

G_BEGIN_DECLS

/* Remembers hashes by the stamps of their files, so that captures of one file read it once. */
typedef GHashTable BallastHashes;

BallastHashes *ballast_hashes_new (void);

/* Gives each capture its sha256 and parts if it has none: those of its files as they were at its
 * stamp, or without a stamp as they are. One that has neither stamp nor file becomes MISSING.
 */
void
ballast_review_record (BallastReview *review, BallastHashes *hashes, GCancellable *cancellable);

/* Sets the presence by looking where it was, then in @folder, which may be NULL. */
void ballast_review_capture_locate (BallastReviewCapture *capture,
                                    GFile *folder,
                                    BallastHashes *hashes,
                                    GCancellable *cancellable);

/* Whether its files still have its stamp. */
gboolean ballast_review_capture_is_untouched (const BallastReviewCapture *capture);

/* @where is the capture, one of its parts or a folder that holds it. Sets the presence;
 * if that is MISSING, nothing else has changed.
 */
void ballast_review_capture_relocate (BallastReviewCapture *capture, GFile *where);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastHashes, g_hash_table_unref)

G_END_DECLS
