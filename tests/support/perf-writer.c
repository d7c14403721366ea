#include "tests/support/perf-writer.h"

static gpointer
get_pointer (guint64 value)
{
  return GSIZE_TO_POINTER (value); /* NOLINT(performance-no-int-to-ptr) */
}

void
free_bytes (GString *bytes)
{
  g_string_free (bytes, TRUE);
}

static void
put_and_free (GString *out, GString *bytes)
{
  g_string_append_len (out, bytes->str, (gssize) bytes->len);
  free_bytes (bytes);
}

GString *
put_values (GString *out, const char *layout, const guint64 *values)
{
  for (; *layout != '\0'; layout++, values++)
    {
      guint64 little = GUINT64_TO_LE (*values);

      if (*layout == 's')
        g_string_append_c (g_string_append (out, get_pointer (*values)), '\0');
      else if (*layout == 'b')
        put_and_free (out, get_pointer (*values));
      else
        g_string_append_len (out, (const char *) &little, *layout - '0');
    }

  return out;
}

static void
put_varint (GString *out, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (out, (char) (value | 0x80));
  g_string_append_c (out, (char) value);
}

GString *
new_message (const char *layout, const guint64 *pairs)
{
  GString *out = g_string_new (NULL);

  for (; *layout != '\0'; layout++, pairs += 2)
    {
      GString *bytes = *layout == 's'   ? g_string_new (get_pointer (pairs[1]))
                       : *layout == 'b' ? get_pointer (pairs[1])
                                        : NULL;

      put_varint (out, pairs[0] << 3 | (bytes != NULL ? 2 : 0));
      put_varint (out, bytes != NULL ? bytes->len : pairs[1]);
      if (bytes != NULL)
        put_and_free (out, bytes);
    }

  return out;
}

GString *
new_counted (GString *bytes)
{
  return BYTES ("4b", bytes->len, AT (bytes));
}
