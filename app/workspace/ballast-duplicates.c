#include "app/workspace/ballast-duplicates.h"

#define LONGEST_NAME 255

/* "round-6" of "round-6.txt.gz". */
static char *
dup_stem (const char *label)
{
  char *stem = g_strdup (label), *dot;

  while ((dot = strrchr (stem, '.')) != NULL && dot > stem && strpbrk (dot, "0123456789") == NULL)
    *dot = '\0';
  return stem;
}

static gboolean
is_timed (const BallastSummary *summary)
{
  return summary->origin.time != BALLAST_UNKNOWN || summary->origin.uptime != BALLAST_UNKNOWN;
}

/* "round-6 copy.txt", "Copy of round-6.txt" and "round-6.txt.gz" have "round-6" in them whole. */
static gboolean
is_named_as_copy (BallastSource *copy, BallastSource *original)
{
  const char *name = ballast_source_get_label (copy), *model = ballast_source_get_label (original);
  g_autofree char *stem = dup_stem (model);
  const char *found = strstr (name, stem);

  if (g_str_equal (name, model))
    return g_str_equal (ballast_source_get_name (copy), ballast_source_get_name (original)) ||
           ballast_source_is_member (copy) != ballast_source_is_member (original);

  return found != NULL && strlen (name) > strlen (model) &&
         !g_ascii_isalnum (found[strlen (stem)]) && (found == name || !g_ascii_isalnum (found[-1]));
}

/* A steady program gives equal figures again and again, so those alone make no duplicate. */
static gboolean
is_duplicate (BallastSource *source, BallastSource *other, gboolean comes_later)
{
  const BallastSummary *a = ballast_source_get_summary (source);
  const BallastSummary *b = ballast_source_get_summary (other);

  if (!ballast_outline_equal (a->outline, b->outline) || a->origin.time != b->origin.time ||
      a->origin.uptime != b->origin.uptime || !ballast_summaries_share_launch (a, b))
    return FALSE;
  if (is_named_as_copy (source, other) != is_named_as_copy (other, source))
    return is_named_as_copy (source, other);

  return comes_later && (is_timed (a) || is_named_as_copy (source, other));
}

/* A copy has its original's time or, if that has none, its stem. Only those are compared. */
typedef struct
{
  const GPtrArray *sources;
  GHashTable *candidates; /* by time or stem, to arrays of indices */
  gboolean *are_duplicates;
} Search;

static char *
dup_key (BallastSource *source)
{
  const BallastSummary *summary = ballast_source_get_summary (source);

  return is_timed (summary) ? g_strdup_printf ("%" G_GINT64_FORMAT "\n%" G_GINT64_FORMAT,
                                               summary->origin.time, summary->origin.uptime)
                            : dup_stem (ballast_source_get_label (source));
}

/* Takes @key. */
static gboolean
has_original_under (const Search *self, guint index, char *key)
{
  const GArray *others = g_hash_table_lookup (self->candidates, key);

  g_free (key);
  for (guint i = 0; others != NULL && i < others->len; i++)
    {
      guint other = g_array_index (others, guint, i);

      if (other != index && !self->are_duplicates[other] &&
          is_duplicate (self->sources->pdata[index], self->sources->pdata[other], index > other))
        return TRUE;
    }

  return FALSE;
}

static gboolean
has_original (const Search *self, guint index)
{
  BallastSource *source = self->sources->pdata[index];
  const char *label = ballast_source_get_label (source);

  if (is_timed (ballast_source_get_summary (source)))
    return has_original_under (self, index, dup_key (source));

  for (const char *start = label; *start != '\0'; start++)
    if (start == label || !g_ascii_isalnum (start[-1]))
      for (gsize length = 1; length <= LONGEST_NAME && start[length - 1] != '\0'; length++)
        if (!g_ascii_isalnum (start[length]) &&
            has_original_under (self, index, g_strndup (start, length)))
          return TRUE;

  return FALSE;
}

gboolean *
ballast_find_duplicates (const GPtrArray *sources)
{
  g_autoptr (GHashTable) candidates =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  Search search = { sources, candidates, g_new0 (gboolean, sources->len) };

  for (guint i = 0; i < sources->len; i++)
    {
      g_autofree char *key = dup_key (sources->pdata[i]);

      if (!g_hash_table_contains (candidates, key))
        g_hash_table_insert (candidates, g_strdup (key), g_array_new (FALSE, FALSE, sizeof i));
      g_array_append_val (g_hash_table_lookup (candidates, key), i);
    }

  for (guint i = 0; i < sources->len; i++)
    search.are_duplicates[i] = has_original (&search, i);
  return search.are_duplicates;
}
