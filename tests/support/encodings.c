#include "tests/support/encodings.h"

#include <archive.h>
#include <archive_entry.h>
#include <zstd.h>

#include "importers/io/ballast-span.h"

GBytes *
encode_crlf (GBytes *text)
{
  gsize size;
  const char *data = g_bytes_get_data (text, &size);
  GString *result = g_string_new (NULL);

  for (gsize i = 0; i < size; i++)
    {
      if (data[i] == '\n' && (i == 0 || data[i - 1] != '\r'))
        g_string_append_c (result, '\r');
      g_string_append_c (result, data[i]);
    }

  return g_string_free_to_bytes (result);
}

GBytes *
encode_utf8_bom (GBytes *text)
{
  GString *result = g_string_new ("\xef\xbb\xbf");

  g_string_append_len (result, g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text));
  return g_string_free_to_bytes (result);
}

static GBytes *
indent (GBytes *text, const char *margin, gboolean indents_empty_lines)
{
  gsize size;
  const char *data = g_bytes_get_data (text, &size);
  GString *result = g_string_new (NULL);

  for (gsize i = 0; i < size; i++)
    {
      if ((i == 0 || data[i - 1] == '\n') && (data[i] != '\n' || indents_empty_lines))
        g_string_append (result, margin);
      g_string_append_c (result, data[i]);
    }

  return g_string_free_to_bytes (result);
}

GBytes *
encode_indented (GBytes *text)
{
  return indent (text, "    ", FALSE);
}

GBytes *
encode_tabbed (GBytes *text)
{
  return indent (text, "\t", TRUE);
}

static void
append_numbered (GString *result, const char *pattern, guint number)
{
  for (const char *c = pattern; *c != '\0'; c++)
    if (*c == '%')
      g_string_append_printf (result, "%u", 7u << number % 12);
    else
      g_string_append_c (result, *c);
}

GBytes *
encode_with_prefix (GBytes *text, const char *prefix, const char *noise)
{
  BallastSpan rest = { g_bytes_get_data (text, NULL), g_bytes_get_size (text) }, line;
  GString *result = g_string_new (NULL);

  for (guint i = 0; ballast_span_next (&rest, '\n', &line); i++)
    {
      if (noise != NULL && i % 4 == 0)
        append_numbered (result, noise, i);
      append_numbered (result, prefix, i);

      /* As an editor trims it. */
      while (line.len == 0 && i % 2 == 0 && result->str[result->len - 1] == ' ')
        g_string_truncate (result, result->len - 1);
      g_string_append_c (g_string_append_len (result, line.data, (gssize) line.len), '\n');
    }

  return g_string_free_to_bytes (result);
}

static GBytes *
surround (GBytes *text, const char *above, const char *below)
{
  GString *result = g_string_new (above);

  g_string_append_len (result, g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text));
  if (result->str[result->len - 1] != '\n')
    g_string_append_c (result, '\n');

  return g_string_free_to_bytes (g_string_append (result, below));
}

GBytes *
encode_in_terminal (GBytes *text)
{
  return surround (text, "~/game$ cat report.txt\n", "~/game$ ");
}

GBytes *
encode_in_log (GBytes *text)
{
  return surround (text, "2026-03-04 09:30:12.345 I/runner: collecting\n[09:30:13] step 3 of 7\n",
                   "2026-03-04 09:30:14.001 I/runner: done\n[09:30:15] ended with status 1\n");
}

GBytes *
encode_in_fence (GBytes *text)
{
  return surround (text, "This is from build 4711\n\n```text\n", "```\n\nIt began in week 12\n");
}

static GBytes *
encode_with_mark (GBytes *text, const char *charset)
{
  g_autoptr (GBytes) marked = encode_utf8_bom (text);
  gsize size;
  char *data = g_convert (g_bytes_get_data (marked, NULL), (gssize) g_bytes_get_size (marked),
                          charset, "UTF-8", NULL, &size, NULL);

  return data != NULL ? g_bytes_new_take (data, size) : NULL;
}

GBytes *
encode_utf16le (GBytes *text)
{
  return encode_with_mark (text, "UTF-16LE");
}

GBytes *
encode_utf16be (GBytes *text)
{
  return encode_with_mark (text, "UTF-16BE");
}

GBytes *
encode_gzip (GBytes *text)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  gsize size, n_read, n_written;
  const char *data = g_bytes_get_data (text, &size);
  gsize room = size + size / 8 + 128;
  char *result = g_malloc (room);
  GConverterResult status =
      g_converter_convert (G_CONVERTER (gzip), size > 0 ? data : "", size, result, room,
                           G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL);

  g_assert_cmpint (status, ==, G_CONVERTER_FINISHED);
  return g_bytes_new_take (result, n_written);
}

GBytes *
encode_zstd (GBytes *text)
{
  ZSTD_CCtx *context = ZSTD_createCCtx ();
  gsize size = ZSTD_compressBound (g_bytes_get_size (text));
  char *result = g_malloc (size);

  /* As the zstd command does. */
  ZSTD_CCtx_setParameter (context, ZSTD_c_checksumFlag, 1);
  size = ZSTD_compress2 (context, result, size, g_bytes_get_data (text, NULL),
                         g_bytes_get_size (text));
  ZSTD_freeCCtx (context);

  g_assert_false (ZSTD_isError (size));
  return g_bytes_new_take (result, size);
}

static GBytes *
encode_with_filter (GBytes *text, int filter)
{
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();
  gsize size = g_bytes_get_size (text), room = size + size / 8 + 1024, n_written;
  char *result = g_malloc (room);

  archive_entry_set_filetype (entry, AE_IFREG);
  archive_write_add_filter (archive, filter);
  archive_write_set_format_raw (archive);
  archive_write_set_options (archive, "compression-level=1");
  g_assert_cmpint (archive_write_open_memory (archive, result, room, &n_written), ==, ARCHIVE_OK);
  archive_write_header (archive, entry);
  g_assert_cmpint (archive_write_data (archive, g_bytes_get_data (text, NULL), size), ==, size);
  g_assert_cmpint (archive_write_free (archive), ==, ARCHIVE_OK);
  archive_entry_free (entry);
  return g_bytes_new_take (result, n_written);
}

GBytes *
encode_xz (GBytes *text)
{
  return encode_with_filter (text, ARCHIVE_FILTER_XZ);
}

GBytes *
encode_bzip2 (GBytes *text)
{
  return encode_with_filter (text, ARCHIVE_FILTER_BZIP2);
}

static GBytes *
encode_in_pieces (GBytes *text, Encoder encode)
{
  gsize size = g_bytes_get_size (text);
  const gsize cuts[] = { 0, 0, MIN (1, size), (size + 1) / 2, (size + 1) / 2, size, size };
  GByteArray *result = g_byte_array_new ();

  for (guint i = 1; i < G_N_ELEMENTS (cuts); i++)
    {
      g_autoptr (GBytes) piece = g_bytes_new_from_bytes (text, cuts[i - 1], cuts[i] - cuts[i - 1]);
      g_autoptr (GBytes) encoded = encode (piece);

      g_byte_array_append (result, g_bytes_get_data (encoded, NULL), g_bytes_get_size (encoded));
    }

  return g_byte_array_free_to_bytes (result);
}

GBytes *
encode_gzip_members (GBytes *text)
{
  return encode_in_pieces (text, encode_gzip);
}

GBytes *
encode_zstd_frames (GBytes *text)
{
  return encode_in_pieces (text, encode_zstd);
}

GBytes *
encode_xz_streams (GBytes *text)
{
  return encode_in_pieces (text, encode_xz);
}

GBytes *
encode_bzip2_streams (GBytes *text)
{
  return encode_in_pieces (text, encode_bzip2);
}
