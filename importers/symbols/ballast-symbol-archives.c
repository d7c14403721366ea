#include "importers/symbols/ballast-symbol-archives.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "importers/io/ballast-zip.h"
#include "model/base/ballast-error.h"

#define MAX_MEMBERS 200000
#define MAX_UNPACKED_SIZE (G_GUINT64_CONSTANT (16) << 30)

typedef struct
{
  gsize archive_length; /* of the start of its path */
  guint index;
} Member;

struct _BallastSymbolArchives
{
  BallastBuilder *builder;
  GCancellable *cancellable;
  GHashTable *members; /* by path */
  GPtrArray *temporary_paths;
  guint64 unpacked_size;
};

gboolean
ballast_path_is_archive (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return ballast_zip_sniff (file);
}

gboolean
ballast_path_is_symbol_archive (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_str_has_suffix (lower, ".zip") && strstr (lower, "symbols") != NULL &&
         ballast_path_is_archive (path);
}

static void
remove_temporary (gpointer path)
{
  g_remove (path);
  g_free (path);
}

BallastSymbolArchives *
ballast_symbol_archives_new (BallastBuilder *builder, GCancellable *cancellable)
{
  BallastSymbolArchives *self = g_new0 (BallastSymbolArchives, 1);

  self->builder = builder;
  self->cancellable = cancellable;
  self->members = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->temporary_paths = g_ptr_array_new_with_free_func (remove_temporary);
  return self;
}

void
ballast_symbol_archives_free (BallastSymbolArchives *self)
{
  g_hash_table_unref (self->members);
  g_ptr_array_unref (self->temporary_paths);
  g_free (self);
}

static void
warn_of_error (BallastSymbolArchives *self, const char *path, const GError *error)
{
  if (error != NULL)
    ballast_builder_warn (self->builder, _ ("The symbols “%s” could not be read. %s"), path,
                          error->message);
}

void
ballast_symbol_archives_add (BallastSymbolArchives *self,
                             const char *archive,
                             BallastFileVisitor visit,
                             gpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_path (archive);
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastZip) zip = ballast_zip_open (file, self->cancellable, &error);
  const char *name;
  guint64 size;

  for (guint i = 0; zip != NULL && ballast_zip_next (zip, &name, &size, &error) && name != NULL;
       i++)
    {
      Member member = { strlen (archive), i };
      char *path;

      if (i == MAX_MEMBERS)
        {
          g_set_error_literal (&error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                               _ ("The archive holds too many files. Unpack the binaries."));
          break;
        }
      if (name[0] == '\0')
        continue;

      path = g_strconcat (archive, "/", name, NULL);
      g_hash_table_replace (self->members, path, g_memdup2 (&member, sizeof member));
      visit (path, data);
    }

  warn_of_error (self, archive, error);
}

/* The temporary file's name owes nothing to the archive. */
static gboolean
unpack (BallastSymbolArchives *self, const char *path, const Member *member, GError **error)
{
  g_autofree char *archive = g_strndup (path, member->archive_length);
  g_autoptr (GFile) file = g_file_new_for_path (archive);
  g_autoptr (BallastZip) zip = ballast_zip_open (file, self->cancellable, error);
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) temporary = NULL;
  const char *name;
  guint64 size = 0;

  for (guint i = 0; i <= member->index; i++)
    if (zip == NULL || !ballast_zip_next (zip, &name, &size, error) || name == NULL)
      return FALSE;

  if (size > MAX_UNPACKED_SIZE - self->unpacked_size)
    return ballast_fail (error, BALLAST_ERROR_LIMIT,
                         _ ("Ballast unpacks up to 16 GiB. Unpack the archive, and give the "
                            "folder as symbols."));

  temporary = g_file_new_tmp ("ballast-symbols-XXXXXX", &stream, error);
  if (temporary == NULL)
    return FALSE;

  self->unpacked_size += size;
  g_ptr_array_add (self->temporary_paths, g_file_get_path (temporary));
  return ballast_zip_extract (zip, g_io_stream_get_output_stream (G_IO_STREAM (stream)), error) &&
         g_io_stream_close (G_IO_STREAM (stream), NULL, error);
}

const char *
ballast_symbol_archives_unpack (BallastSymbolArchives *self, const char *path)
{
  const Member *member = g_hash_table_lookup (self->members, path);
  g_autoptr (GError) error = NULL;

  if (member != NULL && unpack (self, path, member, &error))
    return self->temporary_paths->pdata[self->temporary_paths->len - 1];

  warn_of_error (self, path, error);
  return NULL;
}
