#pragma once

#include "app/window/document/ballast-document.h"
#include "model/review/ballast-review.h"

G_BEGIN_DECLS

/* Between a review's captures and a document's sources. A review holds no source, so that
 * closing a capture frees it and a finding can still bring it back.
 */

/* Appends what @document shows, with its selection. It needs a view. */
BallastFinding *ballast_review_add_shown (BallastReview *review, BallastDocument *document);

/* A copy with @document's captures, labels, budget and known suspects, and without the captures
 * that are neither listed nor part of a finding.
 */
BallastReview *ballast_review_dup_with (const BallastReview *review, BallastDocument *document);

/* Gives @review the captures that @document has loaded, or @with_loading will, and it lacks. */
void ballast_review_enter_sources (BallastReview *review,
                                   BallastDocument *document,
                                   gboolean with_loading);

/* Appends what @source has loaded, with the hash that @known has for the same files. */
BallastReviewCapture *ballast_review_add_source (BallastReview *review,
                                                 BallastSource *source,
                                                 const BallastReview *known);
void ballast_review_capture_learn_names (BallastReviewCapture *capture, BallastSource *source);

/* Whether @source reads the file of @capture in the same way, whatever it now holds. */
gboolean ballast_source_reads (BallastSource *source, const BallastReviewCapture *capture);

/* The listed source that does, or NULL. */
BallastSource *ballast_find_reader (BallastDocument *document, const BallastReviewCapture *capture);

/* The same, unless it has loaded other contents than were reviewed. */
BallastSource *ballast_find_source (BallastDocument *document, const BallastReviewCapture *capture);

/* The one that reads @capture, listing and loading it if need be. */
BallastSource *ballast_list_capture (BallastDocument *document,
                                     const BallastReviewCapture *capture);

/* The first of its captures that is in that condition, or NULL. */
BallastReviewCapture *ballast_finding_find_capture (const BallastFinding *finding,
                                                    const BallastReview *review,
                                                    BallastPresence presence);

/* None of its captures may be missing. */
void ballast_finding_visit (const BallastFinding *finding,
                            const BallastReview *review,
                            BallastDocument *document);

/* Whatever is selected. */
gboolean ballast_finding_is_shown (const BallastFinding *finding,
                                   const BallastReview *review,
                                   BallastDocument *document);

G_END_DECLS
