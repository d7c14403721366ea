#include "tests/app/workspace/reviews.h"

#include <glib/gstdio.h>

#include "importers/io/ballast-folder.h"

typedef struct
{
  GTestDataFunc test;
  gboolean with_captures;
} Case;

static GFile *
new_file (const char *path)
{
  return g_file_new_build_filename (g_get_user_cache_dir (), "..", path, NULL);
}

GFile *
at (const char *path)
{
  GFile *file = new_file (path);

  g_test_queue_unref (file);
  return file;
}

/* @top and all below it, each folder before what it holds. */
static GPtrArray *
list_tree (GFile *top)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_object_ref (top));
  for (guint i = 0; i < files->len; i++)
    {
      const char *path = g_file_peek_path (files->pdata[i]), *name;
      g_autoptr (GDir) folder =
          g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);

      while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
        g_ptr_array_add (files, g_file_get_child (files->pdata[i], name));
    }

  return files;
}

void
erase (const char *path)
{
  g_autoptr (GPtrArray) files = list_tree (at (path));

  for (guint i = files->len; i-- > 0;)
    g_assert_true (g_file_delete (files->pdata[i], NULL, NULL));
}

guint
count_files (const char *path)
{
  g_autoptr (GPtrArray) files = list_tree (at (path));
  guint n = 0;

  for (guint i = 1; i < files->len; i++)
    n += !ballast_file_is_folder (files->pdata[i]);

  return n;
}

static GFile *
make_room_for (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);

  g_file_make_directory_with_parents (folder, NULL, NULL);
  return file;
}

GFile *
put (const char *path, const char *text)
{
  GFile *file = make_room_for (at (path));

  g_assert_true (g_file_set_contents (g_file_peek_path (file), text, -1, NULL));
  return file;
}

void
move (const char *from, const char *to)
{
  g_assert_true (
      g_file_move (at (from), make_room_for (at (to)), G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
}

char *
slurp (const char *path)
{
  char *text = NULL;

  g_assert_true (g_file_load_contents (at (path), NULL, &text, NULL, NULL, NULL));
  return text;
}

void
copy_reviews (const char *to)
{
  g_autoptr (GFile) top = g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "reviews", NULL));
  g_autoptr (GPtrArray) files = list_tree (top);

  for (guint i = 1; i < files->len; i++)
    {
      g_autofree char *name = g_file_get_relative_path (top, files->pdata[i]);
      g_autofree char *path = g_build_filename (to, name, NULL);

      if (!ballast_file_is_folder (files->pdata[i]))
        g_assert_true (g_file_copy (files->pdata[i], make_room_for (at (path)),
                                    G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, NULL));
    }
}

static void
run_case (gconstpointer data)
{
  const Case *self = data;

  g_assert_cmpint (g_mkdir_with_parents (g_file_peek_path (at (".")), 0755), ==, 0);
  self->test (GINT_TO_POINTER (self->with_captures));
  erase (".");
}

void
init_review_tests (int *argc, char ***argv)
{
  g_autofree char *top = g_dir_make_tmp ("ballast-XXXXXX", NULL);
  g_autofree char *cache = g_build_filename (top, "work", "cache", NULL);

  /* One test goes on as another user. */
  g_chmod (top, 0755);
  g_setenv ("XDG_CACHE_HOME", cache, TRUE);
  g_test_init (argc, argv, NULL);
}

void
add_review_test (const char *path, GTestDataFunc test, gboolean with_captures)
{
  g_test_add_data_func_full (path, g_memdup2 (&(Case){ test, with_captures }, sizeof (Case)),
                             run_case, g_free);
}

int
run_review_tests (void)
{
  g_autoptr (GFile) top = new_file ("..");
  int status = g_test_run ();

  /* It is empty, unless something was written outside a test's folder. */
  return g_file_delete (top, NULL, NULL) ? status : 1;
}

BallastReview *
make_review_of (const char *const *paths)
{
  BallastReview *review = ballast_review_new ();

  for (const char *path = *paths; path != NULL; path = *++paths)
    {
      g_autoptr (GPtrArray) given = g_ptr_array_new ();
      g_autoptr (GPtrArray) gathered = NULL;
      BallastFinding *finding =
          ballast_review_add_finding (review, path, ballast_view_state_new ());

      finding->note = g_strdup ("A note");
      g_array_append_val (finding->captures, review->captures->len);
      g_ptr_array_add (given, at (path));
      gathered = ballast_import_gather (given);
      ballast_review_add_capture (review, path)->file = g_object_ref (gathered->pdata[0]);
    }

  return review;
}

void
save (BallastReview *review, const char *path, BallastSaveFlags flags)
{
  g_autoptr (GError) error = NULL;
  gboolean is_saved =
      ballast_review_file_save (review, make_room_for (at (path)), flags, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (is_saved);
}

BallastReview *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  BallastReview *review = ballast_review_file_load (at (path), NULL, &error);

  g_assert_no_error (error);
  g_assert_true (ballast_review_file_is_review (at (path)));
  return review;
}

void
assert_load_fails (const char *path, const char *part_of_message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (ballast_review_file_load (at (path), NULL, &error));
  if (strstr (error->message, part_of_message) == NULL)
    g_assert_cmpstr (error->message, ==, part_of_message);
}

void
assert_capture (BallastReview *review, guint index, BallastPresence presence, gint64 total)
{
  const BallastReviewCapture *capture = review->captures->pdata[index];
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastCapture) imported =
      ballast_review_capture_import (capture, NULL, NULL, NULL, &error);

  g_assert_cmpint (capture->presence, ==, presence);
  if (presence == BALLAST_PRESENCE_MISSING)
    {
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
      g_assert_true (g_str_has_prefix (error->message, capture->label));
      return;
    }

  g_assert_no_error (error);
  g_assert_cmpint (
      ballast_capture_get_metric (imported, ballast_capture_get_default_metric (imported))->total,
      ==, total);
}
