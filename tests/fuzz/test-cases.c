/* Replays the inputs in cases/TARGET, each of which once brought a fault to light. */

#include <glib/gstdio.h>

#include "importers/io/ballast-folder.h"
#include "importers/io/ballast-span.h"
#include "tests/fuzz/fuzz-targets.h"

static void
test_target (gconstpointer target)
{
  g_autoptr (GFile) folder =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "fuzz", "cases", target, NULL));
  g_autoptr (GPtrArray) cases = ballast_folder_list (folder, NULL, NULL, NULL);

  fuzz_target_run (target, ballast_span (""), g_get_user_cache_dir ());
  for (guint i = 0; cases != NULL && i < cases->len; i++)
    {
      g_autoptr (GBytes) bytes = g_file_load_bytes (cases->pdata[i], NULL, NULL, NULL);
      BallastSpan span;

      g_test_message ("%s", g_file_peek_path (cases->pdata[i]));
      span.data = g_bytes_get_data (bytes, &span.len);
      fuzz_target_run (target, span, g_get_user_cache_dir ());
    }
}

int
main (int argc, char *argv[])
{
  g_autofree char *scratch = g_dir_make_tmp ("ballast-XXXXXX", NULL);
  g_auto (GStrv) targets = fuzz_list_targets ();
  int status;

  g_assert_true (scratch != NULL && g_setenv ("XDG_CACHE_HOME", scratch, TRUE));
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpstr (g_get_user_cache_dir (), ==, scratch);

  for (GStrv target = targets; *target != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/fuzz/", *target, NULL);

      g_test_add_data_func (path, *target, test_target);
    }

  status = g_test_run ();
  g_rmdir (scratch);
  return status;
}
