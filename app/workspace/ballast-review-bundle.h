#pragma once

#include "model/review/ballast-review.h"

G_BEGIN_DECLS

/* A review saved with its captures: a zip archive of its JSON and their files. */

gboolean ballast_review_bundle_sniff (GFile *file);

/* The JSON. */
GInputStream *ballast_review_bundle_read (GFile *file, GCancellable *cancellable, GError **error);

/* Unpacks the set of captures @packed in the user's cache, points them there and sets their
 * presence.
 */
gboolean ballast_review_bundle_unpack (GFile *file,
                                       GHashTable *packed,
                                       GCancellable *cancellable,
                                       GError **error);

/* The review with nothing unpacked, in which the captures that are there have their entry. NULL
 * unless @file is a sound bundle.
 */
BallastReview *ballast_review_bundle_list (GFile *file, GCancellable *cancellable);

/* The capture of that @listing which has the contents of @capture packed, or NULL. */
BallastReviewCapture *ballast_review_bundle_find (const BallastReview *listing,
                                                  const BallastReviewCapture *capture);

/* Unpacks those of @captures that @file holds, and points them there. */
void ballast_review_bundle_restore (GFile *file, GPtrArray *captures, GCancellable *cancellable);

/* Where "a.ballast/captures/0/heap.txt" is unpacked; NULL for a path that is none such. */
char *ballast_review_bundle_resolve (const char *path);

/* For packing. */

#define BALLAST_BUNDLE_JSON "ballast-review.json"

typedef struct
{
  guint n_entries;
  guint64 size;
} BallastBundleTally;

/* FALSE past the limits. */
gboolean ballast_review_bundle_count (BallastBundleTally *tally, guint64 size, GError **error);
gboolean ballast_review_bundle_allows_name (const char *name);

/* The entries of @capture, whose parts are as if the archive were unpacked in @folder. */
GStrv ballast_review_bundle_dup_entries (const BallastReviewCapture *capture,
                                         GFile *folder,
                                         GError **error);

G_END_DECLS
