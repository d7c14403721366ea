#include "importers/review/ballast-review-file.h"

#include <glib/gi18n.h>

#include "importers/ballast-zip.h"
#include "importers/review/ballast-review-bundle.h"
#include "importers/review/ballast-review-json.h"
#include "importers/review/ballast-review-locate.h"
#include "importers/review/ballast-review-text.h"
#include "model/ballast-error.h"
#include "model/ballast-save.h"

gboolean
ballast_review_file_is_review (GFile *file)
{
  /* A pipe can be read only once. */
  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    return FALSE;

  return ballast_zip_sniff (file) ? ballast_review_bundle_sniff (file)
                                  : ballast_review_text_sniff (file);
}

static JsonNode *
read_root (GFile *file, gboolean is_bundle, GCancellable *cancellable, GError **error)
{
  g_autoptr (GInputStream) stream = is_bundle
                                        ? ballast_review_bundle_read (file, cancellable, error)
                                        : G_INPUT_STREAM (g_file_read (file, cancellable, error));

  return stream != NULL ? ballast_review_text_parse (stream, cancellable, error) : NULL;
}

BallastReview *
ballast_review_file_load (GFile *file, GCancellable *cancellable, GError **error)
{
  gboolean is_bundle = ballast_zip_sniff (file);
  g_autoptr (JsonNode) root = read_root (file, is_bundle, cancellable, error);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GHashTable) packed = g_hash_table_new (NULL, NULL);
  g_autoptr (BallastReview) review =
      root != NULL ? ballast_review_new_from_json (root, folder, packed, error) : NULL;

  if (review == NULL ||
      (is_bundle && !ballast_review_bundle_unpack (file, packed, cancellable, error)))
    return NULL;

  review->is_bundle = is_bundle;
  for (guint i = 0; i < review->captures->len; i++)
    if (!is_bundle || !g_hash_table_contains (packed, review->captures->pdata[i]))
      ballast_review_capture_locate (review->captures->pdata[i], folder, cancellable);

  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&review);
}

static gboolean
would_replace_capture (GFile *file, const BallastReviewCapture *capture)
{
  for (guint i = 0; capture->parts != NULL && i < capture->parts->len; i++)
    if (ballast_save_would_replace (file, capture->parts->pdata[i]))
      return TRUE;

  return capture->file != NULL && ballast_save_would_replace (file, capture->file);
}

static gboolean
check_destination (BallastReview *review, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonNode) old = ballast_review_file_is_review (file)
                                 ? read_root (file, ballast_zip_sniff (file), cancellable, NULL)
                                 : NULL;

  for (guint i = 0; i < review->captures->len; i++)
    if (would_replace_capture (file, review->captures->pdata[i]))
      {
        g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_OPTION,
                             _ ("That would change one of the review's captures. Choose another "
                                "name."));
        return FALSE;
      }

  return old == NULL || ballast_review_json_check_version (old, error);
}

static gboolean
write_bytes (GOutputStream *stream, gpointer bytes, GCancellable *cancellable, GError **error)
{
  return g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                    g_bytes_get_size (bytes), NULL, cancellable, error);
}

static gboolean
save_plain (BallastReview *review, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (JsonNode) root = ballast_review_to_json (review, folder, NULL);
  g_autoptr (GBytes) text = ballast_review_text_print (root, error);

  return text != NULL && ballast_save_stream (file, write_bytes, text, cancellable, error);
}

gboolean
ballast_review_file_save (BallastReview *review,
                          GFile *file,
                          gboolean with_captures,
                          GCancellable *cancellable,
                          GError **error)
{
  for (guint i = 0; i < review->captures->len; i++)
    ballast_review_capture_record (review->captures->pdata[i], cancellable);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  if (check_destination (review, file, cancellable, error) &&
      (with_captures ? ballast_review_bundle_save (review, file, cancellable, error)
                     : save_plain (review, file, cancellable, error)))
    return TRUE;

  g_prefix_error (error, "%s ",
                  g_file_query_exists (file, NULL)
                      ? _ ("The review was not saved, and the old file is as it was.")
                      : _ ("The review was not saved."));
  return FALSE;
}
