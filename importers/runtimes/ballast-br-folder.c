#include "importers/runtimes/ballast-br-folder.h"

#include "importers/io/ballast-folder.h"
#include "importers/runtimes/ballast-br-reader.h"

/* The capture of each file, or NULL where it is no log; @builder, if any, is then warned.
 * Files that name no capture go with the others, provided that those agree.
 */
static GPtrArray *
find_captures (GPtrArray *files, const BallastImportOptions *options, BallastBuilder *builder)
{
  GPtrArray *captures = g_ptr_array_new_with_free_func (g_free);
  BallastImportOptions without_progress = { .cancellable = options->cancellable };
  const char *named = NULL;
  gboolean names_agree = TRUE;

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *name = g_file_get_basename (files->pdata[i]);
      g_autoptr (BallastInput) input =
          ballast_input_open (files->pdata[i], &without_progress, &error);
      char *capture = input != NULL ? ballast_br_dup_capture (input, &error) : NULL;

      g_ptr_array_add (captures, capture);
      if (capture == NULL && builder != NULL)
        ballast_builder_warn (
            builder,
            _ ("%s was left out; if it is a part of this capture, the sums are too low. %s"), name,
            error->message);
      if (capture != NULL && capture[0] != '\0')
        {
          names_agree &= named == NULL || g_str_equal (named, capture);
          named = capture;
        }
    }

  for (guint i = 0; i < captures->len && named != NULL && names_agree; i++)
    if (g_strcmp0 (captures->pdata[i], "") == 0)
      {
        g_free (captures->pdata[i]);
        captures->pdata[i] = g_strdup (named);
      }

  return captures;
}

GPtrArray *
ballast_br_list_captures (GPtrArray *files, const BallastImportOptions *options)
{
  g_autoptr (GPtrArray) captures = find_captures (files, options, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *firsts = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < files->len; i++)
    if (captures->pdata[i] != NULL && g_hash_table_add (seen, captures->pdata[i]))
      g_ptr_array_add (firsts, g_object_ref (files->pdata[i]));

  /* Opening it will say what is wrong. */
  if (firsts->len == 0)
    g_ptr_array_add (firsts, g_object_ref (files->pdata[0]));

  return firsts;
}

GPtrArray *
ballast_br_list_parts (GFile *file, const BallastImportOptions *options, BallastBuilder *builder)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) files =
      ballast_folder_list (folder, BALLAST_BR_SUFFIX, options->cancellable, &error);
  g_autoptr (GPtrArray) captures = NULL;
  GPtrArray *parts = g_ptr_array_new_with_free_func (g_object_unref);
  guint own;

  if (files == NULL)
    ballast_builder_warn (builder,
                          _ ("The other files of the capture could not be looked for, so the sums "
                             "may be too low. %s"),
                          error->message);
  if (files == NULL)
    return parts;

  /* A hidden file is not listed. */
  if (!g_ptr_array_find_with_equal_func (files, file, (GEqualFunc) g_file_equal, &own))
    {
      own = files->len;
      g_ptr_array_add (files, g_object_ref (file));
    }
  if (files->len == 1)
    return parts;

  captures = find_captures (files, options, builder);
  for (guint i = 0; i < files->len; i++)
    if (captures->pdata[i] != NULL && g_strcmp0 (captures->pdata[i], captures->pdata[own]) == 0)
      g_ptr_array_add (parts, g_object_ref (files->pdata[i]));

  return parts;
}
