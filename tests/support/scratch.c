#include "tests/support/scratch.h"

static void
delete_and_free (gpointer file)
{
  g_assert_true (g_file_delete (file, NULL, NULL));
  g_object_unref (file);
}

/* Queued functions run in reverse, so a folder's files go before it does. */
static GFile *
delete_after_test (GFile *file)
{
  g_test_queue_destroy (delete_and_free, file);
  return file;
}

GFile *
make_scratch_folder (const char *suffix)
{
  g_autofree char *pattern = g_strconcat ("ballast-XXXXXX", suffix, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_dir_make_tmp (pattern, &error);

  g_assert_no_error (error);
  return delete_after_test (g_file_new_for_path (path));
}

GFile *
make_scratch_subfolder (GFile *folder, const char *name)
{
  GFile *inner = g_file_get_child (folder, name);

  g_assert_true (g_file_make_directory (inner, NULL, NULL));
  return delete_after_test (inner);
}

GFile *
write_scratch_file (GFile *folder, const char *name, const char *data, gssize size)
{
  GFile *file = g_file_get_child (folder, name);
  gboolean is_new = !g_file_query_exists (file, NULL);
  g_autoptr (GError) error = NULL;

  g_file_set_contents (g_file_peek_path (file), data, size, &error);
  g_assert_no_error (error);
  if (is_new)
    return delete_after_test (file);

  g_test_queue_unref (file);
  return file;
}
