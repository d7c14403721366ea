#include "widgets/charts/trend/ballast-axis-labels.h"

#include <string.h>

/* Labels that need more than this to differ are no help on an axis. */
#define MAX_WORDS 4
#define MAX_LENGTH 24

static gboolean
is_numeral (char c)
{
  return g_ascii_isdigit (c) || c == ':';
}

static gboolean
is_letter (char c)
{
  return g_ascii_isalpha (c) || (guchar) c >= 0x80;
}

/* Whether cutting @text at @at leaves its words, numbers and times of day whole. */
static gboolean
can_cut (const char *text, gsize at)
{
  return at == 0 || !((is_numeral (text[at - 1]) && is_numeral (text[at])) ||
                      (is_letter (text[at - 1]) && is_letter (text[at])));
}

/* The length of the start that both have; 0 also if that is all of either. */
static gsize
measure_shared (const char *a, const char *b)
{
  gsize length = 0;

  while (a[length] != '\0' && a[length] == b[length])
    length++;
  if (a[length] == '\0' || b[length] == '\0')
    length -= length > 0;
  while (!can_cut (a, length) || !can_cut (b, length))
    length--;

  return length;
}

/* A label that starts like no other, such as a renamed one, stays whole and binds no other. */
static void
drop_shared_start (GStrv labels, guint n_labels)
{
  const char *samples[] = { labels[0], labels[n_labels / 2], labels[n_labels - 1] };
  g_autofree gboolean *shares = g_new0 (gboolean, n_labels);
  gsize least = G_MAXSIZE;

  for (guint i = 0; i < n_labels; i++)
    for (guint j = 0; j < G_N_ELEMENTS (samples); j++)
      {
        gsize length = labels[i] != samples[j] ? measure_shared (labels[i], samples[j]) : 0;

        shares[i] |= length > 0;
        least = length > 0 ? MIN (least, length) : least;
      }

  /* What only a few share, as do "1 start" and "1 end", is what tells them from the rest. */
  for (guint i = 0, n_apart = 0; i < n_labels; i++)
    if (!shares[i] && ++n_apart > n_labels / 3)
      return;

  for (guint i = 0; i < n_labels; i++)
    if (shares[i])
      memmove (labels[i], labels[i] + least, strlen (labels[i] + least) + 1);
}

/* Byte by byte, which can_cut() allows for. */
static void
reverse_each (GStrv labels)
{
  for (; *labels != NULL; labels++)
    g_strreverse (*labels);
}

static char *
dup_first_words (const char *label, guint n_words)
{
  gsize length = 0;

  for (guint i = 0; i < n_words && label[length] != '\0'; i++)
    {
      length += strspn (label + length, " _");
      length += strcspn (label + length, " _");
    }

  return g_strndup (label, length);
}

/* NULL unless they tell all apart. */
static GStrv
dup_shortened (GStrv labels, guint n_labels, guint n_words)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) shortened = g_new0 (char *, n_labels + 1);

  for (guint i = 0; i < n_labels; i++)
    {
      shortened[i] = dup_first_words (labels[i], n_words);
      if (g_utf8_strlen (shortened[i], -1) > MAX_LENGTH || !g_hash_table_add (seen, shortened[i]))
        return NULL;
    }

  return g_steal_pointer (&shortened);
}

GStrv
ballast_dup_axis_labels (const char *const *labels)
{
  g_auto (GStrv) rests = g_strdupv ((GStrv) labels);
  guint n_labels = g_strv_length (rests);
  GStrv shortened = NULL;

  drop_shared_start (rests, n_labels);
  reverse_each (rests);
  drop_shared_start (rests, n_labels);
  reverse_each (rests);

  for (guint n_words = 1; n_words <= MAX_WORDS && shortened == NULL; n_words++)
    shortened = dup_shortened (rests, n_labels, n_words);
  for (guint n_words = 1; n_words <= MAX_WORDS && shortened == NULL; n_words++)
    shortened = dup_shortened ((GStrv) labels, n_labels, n_words);
  if (shortened != NULL)
    return shortened;

  shortened = g_new0 (char *, n_labels + 1);
  for (guint i = 0; i < n_labels; i++)
    shortened[i] = g_strdup_printf ("%u", i + 1);

  return shortened;
}
