/* Imports the captures that a review refers to. */

#include "app/workspace/ballast-review-captures.h"

#include "importers/open/ballast-import.h"

static BallastCapture *
import (const BallastReviewCapture *capture,
        BallastNames *found_names,
        GCancellable *cancellable,
        GError **error)
{
  const BallastImportOptions options = {
    .choices = capture->choices,
    .symbol_paths = (const char *const *) capture->symbols,
    .cancellable = cancellable,
    .found_names = found_names,
  };
  g_autoptr (GInputStream) stream = NULL;
  g_autofree char *place = NULL;

  if (capture->text != NULL)
    {
      stream = g_memory_input_stream_new_from_bytes (capture->text);
      return ballast_import_stream (stream, &options, error);
    }
  if (capture->presence != BALLAST_PRESENCE_MISSING)
    return ballast_import_file (capture->file, &options, error);

  place = g_file_get_parse_name (capture->file);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("The capture is missing. Put it at %s or beside the review."), place);
  return NULL;
}

BallastCapture *
ballast_review_capture_import (const BallastReviewCapture *capture,
                               BallastNames *found_names,
                               GCancellable *cancellable,
                               GError **error)
{
  BallastCapture *imported = import (capture, found_names, cancellable, error);

  if (imported == NULL)
    g_prefix_error (error, "%s: ", capture->label);
  return imported;
}

typedef struct
{
  GHashTable *members;
  const char *prefix;
} Keeper;

static gboolean
keep_member (const BallastMember *member, gpointer data)
{
  const Keeper *keeper = data;

  if (member->capture != NULL)
    g_hash_table_insert (keeper->members, g_strconcat (keeper->prefix, member->name, NULL),
                         g_object_ref (member->capture));
  return TRUE;
}

BallastCapture *
ballast_review_capture_dup_member (const BallastReviewCapture *capture,
                                   GHashTable *members,
                                   GCancellable *cancellable)
{
  const char *member = g_hash_table_lookup (capture->choices, BALLAST_MEMBER_OPTION);
  g_autoptr (GHashTable) others = g_hash_table_new (g_str_hash, g_str_equal);
  const BallastImportOptions options = { .choices = others,
                                         .symbol_paths = (const char *const *) capture->symbols,
                                         .cancellable = cancellable };
  g_autofree char *prefix = NULL;
  g_autofree char *key = NULL;

  if (member == NULL || capture->file == NULL || capture->presence != BALLAST_PRESENCE_SAME)
    return NULL;

  prefix =
      ballast_import_dup_container_key (capture->file, capture->choices, capture->symbols, others);
  key = g_strconcat (prefix, member, NULL);
  if (!g_hash_table_contains (members, key))
    ballast_import_each (capture->file, NULL, &options, keep_member, &(Keeper){ members, prefix });

  return g_hash_table_contains (members, key) ? g_object_ref (g_hash_table_lookup (members, key))
                                              : NULL;
}
