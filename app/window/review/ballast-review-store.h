#pragma once

#include "app/window/review/ballast-findings.h"
#include "app/workspace/ballast-review-file.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_REVIEW_STORE (ballast_review_store_get_type ())

/* Where a window's review is kept: its file, and a draft that outlives a crash while there
 * are unsaved findings. Files are touched in one thread, in the order asked.
 *
 * Properties: "findings", which is set once; "file" and "modified".
 *
 * Signals: "changed"; "loaded"; "saved" with the labels of the captures that were not packed, or
 * NULL; "failed" with a heading and a reason; and "save-refused" with the GFile, the flags and a
 * GError that is one of the questions of ballast_review_file_save().
 */
G_DECLARE_FINAL_TYPE (BallastReviewStore, ballast_review_store, BALLAST, REVIEW_STORE, GObject)

/* NULL until it is opened or saved. */
GFile *ballast_review_store_get_file (BallastReviewStore *self);
gboolean ballast_review_store_is_modified (BallastReviewStore *self);
gboolean ballast_review_store_is_busy (BallastReviewStore *self);

/* Whether it has no review, and none on the way. */
gboolean ballast_review_store_is_vacant (BallastReviewStore *self);

/* Whether @file, by whatever path or link, is the one that it has or is opening. */
gboolean ballast_review_store_has_file (BallastReviewStore *self, GFile *file);

/* A store that is not vacant takes up what has changed in its own file, unless it is modified. */
void ballast_review_store_open (BallastReviewStore *self, GFile *file);

/* If it @keeps_both, under the next free name beside @file. */
void ballast_review_store_save (BallastReviewStore *self,
                                GFile *file,
                                BallastSaveFlags flags,
                                gboolean keeps_both);

/* Gives up the unsaved findings. */
void ballast_review_store_discard (BallastReviewStore *self);

/* The drafts that earlier runs left, as GFiles. Opening one recovers it. */
GPtrArray *ballast_list_drafts (void);

/* Before the program ends. */
void ballast_review_stores_flush (void);

G_END_DECLS
