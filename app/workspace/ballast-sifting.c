#include "app/workspace/ballast-sifting.h"

#include "importers/open/ballast-formats.h"

static const BallastSummary *
get_summary (const GPtrArray *sources, guint index)
{
  return ballast_source_get_summary (sources->pdata[index]);
}

static void
omit (GPtrArray *sources, guint index, BallastOmissionKind kind, GArray *omissions)
{
  BallastOmission omission = { g_ptr_array_steal_index (sources, index), kind };

  g_array_append_val (omissions, omission);
}

static char *
dup_name_without_digits (BallastSource *source)
{
  g_auto (GStrv) parts = g_strsplit_set (ballast_source_get_name (source), "0123456789", -1);

  return g_strjoinv ("", parts);
}

/* A tool's error in place of its report is in no format, but is named like the others. */
void
ballast_sift_unreadable (GPtrArray *sources, GArray *omissions)
{
  g_autoptr (GHashTable) patterns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sources->len; i++)
    if (get_summary (sources, i) != NULL)
      g_hash_table_add (patterns, dup_name_without_digits (sources->pdata[i]));

  for (guint i = 0; i < sources->len;)
    if (get_summary (sources, i) == NULL)
      {
        g_autofree char *pattern = dup_name_without_digits (sources->pdata[i]);
        gboolean is_stray = !g_hash_table_contains (patterns, pattern) &&
                            g_error_matches (ballast_source_get_failure (sources->pdata[i]),
                                             BALLAST_ERROR, BALLAST_ERROR_UNKNOWN_FORMAT);

        omit (sources, i, is_stray ? BALLAST_OMISSION_STRAY : BALLAST_OMISSION_FAILED, omissions);
      }
    else
      i++;
}

/* Counts one more for @key, which it takes. */
static guint
vote (GHashTable *votes, char *key)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (votes, key)) + 1;

  g_hash_table_insert (votes, key, GUINT_TO_POINTER (count));
  return count;
}

void
ballast_sift_kinds (GPtrArray *sources, gboolean wants_memory, GArray *omissions)
{
  g_autoptr (GHashTable) votes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *format = NULL;
  guint most = 0;

  for (guint i = 0; i < sources->len; i++)
    if ((!wants_memory || get_summary (sources, i)->weighs_memory) &&
        vote (votes, g_strdup (get_summary (sources, i)->format)) > most)
      {
        most++;
        format = get_summary (sources, i)->format;
      }

  for (guint i = 0; i < sources->len && most > 1;)
    if (g_str_equal (get_summary (sources, i)->format, format))
      i++;
    else
      omit (sources, i,
            wants_memory && !get_summary (sources, i)->weighs_memory ? BALLAST_OMISSION_STRAY
                                                                     : BALLAST_OMISSION_OTHER_KIND,
            omissions);
}

/* "round-6 copy.txt", "Copy of round-6.txt" and "round-6.txt.gz" have "round-6" in them whole. */
static gboolean
is_named_as_copy (BallastSource *copy, BallastSource *original)
{
  const char *name = ballast_source_get_label (copy), *model = ballast_source_get_label (original);
  const char *dot = strrchr (model, '.');
  g_autofree char *stem = dot != NULL && dot[strcspn (dot, "0123456789")] == '\0'
                              ? g_strndup (model, dot - model)
                              : g_strdup (model);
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
  gboolean is_timed = a->origin.time != BALLAST_UNKNOWN || a->origin.uptime != BALLAST_UNKNOWN;

  if (!ballast_outline_equal (a->outline, b->outline) || a->origin.time != b->origin.time ||
      a->origin.uptime != b->origin.uptime || !ballast_summaries_share_launch (a, b))
    return FALSE;
  if (is_named_as_copy (source, other) != is_named_as_copy (other, source))
    return is_named_as_copy (source, other);

  return comes_later && (is_timed || is_named_as_copy (source, other));
}

void
ballast_sift_duplicates (GPtrArray *sources, GArray *omissions)
{
  for (guint i = 0; i < sources->len;)
    {
      guint other = 0;

      while (other < sources->len &&
             (other == i || !is_duplicate (sources->pdata[i], sources->pdata[other], i > other)))
        other++;

      if (other < sources->len)
        omit (sources, i, BALLAST_OMISSION_DUPLICATE, omissions);
      else
        i++;
    }
}

void
ballast_sift_launches (GPtrArray *sources, GArray *omissions)
{
  g_autoptr (GHashTable) votes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const BallastSummary *model = NULL;
  guint most = 0;

  for (guint i = 0; i < sources->len; i++)
    {
      const BallastSummary *summary = get_summary (sources, i);
      guint count =
          vote (votes, g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT
                                        " %" G_GINT64_FORMAT " %s",
                                        summary->origin.pid, summary->origin.launch_time,
                                        summary->origin.load_address,
                                        summary->process != NULL ? summary->process : ""));

      model = count >= most ? summary : model;
      most = MAX (most, count);
    }

  for (guint i = 0; i < sources->len;)
    if (ballast_summaries_share_launch (get_summary (sources, i), model))
      i++;
    else
      omit (sources, i, BALLAST_OMISSION_OTHER_LAUNCH, omissions);
}

gboolean
ballast_source_looks_cut (BallastSource *source, BallastSource *whole, BallastCutSign sign)
{
  const BallastSummary *summary = ballast_source_get_summary (source);

  return summary->is_cut_off ||
         (whole != NULL &&
          ballast_outline_find_cut (summary->outline,
                                    ballast_source_get_summary (whole)->outline) >= sign);
}

static gboolean
is_cut_at (const GPtrArray *sources, guint index)
{
  BallastSource *before = index > 0 ? sources->pdata[index - 1] : NULL;
  BallastSource *after = index + 1 < sources->len ? sources->pdata[index + 1] : NULL;

  /* What the next capture lacks as well was freed. */
  if (before != NULL && after != NULL &&
      ballast_source_looks_cut (after, before, BALLAST_CUT_POSSIBLE) &&
      !ballast_source_get_summary (after)->is_cut_off)
    before = NULL;

  return ballast_source_looks_cut (sources->pdata[index], before, BALLAST_CUT_POSSIBLE);
}

void
ballast_sift_cuts (GPtrArray *sources, GArray *omissions)
{
  gboolean has_whole = FALSE;

  for (guint i = 0; i < sources->len; i++)
    has_whole |= !get_summary (sources, i)->is_cut_off;

  for (guint i = 0; i < sources->len && has_whole;)
    if (is_cut_at (sources, i))
      omit (sources, i, BALLAST_OMISSION_CUT, omissions);
    else
      i++;
}

/* Destructors free even what grew all along. Nothing in the file says that it was the last, so it
 * is known by a fall like none before it, which gives back most of the growth.
 */
void
ballast_sift_teardown (GPtrArray *sources, GArray *omissions)
{
  guint last = sources->len - 1;
  gint64 fall, earlier_fall = 0;

  if (sources->len < 3 ||
      !ballast_find_format (get_summary (sources, 0)->format, NULL)->dumps_at_exit)
    return;

  for (guint i = 1; i < last; i++)
    earlier_fall = MAX (earlier_fall, get_summary (sources, i - 1)->live_total -
                                          get_summary (sources, i)->live_total);

  fall = get_summary (sources, last - 1)->live_total - get_summary (sources, last)->live_total;
  if (fall / 2 > earlier_fall &&
      fall >
          (get_summary (sources, last - 1)->live_total - get_summary (sources, 0)->live_total) / 2)
    omit (sources, last, BALLAST_OMISSION_TEARDOWN, omissions);
}
