/* An entry is unpacked only if the JSON lists it under a name that is_entry_name() allows,
 * and then as a plain file in a folder whose name is a hash. So no archive chooses a place.
 */

#include "importers/review/ballast-review-bundle.h"

#include <errno.h>

#include "importers/ballast-zip.h"
#include "importers/open/ballast-import.h"
#include "importers/review/ballast-review-json.h"
#include "importers/review/ballast-review-locate.h"
#include "importers/review/ballast-review-text.h"
#include "model/ballast-error.h"
#include "model/ballast-save.h"

#define JSON_NAME "ballast-review.json"
#define MAX_ENTRIES 10000
#define MAX_GIB 16
#define MAX_NAME_LENGTH 120
#define PORTABLE G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._+-"

typedef struct
{
  guint n_entries;
  guint64 size;
} Tally;

static gboolean
count_entry (Tally *tally, guint64 size, GError **error)
{
  if (++tally->n_entries <= MAX_ENTRIES && g_uint64_checked_add (&tally->size, tally->size, size) &&
      tally->size <= (guint64) MAX_GIB << 30)
    return TRUE;

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
               _ ("A review with captures may hold up to %d files and %d GiB."), MAX_ENTRIES,
               MAX_GIB);
  return FALSE;
}

/* Means a plain, visible file on every system; Windows takes some names for devices. */
static gboolean
is_entry_name (const char *name)
{
  return g_regex_match_simple ("\\Acaptures/[0-9]{1,9}/(?!(con|prn|aux|nul|com\\d|lpt\\d)(\\.|\\z))"
                               "(?!\\.)[a-z0-9._+-]{1,140}(?<!\\.)\\z",
                               name, G_REGEX_CASELESS | G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
}

static BallastZip *
open_at_json (GFile *file, guint64 *size, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastZip) zip = ballast_zip_open (file, cancellable, error);
  Tally tally = { 0 };
  const char *name;

  while (zip != NULL && ballast_zip_next (zip, &name, size, error))
    if (name == NULL)
      {
        g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNKNOWN_FORMAT,
                     _ ("This archive is not a Ballast review: it has no %s."), JSON_NAME);
        break;
      }
    else if (g_str_equal (name, JSON_NAME))
      return g_steal_pointer (&zip);
    else if (!count_entry (&tally, 0, error))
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
         g_str_has_prefix (head + name_offset, JSON_NAME);
}

gboolean
ballast_review_bundle_sniff (GFile *file)
{
  guint64 size;
  g_autoptr (BallastZip) zip = open_at_json (file, &size, NULL, NULL);

  return zip != NULL || starts_with_json (file);
}

static gboolean
check_limits (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastZip) zip = ballast_zip_open (file, cancellable, error);
  Tally tally = { 0 };
  const char *name;
  guint64 size;

  while (zip != NULL && ballast_zip_next (zip, &name, &size, error))
    if (name == NULL || !count_entry (&tally, size, error))
      return name == NULL;

  return FALSE;
}

GInputStream *
ballast_review_bundle_read (GFile *file, GCancellable *cancellable, GError **error)
{
  guint64 size = 0;
  g_autoptr (BallastZip) zip = check_limits (file, cancellable, error)
                                   ? open_at_json (file, &size, cancellable, error)
                                   : NULL;
  g_autoptr (GOutputStream) text = g_memory_output_stream_new_resizable ();
  g_autoptr (GBytes) bytes = NULL;

  if (zip == NULL || !ballast_review_text_check_size (size, error) ||
      !ballast_zip_extract (zip, text, error) || !g_output_stream_close (text, NULL, error))
    return NULL;

  bytes = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (text));
  return g_memory_input_stream_new_from_bytes (bytes);
}

/* The entries of @capture, whose parts are as if the archive were unpacked in @folder. */
static GStrv
dup_entry_names (const BallastReviewCapture *capture, GFile *folder, GError **error)
{
  g_auto (GStrv) names = g_new0 (char *, capture->parts->len + 1);

  for (guint i = 0; i < capture->parts->len; i++)
    {
      names[i] = g_file_get_relative_path (folder, capture->parts->pdata[i]);
      if (names[i] == NULL || !is_entry_name (g_strdelimit (names[i], G_DIR_SEPARATOR_S, '/')))
        {
          g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_MALFORMED,
                               _ ("The review would unpack a file under a name or in a place "
                                  "that is not allowed, so it was not opened."));
          return NULL;
        }
    }

  return g_steal_pointer (&names);
}

/* The folder is named for the capture, so saving the notes again takes no more room. */
static void
point_at_cache (BallastReviewCapture *capture, GStrv names)
{
  g_autofree char *listing = g_strjoinv ("\n", names);
  g_autofree char *identity = g_strconcat (listing, "\n", capture->sha256, NULL);
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);

  key[24] = '\0';
  g_ptr_array_set_size (capture->parts, 0);
  for (GStrv name = names; *name != NULL; name++)
    g_ptr_array_add (capture->parts,
                     g_file_new_build_filename (g_get_user_cache_dir (), "ballast", "reviews", key,
                                                strrchr (*name, '/') + 1, NULL));
  g_set_object (&capture->file, capture->parts->pdata[0]);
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
  g_autoptr (GPtrArray) stale = g_ptr_array_new ();
  g_autoptr (GHashTable) wanted =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);

  for (GList *link = captures; link != NULL; link = link->next)
    {
      BallastReviewCapture *capture = link->data;
      g_auto (GStrv) names = dup_entry_names (capture, folder, error);

      if (names == NULL)
        return FALSE;

      point_at_cache (capture, names);
      ballast_review_capture_locate (capture, NULL, cancellable);
      if (capture->presence == BALLAST_PRESENCE_SAME && capture->sha256 != NULL)
        continue;

      g_ptr_array_add (stale, capture);
      point_at_cache (capture, names);
      for (guint i = 0; names[i] != NULL; i++)
        g_hash_table_insert (wanted, g_strdup (names[i]), g_object_ref (capture->parts->pdata[i]));
    }

  if (stale->len > 0 && !unpack_entries (file, wanted, cancellable, error))
    return FALSE;

  for (guint i = 0; i < stale->len; i++)
    ballast_review_capture_locate (stale->pdata[i], NULL, cancellable);
  return TRUE;
}

typedef struct
{
  GBytes *json;
  GPtrArray *names;
  GPtrArray *sources; /* the GFile for each name */
} Packing;

/* Keeps the end of the name, since a suffix can matter. @taken is in lower case. */
static char *
choose_entry_name (GFile *part, guint capture, GHashTable *taken)
{
  g_autofree char *base = g_strcanon (g_file_get_basename (part), PORTABLE, '_');
  const char *end = base + strlen (base) - MIN (strlen (base), MAX_NAME_LENGTH);
  char *name = g_strdup_printf ("captures/%u/%s", capture, end);

  for (guint n = g_hash_table_size (taken);
       !is_entry_name (name) || !g_hash_table_add (taken, g_ascii_strdown (name, -1)); n++)
    {
      g_free (name);
      name = g_strdup_printf ("captures/%u/%u-%s%s", capture, n, end,
                              g_str_has_suffix (end, ".") ? "_" : "");
    }

  return name;
}

/* What there is of @capture now; NULL if that is nothing to pack. */
static GPtrArray *
list_present_parts (const BallastReviewCapture *capture)
{
  g_autoptr (GPtrArray) parts = NULL;

  if (capture->presence != BALLAST_PRESENCE_SAME && !ballast_review_capture_imports (capture, NULL))
    return NULL;

  parts = ballast_import_list_parts (capture->file);
  for (guint i = 0; i < parts->len; i++)
    if (g_file_query_file_type (parts->pdata[i], G_FILE_QUERY_INFO_NONE, NULL) !=
        G_FILE_TYPE_REGULAR)
      return NULL;

  return g_steal_pointer (&parts);
}

/* Points @capture at its entries, as if they were unpacked in @folder. */
static gboolean
plan_capture (Packing *self, BallastReviewCapture *capture, guint index, GFile *folder)
{
  g_autoptr (GPtrArray) parts = list_present_parts (capture);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (parts == NULL)
    return FALSE;

  g_clear_pointer (&capture->parts, g_ptr_array_unref);
  capture->parts = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < parts->len; i++)
    {
      char *name = choose_entry_name (parts->pdata[i], index, taken);

      g_ptr_array_add (self->names, name);
      g_ptr_array_add (self->sources, g_object_ref (parts->pdata[i]));
      g_ptr_array_add (capture->parts, g_file_resolve_relative_path (folder, name));
    }

  g_set_object (&capture->file, capture->parts->pdata[0]);
  return TRUE;
}

static gboolean
pack_file (BallastZip *zip, const char *name, GFile *file, Tally *tally, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autoptr (GFileInfo) info =
      stream != NULL
          ? g_file_input_stream_query_info (stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, error)
          : NULL;
  guint64 size = info != NULL ? (guint64) g_file_info_get_size (info) : 0;

  return info != NULL && count_entry (tally, size, error) &&
         ballast_zip_add (zip, name, G_INPUT_STREAM (stream), size, error);
}

static gboolean
pack (GOutputStream *stream, gpointer data, GCancellable *cancellable, GError **error)
{
  Packing *self = data;
  g_autoptr (BallastZip) zip = ballast_zip_create (stream, cancellable, error);
  g_autoptr (GInputStream) json = g_memory_input_stream_new_from_bytes (self->json);
  Tally tally = { 1, g_bytes_get_size (self->json) };

  if (zip == NULL || !ballast_zip_add (zip, JSON_NAME, json, tally.size, error))
    return FALSE;

  for (guint i = 0; i < self->names->len; i++)
    if (!pack_file (zip, self->names->pdata[i], self->sources->pdata[i], &tally, error))
      return FALSE;

  return ballast_zip_finish (zip, error);
}

gboolean
ballast_review_bundle_save (BallastReview *review,
                            GFile *file,
                            GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (BallastReview) copy = ballast_review_copy (review);
  g_autoptr (GHashTable) packed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (JsonNode) root = NULL;
  g_autoptr (GBytes) json = NULL;
  Packing self = { .names = names, .sources = sources };

  for (guint i = 0; i < copy->captures->len; i++)
    {
      BallastReviewCapture *capture = review->captures->pdata[i];

      if (capture->text == NULL && plan_capture (&self, copy->captures->pdata[i], i, folder))
        g_hash_table_add (packed, copy->captures->pdata[i]);
      else if (capture->text == NULL)
        capture->presence = BALLAST_PRESENCE_MISSING;
    }

  root = ballast_review_to_json (copy, folder, packed);
  self.json = json = ballast_review_text_print (root, error);
  return json != NULL && ballast_save_stream (file, pack, &self, cancellable, error);
}
