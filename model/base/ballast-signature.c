/* Each signature has a fixed place, which it loses when another program saves the file again or
 * embeds it.
 */

#include "model/base/ballast-signature.h"

#define HEAD_SIZE 16384

#define PNG_HEADER_SIZE 33
#define PNG_CHUNK "\0\0\0\x10tEXtSoftware\0" BALLAST_SIGNATURE "\x92\x6f\xed\x41"
#define SVG_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define SVG_COMMENT "<!-- Made by " BALLAST_SIGNATURE " -->\n"
#define PDF_HEADER "%PDF-1.4\n%\xb5\xed\xae\xfb\n"
#define PDF_CREATOR "\n   /Creator (" BALLAST_SIGNATURE ")\n"

void
ballast_sign_png (GString *png)
{
  g_string_insert_len (png, PNG_HEADER_SIZE, PNG_CHUNK, sizeof PNG_CHUNK - 1);
}

void
ballast_sign_svg (GString *svg)
{
  g_string_insert (svg, strlen (SVG_DECLARATION), SVG_COMMENT);
}

/* The Creator comes near the end, before a table of any length. */
static gboolean
is_signed_pdf (GFile *file)
{
  g_autofree char *pdf = NULL;
  gsize size = 0;

  g_file_load_contents (file, NULL, &pdf, &size, NULL, NULL);
  for (gsize i = size; i-- > 0;)
    if (pdf[i] == '\n' && strncmp (pdf + i, PDF_CREATOR, strlen (PDF_CREATOR)) == 0)
      return TRUE;

  return FALSE;
}

static gboolean
is_signed_text (const char *head)
{
  if (g_str_has_prefix (head, "## ") || g_str_has_prefix (head, "<!DOCTYPE html>\n"))
    return strstr (head, " · " BALLAST_SIGNATURE " ") != NULL;

  return g_str_has_prefix (head, SVG_DECLARATION SVG_COMMENT) ||
         g_regex_match_simple ("^(\xef\xbb\xbf)?name,[^\n]*,metric,unit\r\n", head, G_REGEX_RAW, 0);
}

gboolean
ballast_file_is_signed (GFile *file)
{
  g_autoptr (GInputStream) stream = G_INPUT_STREAM (g_file_read (file, NULL, NULL));
  g_autofree char *head = g_malloc0 (HEAD_SIZE + 1);

  if (stream == NULL || !g_input_stream_read_all (stream, head, HEAD_SIZE, NULL, NULL, NULL))
    return FALSE;
  if (g_str_has_prefix (head, "\x89PNG"))
    return memcmp (head + PNG_HEADER_SIZE, PNG_CHUNK, sizeof PNG_CHUNK - 1) == 0;

  return g_str_has_prefix (head, PDF_HEADER) ? is_signed_pdf (file) : is_signed_text (head);
}
