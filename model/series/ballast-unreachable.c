#include "model/series/ballast-unreachable.h"

static int
compare_bytes (gconstpointer a, gconstpointer b)
{
  const BallastUnreachable *first = a, *second = b;

  return (first->bytes < second->bytes) - (first->bytes > second->bytes);
}

/* NULL when the capture does not say what is reachable. */
static GArray *
list_unreachable (BallastCapture *capture)
{
  const BallastStrings *strings = ballast_capture_get_strings (capture);
  guint class = ballast_capture_find_attribute (capture, "class");
  guint leaked = ballast_capture_find_attribute (capture, "leaked");
  guint count = ballast_capture_find_metric (capture, "count");
  BallastStringId yes = ballast_strings_lookup (strings, ballast_span ("Leaked"));
  g_autofree guint32 *row_of_class = NULL;
  const gint64 *bytes;
  GArray *rows;

  if (class == BALLAST_NONE || count == BALLAST_NONE ||
      (leaked == BALLAST_NONE && !ballast_capture_lists_leaks (capture)))
    return NULL;

  bytes = ballast_capture_get_record_values (capture, ballast_capture_get_default_metric (capture));
  row_of_class = g_new0 (guint32, ballast_strings_get_n (strings));
  rows = g_array_new (FALSE, FALSE, sizeof (BallastUnreachable));
  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
    {
      BallastStringId name = ballast_capture_get_record_texts (capture, class)[record];
      BallastUnreachable first = { name != BALLAST_STRING_EMPTY
                                       ? ballast_strings_get (strings, name)
                                       : BALLAST_NO_NAME },
                         *row;

      if (leaked != BALLAST_NONE &&
          ballast_capture_get_record_texts (capture, leaked)[record] != yes)
        continue;
      if (row_of_class[name] == 0)
        row_of_class[name] = g_array_append_val (rows, first)->len;

      row = &g_array_index (rows, BallastUnreachable, row_of_class[name] - 1);
      row->bytes += bytes[record];
      row->count += ballast_capture_get_record_values (capture, count)[record];
    }

  g_array_sort (rows, compare_bytes);
  return rows;
}

void
ballast_add_unreachable (GArray **rows, BallastCapture *capture)
{
  g_autoptr (GArray) earlier = *rows;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *all = list_unreachable (capture);
  guint n_kept = 0;

  *rows = all != NULL ? all : g_steal_pointer (&earlier);
  if (earlier == NULL)
    return;

  g_array_sort (g_array_append_vals (all, earlier->data, earlier->len), compare_bytes);
  for (guint i = 0; i < all->len; i++)
    if (g_hash_table_add (seen, (gpointer) g_array_index (all, BallastUnreachable, i).class_name))
      g_array_index (all, BallastUnreachable, n_kept++) =
          g_array_index (all, BallastUnreachable, i);
  g_array_set_size (all, n_kept);
}
