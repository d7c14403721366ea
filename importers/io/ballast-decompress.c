/* One stream for every compression. It is no GConverter, which is handed its input: libarchive
 * asks for it.
 */

#include "importers/io/ballast-decompress.h"

#include <archive.h>
#include <glib/gi18n.h>
#include <zstd.h>

G_DECLARE_FINAL_TYPE (BallastDecompressor,
                      ballast_decompressor,
                      BALLAST,
                      DECOMPRESSOR,
                      GInputStream)

struct _BallastDecompressor
{
  GInputStream parent_instance;
  GInputStream *packed;
  guint64 *n_read;
  GCancellable *cancellable;
  GError *error;

  GConverter *gzip; /* one of these three */
  ZSTD_DStream *zstd;
  struct archive *archive; /* NULL until the first read */

  gboolean is_drained, is_between_members, is_empty;
  ZSTD_inBuffer in;     /* what is left of the chunk */
  char chunk[32 << 10]; /* an instance may have 64 KiB */
};

G_DEFINE_FINAL_TYPE (BallastDecompressor, ballast_decompressor, G_TYPE_INPUT_STREAM)

static gssize
read_chunk (BallastDecompressor *self)
{
  gssize size = self->error != NULL
                    ? -1
                    : g_input_stream_read (self->packed, self->chunk, sizeof self->chunk,
                                           self->cancellable, &self->error);

  self->in = (ZSTD_inBuffer){ self->chunk, MAX (size, 0) };
  self->is_drained = size == 0;
  return size;
}

/* Both take what they can of the chunk, and give whether a member has ended. */
static gboolean
step_gzip (BallastDecompressor *self, ZSTD_outBuffer *out)
{
  gsize n_taken = 0;
  GConverterResult result = g_converter_convert (
      self->gzip, self->chunk + self->in.pos, self->in.size - self->in.pos, out->dst, out->size,
      G_CONVERTER_NO_FLAGS, &n_taken, &out->pos, &self->error);

  self->in.pos += n_taken;
  if (g_error_matches (self->error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    g_clear_error (&self->error);
  if (result == G_CONVERTER_FINISHED)
    g_converter_reset (self->gzip);

  return result == G_CONVERTER_FINISHED;
}

static gboolean
step_zstd (BallastDecompressor *self, ZSTD_outBuffer *out)
{
  size_t status = ZSTD_decompressStream (self->zstd, out, &self->in);

  if (ZSTD_isError (status))
    g_set_error (&self->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Invalid zstd data: %s"),
                 ZSTD_getErrorName (status));

  return status == 0;
}

static void
read_members (BallastDecompressor *self, ZSTD_outBuffer *out)
{
  while (self->error == NULL)
    {
      gsize start = self->in.pos;

      if (start < self->in.size || !self->is_between_members)
        self->is_between_members =
            self->gzip != NULL ? step_gzip (self, out) : step_zstd (self, out);

      *self->n_read += self->in.pos - start;
      if (out->pos > 0 || (self->in.pos == self->in.size && read_chunk (self) == 0))
        break;
    }

  if (self->error == NULL && out->pos == 0 && !self->is_between_members)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, _ ("Need more input"));
}

static la_ssize_t
on_read (struct archive *archive, void *data, const void **chunk)
{
  BallastDecompressor *self = data;
  gssize size = read_chunk (self);

  *chunk = self->chunk;
  *self->n_read += self->in.size;
  return size;
}

static gboolean
open_archive (BallastDecompressor *self)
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

static void
read_archive (BallastDecompressor *self, ZSTD_outBuffer *out)
{
  gssize size = -1;

  if (self->error == NULL && (self->archive != NULL || open_archive (self)))
    size = self->is_empty ? 0 : archive_read_data (self->archive, out->dst, out->size);

  /* The filter of bzip2 stops in silence where a later stream has no whole header. */
  if (size > 0 ||
      (size == 0 && (guint64) archive_filter_bytes (self->archive, -1) >= *self->n_read))
    out->pos = size;
  else if (self->error == NULL)
    g_set_error_literal (&self->error, G_IO_ERROR,
                         self->is_drained ? G_IO_ERROR_PARTIAL_INPUT : G_IO_ERROR_INVALID_DATA,
                         _ ("Invalid xz or bzip2 data"));
}

/* What was decompressed before an error is given first. */
static gssize
ballast_decompressor_read (GInputStream *stream,
                           void *buffer,
                           gsize count,
                           GCancellable *cancellable,
                           GError **error)
{
  BallastDecompressor *self = BALLAST_DECOMPRESSOR (stream);
  ZSTD_outBuffer out = { buffer, count };

  self->cancellable = cancellable;
  if (self->gzip != NULL || self->zstd != NULL)
    read_members (self, &out);
  else
    read_archive (self, &out);

  if (out.pos > 0 || self->error == NULL)
    return (gssize) out.pos;

  g_propagate_error (error, g_error_copy (self->error));
  return -1;
}

static void
ballast_decompressor_finalize (GObject *object)
{
  BallastDecompressor *self = BALLAST_DECOMPRESSOR (object);

  g_clear_object (&self->gzip);
  ZSTD_freeDStream (self->zstd);
  g_clear_pointer (&self->archive, archive_read_free);
  g_clear_object (&self->packed);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (ballast_decompressor_parent_class)->finalize (object);
}

static void
ballast_decompressor_class_init (BallastDecompressorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_decompressor_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = ballast_decompressor_read;
}

static void
ballast_decompressor_init (BallastDecompressor *self)
{
}

GInputStream *
ballast_decompress (GInputStream *packed, BallastSpan head, guint64 *n_read)
{
  gboolean is_gzip = ballast_span_starts_with (head, "\x1f\x8b");
  gboolean is_zstd = ballast_span_starts_with (head, "\x28\xb5\x2f\xfd");
  gboolean is_xz = ballast_span_starts_with (head, "\xfd\x37\x7a\x58");
  /* Its magic could begin a name, but for the digit after it. */
  gboolean is_bzip2 =
      ballast_span_eat (&head, "BZh") && head.len > 0 && g_ascii_isdigit (head.data[0]);
  BallastDecompressor *self;

  if (!is_gzip && !is_zstd && !is_xz && !is_bzip2)
    return NULL;

  self = g_object_new (ballast_decompressor_get_type (), NULL);
  self->packed = g_object_ref (packed);
  self->n_read = n_read;
  self->in.src = self->chunk;
  if (is_gzip)
    self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  if (is_zstd)
    self->zstd = ZSTD_createDStream ();

  return G_INPUT_STREAM (self);
}
