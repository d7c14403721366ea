#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

#define BALLAST_REVIEW_FORMAT "ballast-review"

/* Whether @file starts like a review's JSON. */
gboolean ballast_review_text_sniff (GFile *file);

gboolean ballast_review_text_check_size (guint64 size, GError **error);

/* Any JSON object within the limits on a review. All its strings are valid UTF-8. */
JsonNode *
ballast_review_text_parse (GInputStream *stream, GCancellable *cancellable, GError **error);

/* Refuses to write what parsing would refuse. */
GBytes *ballast_review_text_print (JsonNode *root, GError **error);

G_END_DECLS
