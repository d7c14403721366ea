#include "importers/symbols/ballast-symbol-files.h"

#include <glib/gi18n.h>

#include "importers/symbols/ballast-elf.h"
#include "importers/symbols/ballast-symbol-archives.h"
#include "model/capture/ballast-symbol-names.h"

#define MAX_ENTRIES 200000

gboolean
ballast_symbol_folder_walk (const char *folder,
                            BallastFileVisitor visit,
                            gpointer data,
                            GCancellable *cancellable)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  guint n_entries = 0;

  g_ptr_array_add (folders, g_strdup (folder));
  for (guint i = 0; i < folders->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (GDir) entries = g_dir_open (folders->pdata[i], 0, NULL);
      const char *name;

      while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
        {
          g_autofree char *path = g_build_filename (folders->pdata[i], name, NULL);

          if (++n_entries > MAX_ENTRIES)
            return FALSE;
          if (name[0] == '.')
            continue;

          if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
            {
              if (!visit (path, data))
                return TRUE;
            }
          else if (!g_file_test (path, G_FILE_TEST_IS_SYMLINK))
            g_ptr_array_add (folders, g_steal_pointer (&path));
        }
    }

  return TRUE;
}

gboolean
ballast_path_is_binary (const char *path)
{
  g_autoptr (BallastElf) elf = ballast_elf_open (path);

  return elf != NULL || ballast_path_is_symbol_archive (path);
}

void
ballast_symbol_paths_check (const char *const *paths, BallastBuilder *builder)
{
  g_autoptr (BallastNames) names = ballast_names_new ();

  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    if (!g_file_test (paths[i], G_FILE_TEST_EXISTS))
      ballast_builder_warn (builder, _ ("The symbols “%s” do not exist. Check the path."),
                            paths[i]);
    else if (!g_file_test (paths[i], G_FILE_TEST_IS_DIR) && !ballast_path_is_binary (paths[i]) &&
             !ballast_path_is_archive (paths[i]) && !ballast_names_read_file (names, paths[i]))
      ballast_builder_warn (
          builder,
          _ ("The symbols “%s” were not used: expected an ELF executable, library or debug file, "
             "or a folder or zip archive of them. Unpack any other archive."),
          paths[i]);
}
