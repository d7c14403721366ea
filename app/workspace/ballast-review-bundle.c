/* An entry is unpacked only if the JSON lists it under a name that is allowed,
 * and then as a plain file in a folder whose name is a hash. So no archive chooses a place.
 */

#include "app/workspace/ballast-review-bundle.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "app/workspace/ballast-review-json.h"
#include "app/workspace/ballast-review-locate.h"
#include "app/workspace/ballast-review-text.h"
#include "importers/io/ballast-zip.h"
#include "model/base/ballast-error.h"
#include "model/base/ballast-save.h"

#define MAX_ENTRIES 10000
#define MAX_GIB 16

gboolean
ballast_review_bundle_count (BallastBundleTally *tally, guint64 size, GError **error)
{
  if (++tally->n_entries <= MAX_ENTRIES && g_uint64_checked_add (&tally->size, tally->size, size) &&
      tally->size <= (guint64) MAX_GIB << 30)
    return TRUE;

  return ballast_fail (error, BALLAST_ERROR_LIMIT,
                       _ ("A review with captures may hold up to %d files and %d GiB."),
                       MAX_ENTRIES, MAX_GIB);
}

/* Means a plain, visible file on every system; Windows takes some names for devices. */
gboolean
ballast_review_bundle_allows_name (const char *name)
{
  return g_regex_match_simple ("\\Acaptures/[0-9]{1,9}/(?!(con|prn|aux|nul|com\\d|lpt\\d)(\\.|\\z))"
                               "(?!\\.)[a-z0-9._+-]{1,140}(?<!\\.)\\z",
                               name, G_REGEX_CASELESS | G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
}

static BallastZip *
open_at_json (GFile *file, guint64 *size, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastZip) zip = ballast_zip_open (file, cancellable, error);
  BallastBundleTally tally = { 0 };
  const char *name;

  while (zip != NULL && ballast_zip_next (zip, &name, size, error))
    if (name == NULL)
      {
        ballast_fail (error, BALLAST_ERROR_UNKNOWN_FORMAT,
                      _ ("This archive is not a Ballast review: it has no %s."),
                      BALLAST_BUNDLE_JSON);
        break;
      }
    else if (g_str_equal (name, BALLAST_BUNDLE_JSON))
      return g_steal_pointer (&zip);
    else if (!ballast_review_bundle_count (&tally, 0, error))
      break;

  return NULL;
}

/* A bundle that is cut off has no directory, but still starts with its JSON. */
static gboolean
starts_with_json (GFile *file)
{
  const gsize name_offset = 30;
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  char head[64] = "";

  return stream != NULL &&
         g_input_stream_read_all (G_INPUT_STREAM (stream), head, sizeof head - 1, NULL, NULL,
                                  NULL) &&
         g_str_has_prefix (head + name_offset, BALLAST_BUNDLE_JSON);
}

gboolean
ballast_review_bundle_sniff (GFile *file)
{
  guint64 size;
  g_autoptr (BallastZip) zip = open_at_json (file, &size, NULL, NULL);

  return zip != NULL || starts_with_json (file);
}

/* The set of its entries' names; NULL if it is broken or past the limits. */
static GHashTable *
list_entries (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastZip) zip = ballast_zip_open (file, cancellable, error);
  g_autoptr (GHashTable) entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  BallastBundleTally tally = { 0 };
  const char *name;
  guint64 size;

  while (zip != NULL && ballast_zip_next (zip, &name, &size, error))
    {
      if (name == NULL)
        return g_steal_pointer (&entries);
      if (!ballast_review_bundle_count (&tally, size, error))
        break;
      g_hash_table_add (entries, g_strdup (name));
    }

  return NULL;
}

GInputStream *
ballast_review_bundle_read (GFile *file, GCancellable *cancellable, GError **error)
{
  guint64 size = 0;
  g_autoptr (GHashTable) entries = list_entries (file, cancellable, error);
  g_autoptr (BallastZip) zip =
      entries != NULL ? open_at_json (file, &size, cancellable, error) : NULL;
  g_autoptr (GBytes) text = zip != NULL && ballast_review_text_check_size (size, error)
                                ? ballast_zip_extract_bytes (zip, error)
                                : NULL;

  return text != NULL ? g_memory_input_stream_new_from_bytes (text) : NULL;
}

GStrv
ballast_review_bundle_dup_entries (const BallastReviewCapture *capture,
                                   GFile *folder,
                                   GError **error)
{
  g_auto (GStrv) names = g_new0 (char *, capture->parts->len + 1);
  gboolean is_allowed =
      capture->names_entry == NULL ||
      g_regex_match_simple ("\\Anames/[0-9a-f]{24}\\.txt\\z", capture->names_entry, G_REGEX_RAW,
                            G_REGEX_MATCH_DEFAULT);

  for (guint i = 0; i < capture->parts->len && is_allowed; i++)
    {
      names[i] = g_file_get_relative_path (folder, capture->parts->pdata[i]);
      is_allowed = names[i] != NULL && ballast_review_bundle_allows_name (
                                           g_strdelimit (names[i], G_DIR_SEPARATOR_S, '/'));
    }
  if (is_allowed)
    return g_steal_pointer (&names);

  ballast_fail (
      error, BALLAST_ERROR_MALFORMED,
      _ ("The review was not opened, because it contains a file with an unsafe name or path."));
  return NULL;
}

static guint
find_main_part (const BallastReviewCapture *capture)
{
  guint index = 0;

  g_ptr_array_find_with_equal_func (capture->parts, capture->file, (GEqualFunc) g_file_equal,
                                    &index);
  return index;
}

/* It is named for the capture, so saving the notes again takes no more room. */
static char *
dup_folder_name (const BallastReviewCapture *capture, GStrv names)
{
  g_autofree char *listing = g_strjoinv ("\n", names);
  g_autofree char *identity = g_strconcat (listing, "\n", capture->sha256, NULL);
  char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);

  key[24] = '\0';
  return key;
}

static GFile *
dup_place (const char *folder_name, const char *entry)
{
  g_autoptr (GFile) cache = ballast_review_dup_unpacking_folder ();

  return g_file_new_build_filename (g_file_peek_path (cache), folder_name, strrchr (entry, '/') + 1,
                                    NULL);
}

static void
point_at_cache (BallastReviewCapture *capture, const char *folder_name, GStrv names)
{
  g_ptr_array_set_size (capture->parts, 0);
  for (GStrv name = names; *name != NULL; name++)
    g_ptr_array_add (capture->parts, dup_place (folder_name, *name));

  g_object_unref (capture->file);
  capture->file = dup_place (folder_name, capture->entry);
}

/* The packed names come first, and stand in for the symbols that this machine lacks. */
static void
want_names (BallastReviewCapture *capture, const char *folder_name, GHashTable *wanted)
{
  g_auto (GStrv) given = g_steal_pointer (&capture->symbols);
  g_autofree char *beside = g_strconcat (folder_name, ".names", NULL);

  if (!g_hash_table_contains (wanted, capture->names_entry))
    g_hash_table_insert (wanted, g_strdup (capture->names_entry),
                         dup_place (beside, capture->names_entry));

  ballast_list_add (&capture->symbols,
                    g_file_peek_path (g_hash_table_lookup (wanted, capture->names_entry)));
  for (GStrv path = given; path != NULL && *path != NULL; path++)
    if (g_file_test (*path, G_FILE_TEST_EXISTS))
      ballast_list_add (&capture->symbols, *path);
}

static gboolean
extract (GOutputStream *stream, gpointer zip, GCancellable *cancellable, GError **error)
{
  return ballast_zip_extract (zip, stream, error);
}

static gboolean
unpack_entry (BallastZip *zip, GFile *to, GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (to));

  if (g_mkdir_with_parents (folder, 0700) != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
  else if (ballast_save_stream (to, extract, zip, cancellable, error))
    return TRUE;

  g_prefix_error (error, _ ("Unpacking in %s: "), folder);
  return FALSE;
}

/* @wanted is from the names of entries to their GFiles. Each is written once. */
static gboolean
unpack_entries (GFile *file, GHashTable *wanted, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastZip) zip = ballast_zip_open (file, cancellable, error);
  const char *name;
  guint64 size;

  while (zip != NULL && ballast_zip_next (zip, &name, &size, error))
    {
      GFile *to = name != NULL ? g_hash_table_lookup (wanted, name) : NULL;

      if (name == NULL)
        return TRUE;
      if (to != NULL && !unpack_entry (zip, to, cancellable, error))
        return FALSE;
      g_hash_table_remove (wanted, name);
    }

  return FALSE;
}

gboolean
ballast_review_bundle_unpack (GFile *file,
                              GHashTable *packed,
                              GCancellable *cancellable,
                              GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GList) captures = g_hash_table_get_keys (packed);
  g_autoptr (BallastHashes) hashes = ballast_hashes_new ();
  g_autoptr (GPtrArray) stale = g_ptr_array_new ();
  g_autoptr (GHashTable) wanted =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);

  for (GList *link = captures; link != NULL; link = link->next)
    {
      BallastReviewCapture *capture = link->data;
      g_auto (GStrv) names = ballast_review_bundle_dup_entries (capture, folder, error);
      g_autofree char *folder_name = names != NULL ? dup_folder_name (capture, names) : NULL;

      if (names == NULL)
        return FALSE;

      ballast_text_set (&capture->entry, names[find_main_part (capture)]);
      if (capture->names_entry != NULL)
        want_names (capture, folder_name, wanted);

      point_at_cache (capture, folder_name, names);
      if (capture->sha256 != NULL)
        ballast_review_capture_locate (capture, NULL, hashes, cancellable);
      if (capture->presence == BALLAST_PRESENCE_SAME && capture->sha256 != NULL)
        continue;

      g_ptr_array_add (stale, capture);
      point_at_cache (capture, folder_name, names);
      for (guint i = 0; names[i] != NULL; i++)
        g_hash_table_insert (wanted, g_strdup (names[i]), g_object_ref (capture->parts->pdata[i]));
    }

  if (g_hash_table_size (wanted) > 0 && !unpack_entries (file, wanted, cancellable, error))
    return FALSE;

  for (guint i = 0; i < stale->len; i++)
    ballast_review_capture_locate (stale->pdata[i], NULL, hashes, cancellable);
  return TRUE;
}

BallastReview *
ballast_review_bundle_list (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GInputStream) text =
      ballast_zip_sniff (file) ? ballast_review_bundle_read (file, cancellable, NULL) : NULL;
  g_autoptr (JsonNode) root =
      text != NULL ? ballast_review_text_parse (text, cancellable, NULL) : NULL;
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GHashTable) packed = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) entries = root != NULL ? list_entries (file, cancellable, NULL) : NULL;
  BallastReview *review =
      entries != NULL ? ballast_review_new_from_json (root, folder, packed, NULL) : NULL;

  for (guint i = 0; review != NULL && i < review->captures->len; i++)
    {
      BallastReviewCapture *capture = review->captures->pdata[i];
      g_auto (GStrv) names = g_hash_table_contains (packed, capture)
                                 ? ballast_review_bundle_dup_entries (capture, folder, NULL)
                                 : NULL;
      gboolean is_whole = names != NULL;

      for (GStrv name = names; is_whole && *name != NULL; name++)
        is_whole = g_hash_table_contains (entries, *name);
      if (is_whole)
        capture->entry = g_strdup (names[find_main_part (capture)]);
    }

  return review;
}

/* 0 unless it has the same contents. Of a capture's several files, another may be the main one. */
static guint
rate_likeness (const BallastReviewCapture *packed, const BallastReviewCapture *capture)
{
  gboolean has_entry = g_strcmp0 (packed->entry, capture->entry) == 0;

  if (packed->entry == NULL ||
      (packed->sha256 != NULL ? g_strcmp0 (packed->sha256, capture->sha256) != 0 : !has_entry))
    return 0;

  return 1 + ballast_review_capture_is_like (packed, capture) + 2 * has_entry;
}

BallastReviewCapture *
ballast_review_bundle_find (const BallastReview *listing, const BallastReviewCapture *capture)
{
  BallastReviewCapture *best = NULL;
  guint best_rating = 0;

  for (guint i = 0; listing != NULL && i < listing->captures->len; i++)
    {
      guint rating = rate_likeness (listing->captures->pdata[i], capture);

      if (rating > best_rating)
        {
          best = listing->captures->pdata[i];
          best_rating = rating;
        }
    }

  return best;
}

static void
point_at (BallastReviewCapture *capture, const BallastReviewCapture *unpacked)
{
  if (ballast_review_capture_is_like (capture, unpacked) && unpacked->names_entry != NULL)
    {
      ballast_text_set (&capture->names_entry, unpacked->names_entry);
      ballast_list_take (&capture->symbols, g_strdupv (unpacked->symbols));
    }

  g_set_object (&capture->file, unpacked->file);
  ballast_review_capture_copy_hash (capture, unpacked);
  ballast_text_set (&capture->stamp, unpacked->stamp);
  ballast_text_set (&capture->entry, unpacked->entry);
  capture->presence = unpacked->presence;
}

void
ballast_review_bundle_restore (GFile *file, GPtrArray *captures, GCancellable *cancellable)
{
  g_autoptr (BallastReview) listing = ballast_review_bundle_list (file, cancellable);
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  for (guint i = 0; i < captures->len; i++)
    {
      g_ptr_array_add (found, ballast_review_bundle_find (listing, captures->pdata[i]));
      if (found->pdata[i] != NULL)
        g_hash_table_add (wanted, found->pdata[i]);
    }

  if (!ballast_review_bundle_unpack (file, wanted, cancellable, NULL))
    return;

  for (guint i = 0; i < captures->len; i++)
    if (found->pdata[i] != NULL)
      point_at (captures->pdata[i], found->pdata[i]);
}

static char *
unpack_by_name (GFile *file, const char *name)
{
  g_autoptr (BallastReview) listing = ballast_review_bundle_list (file, NULL);
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);

  for (guint i = 0; listing != NULL && i < listing->captures->len; i++)
    {
      BallastReviewCapture *capture = listing->captures->pdata[i];
      gboolean is_names = g_strcmp0 (capture->names_entry, name) == 0;

      if (capture->entry == NULL || (!is_names && !g_str_equal (capture->entry, name)))
        continue;

      g_hash_table_add (wanted, capture);
      if (!ballast_review_bundle_unpack (file, wanted, NULL, NULL))
        return NULL;
      return is_names ? g_strdup (capture->symbols[0]) : g_file_get_path (capture->file);
    }

  return NULL;
}

char *
ballast_review_bundle_resolve (const char *path)
{
  g_autoptr (GRegex) pattern =
      g_regex_new ("\\A(.+)[/\\\\]((captures[/\\\\][0-9]+|names)[/\\\\][^/\\\\]+)\\z",
                   G_REGEX_RAW | G_REGEX_DOTALL, G_REGEX_MATCH_DEFAULT, NULL);
  g_auto (GStrv) pieces = g_regex_split (pattern, path, G_REGEX_MATCH_DEFAULT);
  g_autoptr (GFile) file = g_strv_length (pieces) > 2 ? g_file_new_for_path (pieces[1]) : NULL;

  return file != NULL ? unpack_by_name (file, g_strdelimit (pieces[2], "\\", '/')) : NULL;
}
