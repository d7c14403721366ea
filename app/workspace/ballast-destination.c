/* What an export or a report must not be written over. */

#include "app/workspace/ballast-destination.h"

#include "app/workspace/ballast-review-file.h"
#include "importers/io/ballast-folder.h"
#include "importers/open/ballast-import.h"
#include "model/base/ballast-save.h"
#include "model/base/ballast-signature.h"

static gboolean
would_replace_part (GFile *output, GFile *capture)
{
  g_autoptr (GPtrArray) parts = ballast_import_list_parts (capture);

  for (guint i = 0; i < parts->len; i++)
    if (ballast_save_would_replace (output, parts->pdata[i]))
      return TRUE;

  return FALSE;
}

/* A folder also stands for the captures in it. */
static gboolean
would_replace (GFile *output, GFile *input)
{
  g_autoptr (GPtrArray) inside =
      ballast_file_is_folder (input) ? ballast_import_list_folder (input, NULL, NULL) : NULL;

  for (guint i = 0; inside != NULL && i < inside->len; i++)
    if (would_replace_part (output, inside->pdata[i]))
      return TRUE;

  return would_replace_part (output, input);
}

/* Pictures in text; the others are binary. */
static gboolean
is_drawing (BallastSpan head)
{
  head = ballast_span_trim_start (head);
  return ballast_span_starts_with (head, "%PDF") || ballast_span_starts_with (head, "%!PS") ||
         (ballast_span_starts_with (head, "<") && ballast_span_contains (head, "<svg"));
}

/* NULL for a file that may go: a capture in @format, or text of no known kind. */
static const char *
judge_contents (GFile *file, const char *format)
{
  const BallastImportOptions options = { 0 };
  g_autoptr (BallastInput) input = ballast_input_open (file, &options, NULL);
  const BallastImporter *importer = input != NULL ? ballast_detect_format (input, NULL) : NULL;
  BallastSpan head =
      input != NULL ? ballast_input_peek (input, BALLAST_HEAD_SIZE) : ballast_span ("");

  if (importer != NULL && g_strcmp0 (importer->id, format) == 0)
    return NULL;
  if (importer != NULL)
    return _ ("That would overwrite a capture. Choose another file.");
  if (head.len == 0 || is_drawing (head) || memchr (head.data, '\0', head.len) != NULL)
    return _ ("That would overwrite a picture or other data that Ballast did not make. Choose "
              "another file, or delete that one first.");

  return NULL;
}

static const char *
find_objection (GFile *output, const char *format, GPtrArray *inputs)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (output, "standard::type,standard::size", 0, NULL, NULL);
  gboolean has_contents = info != NULL && g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR &&
                          g_file_info_get_size (info) > 0;

  for (guint i = 0; i < inputs->len; i++)
    if (would_replace (output, inputs->pdata[i]))
      return _ ("That would overwrite a file that is being read. Choose another file.");

  if (!has_contents || ballast_file_is_signed (output))
    return NULL;

  return ballast_review_file_is_review (output)
             ? _ ("That would overwrite a review. Choose another file.")
             : judge_contents (output, format);
}

gboolean
ballast_destination_check (GFile *output, const char *format, GPtrArray *inputs, GError **error)
{
  const char *objection = find_objection (output, format, inputs);

  return objection == NULL || ballast_fail (error, BALLAST_ERROR_OPTION, "%s", objection);
}
