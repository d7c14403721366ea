#pragma once

#include "model/review/ballast-review.h"

G_BEGIN_DECLS

/* Paths are relative to @folder. @packed is the set of captures that lie inside the bundle:
 * writing takes NULL for none, and reading adds to it.
 */
JsonNode *ballast_review_to_json (const BallastReview *review, GFile *folder, GHashTable *packed);
BallastReview *
ballast_review_new_from_json (JsonNode *root, GFile *folder, GHashTable *packed, GError **error);

/* FALSE for an object that gives a version newer than ours. */
gboolean ballast_review_json_check_version (JsonNode *root, GError **error);

G_END_DECLS
