#include "app/workspace/ballast-review-file.h"

#include <glib/gi18n.h>

#include "app/workspace/ballast-review-bundle.h"
#include "app/workspace/ballast-review-json.h"
#include "app/workspace/ballast-review-packing.h"
#include "app/workspace/ballast-review-text.h"
#include "importers/io/ballast-zip.h"
#include "model/base/ballast-error.h"
#include "model/base/ballast-save.h"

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

/* Neither the file's date nor its spacing counts. */
static char *
dup_checksum (JsonNode *root)
{
  g_autofree char *text = root != NULL ? json_to_string (root, FALSE) : NULL;

  return text != NULL ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1) : NULL;
}

static BallastReview *
read_review (JsonNode *root,
             GFile *file,
             gboolean is_bundle,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GHashTable) packed = g_hash_table_new (NULL, NULL);
  g_autoptr (BallastHashes) hashes = ballast_hashes_new ();
  g_autoptr (BallastReview) review =
      root != NULL ? ballast_review_new_from_json (root, folder, packed, error) : NULL;

  if (review == NULL ||
      (is_bundle && !ballast_review_bundle_unpack (file, packed, cancellable, error)))
    return NULL;

  for (guint i = 0; i < review->captures->len; i++)
    {
      BallastReviewCapture *capture = review->captures->pdata[i];

      if (capture->entry != NULL)
        continue;

      g_clear_pointer (&capture->names_entry, g_free);
      ballast_review_capture_locate (capture, folder, hashes, cancellable);
    }

  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&review);
}

static void
belong_to (BallastReview *review, GFile *file, gboolean is_bundle, char *checksum)
{
  g_set_object (&review->file, file);
  g_free (review->checksum);
  review->checksum = checksum;
  review->is_bundle = is_bundle;
}

BallastReview *
ballast_review_file_load (GFile *file, GCancellable *cancellable, GError **error)
{
  gboolean is_bundle = ballast_zip_sniff (file);
  g_autoptr (JsonNode) root = read_root (file, is_bundle, cancellable, error);
  BallastReview *review = read_review (root, file, is_bundle, cancellable, error);

  if (review != NULL)
    belong_to (review, file, is_bundle, dup_checksum (root));
  return review;
}

static const char *
get_text (JsonNode *root, const char *key)
{
  JsonNode *node = json_object_get_member (json_node_get_object (root), key);

  return node != NULL && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_string (node) : NULL;
}

BallastReview *
ballast_review_file_load_draft (GFile *draft, GError **error)
{
  g_autoptr (JsonNode) root = read_root (draft, FALSE, NULL, error);
  BallastReview *review = read_review (root, draft, FALSE, NULL, error);
  const char *uri = review != NULL ? get_text (root, "draft_of") : NULL;
  g_autoptr (GFile) file = uri != NULL ? g_file_new_for_uri (uri) : NULL;

  if (file == NULL)
    return review;

  belong_to (review, file, ballast_zip_sniff (file),
             g_strdup (get_text (root, "draft_of_checksum")));
  ballast_review_bundle_restore (file, review->captures, NULL);
  return review;
}

static gboolean
check_destination (BallastReview *review,
                   GFile *file,
                   BallastSaveFlags flags,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (JsonNode) old = ballast_review_file_is_review (file)
                                 ? read_root (file, ballast_zip_sniff (file), cancellable, NULL)
                                 : NULL;
  g_autofree char *checksum = dup_checksum (old);

  if (ballast_review_is_made_of (review, file))
    return ballast_fail (error, BALLAST_ERROR_OPTION,
                         _ ("That would change one of the review's captures. Choose another "
                            "name."));

  if (old != NULL && !ballast_review_json_check_version (old, error))
    return FALSE;
  if ((flags & BALLAST_SAVE_OVER_CHANGES) || review->file == NULL ||
      !ballast_save_would_replace (file, review->file) ||
      g_strcmp0 (checksum, review->checksum) == 0)
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                       _ ("The file has changed since it was opened or saved here."));
  return FALSE;
}

static gboolean
write_bytes (GOutputStream *stream, gpointer bytes, GCancellable *cancellable, GError **error)
{
  return g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                    g_bytes_get_size (bytes), NULL, cancellable, error);
}

static JsonNode *
dup_plain_root (const BallastReview *review, GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);

  return ballast_review_to_json (review, folder, NULL);
}

/* Takes @root. */
static gboolean
save_root (JsonNode *root, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) text = ballast_review_text_print (root, error);

  json_node_unref (root);
  return text != NULL && ballast_save_stream (file, write_bytes, text, cancellable, error);
}

gboolean
ballast_review_file_save_draft (const BallastReview *review, GFile *draft, GError **error)
{
  JsonNode *root = dup_plain_root (review, draft);
  g_autofree char *uri = review->file != NULL ? g_file_get_uri (review->file) : NULL;

  if (uri != NULL)
    {
      json_object_set_string_member (json_node_get_object (root), "draft_of", uri);
      json_object_set_string_member (json_node_get_object (root), "draft_of_checksum",
                                     review->checksum);
    }

  return save_root (root, draft, NULL, error);
}

/* The cache is no place to refer to. */
static gboolean
must_pack (const BallastReview *review)
{
  for (guint i = 0; i < review->captures->len; i++)
    {
      const BallastReviewCapture *capture = review->captures->pdata[i];

      if (capture->file != NULL && capture->presence == BALLAST_PRESENCE_SAME &&
          ballast_file_is_unpacked (capture->file))
        return TRUE;
    }

  return review->is_bundle;
}

gboolean
ballast_review_file_save (BallastReview *review,
                          GFile *file,
                          BallastSaveFlags flags,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (BallastHashes) hashes = ballast_hashes_new ();
  g_autoptr (GError) failure = NULL;
  g_autoptr (JsonNode) saved = NULL;
  gboolean packs = (flags & BALLAST_SAVE_WITH_CAPTURES) || must_pack (review);

  ballast_review_record (review, hashes, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  if (check_destination (review, file, flags, cancellable, &failure) &&
      (packs ? ballast_review_pack (review, file, (flags & BALLAST_SAVE_LEAVING_OUT) != 0,
                                    cancellable, &failure)
             : save_root (dup_plain_root (review, file), file, cancellable, &failure)))
    {
      saved = read_root (file, packs, NULL, NULL);
      belong_to (review, file, packs, dup_checksum (saved));
      return TRUE;
    }

  if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    g_prefix_error (&failure, "%s ",
                    g_file_query_exists (file, NULL)
                        ? _ ("The review was not saved, and the existing file is unchanged.")
                        : _ ("The review was not saved."));
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
