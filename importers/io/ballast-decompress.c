#include "importers/io/ballast-decompress.h"

#include <glib/gi18n.h>
#include <zstd.h>

G_DECLARE_FINAL_TYPE (BallastDecompressor, ballast_decompressor, BALLAST, DECOMPRESSOR, GObject)

struct _BallastDecompressor
{
  GObject parent_instance;
  GConverter *gzip; /* one of these two */
  ZSTD_DStream *zstd;
  gboolean between_members;
  guint64 *n_read;
};

static GConverterResult
convert_zstd (BallastDecompressor *self, ZSTD_inBuffer *in, ZSTD_outBuffer *out, GError **error)
{
  size_t status = ZSTD_decompressStream (self->zstd, out, in);

  if (ZSTD_isError (status))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Invalid zstd data: %s"),
                   ZSTD_getErrorName (status));
      return G_CONVERTER_ERROR;
    }

  return status == 0 ? G_CONVERTER_FINISHED : G_CONVERTER_CONVERTED;
}

static GConverterResult
convert (GConverter *converter,
         const void *in_data,
         gsize in_size,
         void *out_data,
         gsize out_size,
         GConverterFlags flags,
         gsize *n_read,
         gsize *n_written,
         GError **error)
{
  BallastDecompressor *self = BALLAST_DECOMPRESSOR (converter);
  ZSTD_inBuffer in = { in_data, in_size, 0 };
  ZSTD_outBuffer out = { out_data, out_size, 0 };
  GConverterResult result = G_CONVERTER_CONVERTED;

  *n_read = *n_written = 0;
  if (self->between_members && in_size == 0)
    {
      if (flags & G_CONVERTER_INPUT_AT_END)
        return G_CONVERTER_FINISHED;
    }
  else if (self->gzip != NULL)
    result = g_converter_convert (self->gzip, in_data, in_size, out_data, out_size,
                                  G_CONVERTER_NO_FLAGS, &in.pos, &out.pos, error);
  else
    result = convert_zstd (self, &in, &out, error);

  if (result == G_CONVERTER_ERROR)
    return result;
  if (in.pos == 0 && out.pos == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, _ ("Need more input"));
      return G_CONVERTER_ERROR;
    }

  self->between_members = result == G_CONVERTER_FINISHED;
  if (self->between_members && self->gzip != NULL)
    g_converter_reset (self->gzip);

  *self->n_read += in.pos;
  *n_read = in.pos;
  *n_written = out.pos;
  return G_CONVERTER_CONVERTED;
}

static void
reset (GConverter *converter)
{
  BallastDecompressor *self = BALLAST_DECOMPRESSOR (converter);

  self->between_members = FALSE;
  if (self->gzip != NULL)
    g_converter_reset (self->gzip);
  else
    ZSTD_initDStream (self->zstd);
}

static void
converter_init (GConverterIface *iface)
{
  iface->convert = convert;
  iface->reset = reset;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (BallastDecompressor,
                               ballast_decompressor,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_CONVERTER, converter_init))

static void
ballast_decompressor_finalize (GObject *object)
{
  BallastDecompressor *self = BALLAST_DECOMPRESSOR (object);

  g_clear_object (&self->gzip);
  ZSTD_freeDStream (self->zstd);

  G_OBJECT_CLASS (ballast_decompressor_parent_class)->finalize (object);
}

static void
ballast_decompressor_class_init (BallastDecompressorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_decompressor_finalize;
}

static void
ballast_decompressor_init (BallastDecompressor *self)
{
}

GInputStream *
ballast_decompress_gzip (GInputStream *packed, guint64 *n_read)
{
  g_autoptr (BallastDecompressor) self = g_object_new (ballast_decompressor_get_type (), NULL);

  self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  self->n_read = n_read;
  return g_converter_input_stream_new (packed, G_CONVERTER (self));
}

GInputStream *
ballast_decompress_zstd (GInputStream *packed, guint64 *n_read)
{
  g_autoptr (BallastDecompressor) self = g_object_new (ballast_decompressor_get_type (), NULL);

  self->zstd = ZSTD_createDStream ();
  self->n_read = n_read;
  return g_converter_input_stream_new (packed, G_CONVERTER (self));
}
