#include "app/workspace/ballast-ordering.h"

#define DIGITS "0123456789"

/* Numbers count by their values. It is the same in every locale, as it decides what grows. */
static int
compare_texts (const char *a, const char *b)
{
  while (*a != '\0' && *b != '\0')
    if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b))
      {
        gsize n_a, n_b;
        int order;

        a += strspn (a, "0");
        b += strspn (b, "0");
        n_a = strspn (a, DIGITS);
        n_b = strspn (b, DIGITS);
        order = n_a != n_b ? (n_a > n_b) - (n_a < n_b) : strncmp (a, b, n_a);
        if (order != 0)
          return order;

        a += n_a;
        b += n_b;
      }
    else if (g_ascii_tolower (*a) == g_ascii_tolower (*b))
      {
        a++;
        b++;
      }
    else
      break;

  /* The dot before an extension ends a name: "heap.txt" comes before "heap 2.txt". */
  return (*a == '.' ? 1 : (guchar) g_ascii_tolower (*a)) -
         (*b == '.' ? 1 : (guchar) g_ascii_tolower (*b));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return compare_texts (ballast_source_get_name (*(BallastSource *const *) a),
                        ballast_source_get_name (*(BallastSource *const *) b));
}

void
ballast_sort_naturally (GPtrArray *sources)
{
  g_ptr_array_sort (sources, compare_names);
}

static gboolean
write_24_hours (const GMatchInfo *match, GString *result, gpointer data)
{
  g_autofree char *hour = g_match_info_fetch (match, 1);
  g_autofree char *rest = g_match_info_fetch (match, 2);
  g_autofree char *half = g_match_info_fetch (match, 3);

  g_string_append_printf (result, "%u%s",
                          (guint) g_ascii_strtoull (hour, NULL, 10) % 12 +
                              (g_ascii_tolower (half[0]) == 'p' ? 12 : 0),
                          rest);
  return FALSE;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer keys)
{
  return compare_texts (g_hash_table_lookup (keys, *(gpointer const *) a),
                        g_hash_table_lookup (keys, *(gpointer const *) b));
}

/* Whether the first thing in which two names differ is a number. */
static gboolean
differ_by_number (const char *a, const char *b)
{
  gsize n_shared = 0;

  while (a[n_shared] != '\0' && a[n_shared] == b[n_shared])
    n_shared++;

  return (g_ascii_isdigit (a[n_shared]) && g_ascii_isdigit (b[n_shared])) ||
         (n_shared > 0 && g_ascii_isdigit (a[n_shared - 1]) &&
          (g_ascii_isdigit (a[n_shared]) || g_ascii_isdigit (b[n_shared])));
}

gboolean
ballast_sort_by_numbers (GPtrArray *sources)
{
  g_autoptr (GRegex) clock = g_regex_new ("(?<!\\d)(\\d\\d?)((?:[.:_-]\\d\\d){1,2})\\W?([ap])m\\b",
                                          G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree gpointer *sorted = g_memdup2 (sources->pdata, sources->len * sizeof (gpointer));

  for (guint i = 0; i < sources->len; i++)
    g_hash_table_insert (keys, sorted[i],
                         g_regex_replace_eval (clock, ballast_source_get_name (sorted[i]), -1, 0, 0,
                                               write_24_hours, NULL, NULL));

  g_qsort_with_data (sorted, (int) sources->len, sizeof (gpointer), compare_keys, keys);
  for (guint i = 1; i < sources->len; i++)
    if (!differ_by_number (g_hash_table_lookup (keys, sorted[i - 1]),
                           g_hash_table_lookup (keys, sorted[i])))
      return FALSE;

  for (guint i = 0; i < sources->len; i++)
    sources->pdata[i] = sorted[i];
  return TRUE;
}

static gint64
read_clock (BallastSource *source, gsize offset)
{
  return G_STRUCT_MEMBER (gint64, &ballast_source_get_summary (source)->origin, offset);
}

static int
compare_clocks (gconstpointer a, gconstpointer b, gpointer offset)
{
  gint64 first = read_clock (*(BallastSource *const *) a, GPOINTER_TO_SIZE (offset));
  gint64 second = read_clock (*(BallastSource *const *) b, GPOINTER_TO_SIZE (offset));

  return (first > second) - (first < second);
}

/* Captures of equal times stay as they are. */
static void
sort_by_times (GPtrArray *sources)
{
  static const gsize clocks[] = { offsetof (BallastOrigin, time),
                                  offsetof (BallastOrigin, uptime) };

  for (guint i = 0; i < G_N_ELEMENTS (clocks); i++)
    {
      guint n_known = 0;

      while (n_known < sources->len &&
             read_clock (sources->pdata[n_known], clocks[i]) != BALLAST_UNKNOWN)
        n_known++;
      if (n_known == sources->len)
        {
          g_ptr_array_sort_with_data (sources, compare_clocks, GSIZE_TO_POINTER (clocks[i]));
          return;
        }
    }
}

static gboolean
is_in_order (const GPtrArray *sources, gpointer *order)
{
  return sources->len == 0 || memcmp (sources->pdata, order, sources->len * sizeof *order) == 0;
}

BallastOrder
ballast_sort_as_taken (GPtrArray *sources)
{
  g_autofree gpointer *given = g_memdup2 (sources->pdata, sources->len * sizeof (gpointer));
  g_autofree gpointer *numbered = NULL;

  ballast_sort_by_numbers (sources);
  numbered = g_memdup2 (sources->pdata, sources->len * sizeof (gpointer));
  sort_by_times (sources);

  return is_in_order (sources, given)      ? BALLAST_ORDER_GIVEN
         : is_in_order (sources, numbered) ? BALLAST_ORDER_NUMBERS
                                           : BALLAST_ORDER_TIMES;
}

/* Negative if its name or folder says that it came first, positive if later. */
static int
read_hint (BallastSource *source)
{
  static const char *const earlier[] = { "before", "old",      "base", "baseline",
                                         "prev",   "previous", NULL };
  static const char *const later[] = { "after", "new", "next", NULL };
  GFile *file = ballast_source_get_file (source);
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autofree char *file_name = file != NULL ? g_file_get_basename (file) : NULL;
  g_autofree char *folder_name = folder != NULL ? g_file_get_basename (folder) : NULL;
  g_autofree char *name =
      g_strjoin (" ", ballast_source_get_label (source), file_name, folder_name, NULL);
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_auto (GStrv) words = g_strsplit_set (lower, " -_." DIGITS, -1);
  int hint = 0;

  for (GStrv word = words; *word != NULL; word++)
    hint += g_strv_contains (later, *word) - g_strv_contains (earlier, *word);

  return hint;
}

gboolean
ballast_sides_are_reversed (GPtrArray *a, GPtrArray *b)
{
  g_autoptr (GPtrArray) firsts = g_ptr_array_new ();

  if (read_hint (a->pdata[0]) != read_hint (b->pdata[0]))
    return read_hint (a->pdata[0]) > read_hint (b->pdata[0]);

  g_ptr_array_add (firsts, a->pdata[0]);
  g_ptr_array_add (firsts, b->pdata[0]);
  sort_by_times (firsts);
  return firsts->pdata[0] != a->pdata[0];
}
