/* Changing bytes at random seldom makes a number huge, or moves a whole line. */

#include <stdint.h>

#include "importers/io/ballast-span.h"

size_t LLVMFuzzerMutate (uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned seed);

/* Unlike GRand, this costs nothing to seed. */
static gsize
draw (guint64 *state, gsize n)
{
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (*state >> 33) % n;
}

static void
replace_number (GString *text, guint64 *state)
{
  static const char *const extremes[] = {
    "0",
    "-1",
    "2147483648",
    "4294967295",
    "4294967296",
    "8589934591",
    "8796093022207",
    "9007199254740991",
    "4611686018427387904",
    "9223372036854775807",
    "-9223372036854775807",
    "18446744073709551615",
    "7fffffffffffffff",
    "ffffffffffffffff",
    "1e308",
    "0.0000000000000000001",
  };
  gsize start = draw (state, text->len);

  while (start < text->len && !g_ascii_isdigit (text->str[start]))
    start++;
  while (start > 0 && g_ascii_isxdigit (text->str[start - 1]))
    start--;

  g_string_erase (text, (gssize) start, (gssize) strspn (text->str + start, "0123456789abcdef"));
  g_string_insert (text, (gssize) start, extremes[draw (state, G_N_ELEMENTS (extremes))]);
}

static gssize
draw_line (const GString *text, guint64 *state)
{
  return ballast_span_find_last ((BallastSpan){ text->str, draw (state, text->len) }, "\n") + 1;
}

static void
change_line (GString *text, guint64 *state)
{
  gssize start = draw_line (text, state);
  gssize length = (gssize) MIN (strcspn (text->str + start, "\n") + 1, text->len - start);

  if (draw (state, 2) == 0)
    g_string_erase (text, start, length);
  else
    g_string_insert_len (text, draw_line (text, state), text->str + start, length);
}

size_t
LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
  guint64 state = seed;
  gsize kind = draw (&state, 5);
  g_autoptr (GString) text = NULL;

  if (kind > 2 || size == 0 || memchr (data, '\0', MIN (size, 64)) != NULL)
    return LLVMFuzzerMutate (data, size, max_size);

  text = g_string_new_len ((const char *) data, (gssize) size);
  if (kind == 0)
    change_line (text, &state);
  else
    replace_number (text, &state);

  size = MIN (text->len, max_size);
  memcpy (data, text->str, size);
  return size;
}
