/* libarchive asks for its input, so it cannot be a GConverter, which is handed its input. */

#include "importers/io/ballast-archive-filter.h"

#include <archive.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (BallastArchiveFilter,
                      ballast_archive_filter,
                      BALLAST,
                      ARCHIVE_FILTER,
                      GInputStream)

struct _BallastArchiveFilter
{
  GInputStream parent_instance;
  GInputStream *packed;
  guint64 *n_read;
  struct archive *archive; /* NULL until the first read */
  GCancellable *cancellable;
  GError *error;
  gboolean is_drained, is_empty;
  char chunk[32 << 10]; /* an instance may have 64 KiB */
};

G_DEFINE_FINAL_TYPE (BallastArchiveFilter, ballast_archive_filter, G_TYPE_INPUT_STREAM)

static la_ssize_t
on_read (struct archive *archive, void *data, const void **chunk)
{
  BallastArchiveFilter *self = data;
  gssize size = self->error != NULL
                    ? -1
                    : g_input_stream_read (self->packed, self->chunk, sizeof self->chunk,
                                           self->cancellable, &self->error);

  *chunk = self->chunk;
  *self->n_read += MAX (size, 0);
  self->is_drained = size == 0;
  return size;
}

static gboolean
start (BallastArchiveFilter *self)
{
  struct archive_entry *entry;
  int status;

  self->archive = archive_read_new ();
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_format_raw (self->archive);
  archive_read_support_format_empty (self->archive);

  /* What no filter knows would be passed through. */
  if (archive_read_open (self->archive, self, NULL, on_read, NULL) != ARCHIVE_OK ||
      archive_filter_count (self->archive) < 2)
    return FALSE;

  status = archive_read_next_header (self->archive, &entry);
  self->is_empty = status == ARCHIVE_EOF;
  return status == ARCHIVE_OK || self->is_empty;
}

static gssize
read_some (BallastArchiveFilter *self, void *buffer, gsize count)
{
  gssize size;

  if (self->error != NULL || (self->archive == NULL && !start (self)))
    return -1;

  size = self->is_empty ? 0 : archive_read_data (self->archive, buffer, count);

  /* The filter of bzip2 stops in silence where a later stream has no whole header. */
  return size == 0 && (guint64) archive_filter_bytes (self->archive, -1) < *self->n_read ? -1
                                                                                         : size;
}

static gssize
ballast_archive_filter_read (GInputStream *stream,
                             void *buffer,
                             gsize count,
                             GCancellable *cancellable,
                             GError **error)
{
  BallastArchiveFilter *self = BALLAST_ARCHIVE_FILTER (stream);
  gssize size;

  self->cancellable = cancellable;
  size = read_some (self, buffer, count);
  if (size >= 0)
    return size;

  if (self->error == NULL)
    g_set_error_literal (&self->error, G_IO_ERROR,
                         self->is_drained ? G_IO_ERROR_PARTIAL_INPUT : G_IO_ERROR_INVALID_DATA,
                         _ ("Invalid xz or bzip2 data"));
  g_propagate_error (error, g_error_copy (self->error));
  return -1;
}

static void
ballast_archive_filter_finalize (GObject *object)
{
  BallastArchiveFilter *self = BALLAST_ARCHIVE_FILTER (object);

  g_clear_pointer (&self->archive, archive_read_free);
  g_clear_object (&self->packed);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (ballast_archive_filter_parent_class)->finalize (object);
}

static void
ballast_archive_filter_class_init (BallastArchiveFilterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_archive_filter_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = ballast_archive_filter_read;
}

static void
ballast_archive_filter_init (BallastArchiveFilter *self)
{
}

GInputStream *
ballast_archive_filter_new (GInputStream *packed, guint64 *n_read)
{
  BallastArchiveFilter *self = g_object_new (ballast_archive_filter_get_type (), NULL);

  self->packed = g_object_ref (packed);
  self->n_read = n_read;
  return G_INPUT_STREAM (self);
}
