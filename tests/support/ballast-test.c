#include "tests/support/ballast-test.h"

#include "model/capture/ballast-samples.h"
#include "model/words/ballast-fact-words.h"
#include "tests/support/tracks.h"

BallastCapture *
try_import_bytes (const void *data, gsize size, const BallastImportOptions *options, GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);
  BallastCapture *capture = ballast_import_stream (stream, options, error);

  if (capture != NULL)
    assert_tracks_add_up (capture);
  return capture;
}

BallastCapture *
import_text_choosing (const char *text, const char *option, const char *value)
{
  g_autoptr (GHashTable) choices = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GError) error = NULL;
  BallastCapture *capture;

  if (option != NULL)
    g_hash_table_insert (choices, (gpointer) option, (gpointer) value);

  capture =
      try_import_bytes (text, strlen (text), &(BallastImportOptions){ .choices = choices }, &error);
  g_assert_no_error (error);
  return capture;
}

BallastCapture *
import_text (const char *text)
{
  return import_text_choosing (text, NULL, NULL);
}

BallastCapture *
import_file (GFile *file)
{
  g_autoptr (GError) error = NULL;
  BallastCapture *capture = ballast_import_file (file, NULL, &error);

  g_assert_no_error (error);
  assert_tracks_add_up (capture);
  return capture;
}

BallastCapture *
import_fixture (const char *path)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "fixtures", path, NULL));

  return import_file (file);
}

const char *
free_after_test (char *text)
{
  g_test_queue_free (text);
  return text;
}

static guint
find_metric (BallastCapture *capture, const char *name)
{
  guint metric = ballast_capture_find_metric (capture, name);

  if (metric == BALLAST_NONE)
    g_error ("The capture has no metric %s", name);

  return metric;
}

gint64
get_total (BallastCapture *capture, const char *metric)
{
  return ballast_capture_get_metric (capture, find_metric (capture, metric))->total;
}

const char *
get_fact (BallastCapture *capture, const char *key)
{
  g_autofree char *text = ballast_capture_dup_fact_text (capture, key);

  return g_intern_string (text);
}

guint
count_warnings (BallastCapture *capture)
{
  guint n;

  ballast_capture_get_warnings (capture, &n);
  return n;
}

static void
prepend_name (GString *path, BallastCapture *capture, BallastStringId name)
{
  if (name == BALLAST_STRING_EMPTY)
    return;

  if (path->len > 0)
    g_string_prepend_c (path, ';');
  g_string_prepend (path, ballast_capture_get_string (capture, name));
}

static char *
dup_path (BallastCapture *capture, GStrv levels, BallastRecordId record)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  GString *path = g_string_new (NULL);

  for (guint i = g_strv_length (levels); i-- > 0;)
    {
      guint attribute = ballast_capture_find_attribute (capture, levels[i]);

      if (attribute != BALLAST_NONE)
        {
          prepend_name (path, capture,
                        ballast_capture_get_record_texts (capture, attribute)[record]);
          continue;
        }

      g_assert_cmpstr (levels[i], ==, "stack");
      for (BallastStackId stack = ballast_capture_get_record_stacks (capture)[record];
           stack != BALLAST_STACK_ROOT; stack = stacks->stacks.items[stack].parent)
        prepend_name (path, capture, stacks->frames.items[stacks->stacks.items[stack].frame].name);
    }

  return g_string_free (path, FALSE);
}

static int
compare_paths (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

char *
dump_records (BallastCapture *capture, const char *levels, const char *metric)
{
  g_autoptr (GTree) sums = g_tree_new_full (compare_paths, NULL, g_free, g_free);
  g_auto (GStrv) level_names = g_strsplit (levels, ",", -1);
  guint index = find_metric (capture, metric);
  GString *dump = g_string_new (NULL);

  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
    {
      char *path = dup_path (capture, level_names, record);
      const gint64 *earlier = g_tree_lookup (sums, path);
      gint64 sum = ballast_capture_get_record_values (capture, index)[record] +
                   (earlier != NULL ? *earlier : 0);

      g_tree_insert (sums, path, g_memdup2 (&sum, sizeof sum));
    }

  for (GTreeNode *node = g_tree_node_first (sums); node != NULL; node = g_tree_node_next (node))
    {
      gint64 sum = *(gint64 *) g_tree_node_value (node);

      if (sum != 0)
        g_string_append_printf (
            dump, "%s %s\n", (char *) g_tree_node_key (node),
            ballast_format_exact (ballast_capture_get_metric (capture, index), sum).text);
    }

  return g_string_free (dump, FALSE);
}

void
assert_records (BallastCapture *capture,
                const char *levels,
                const char *metric,
                const char *expected)
{
  g_autofree char *dump = dump_records (capture, levels, metric);

  g_assert_cmpstr (dump, ==, expected);
}

void
assert_range (BallastCapture *capture,
              gint64 from,
              gint64 until,
              const char *metric,
              const char *expected)
{
  g_autoptr (BallastCapture) excerpt =
      ballast_capture_dup_excerpt (capture, &(BallastExcerpt){ TRUE, { from, until } });

  g_assert_true (ballast_capture_has_times (capture, find_metric (capture, metric)));
  assert_records (excerpt, "thread,stack", metric, expected);
}

void
assert_warns (BallastCapture *capture, const char *part_of_warning)
{
  guint n;
  const char *const *warnings = ballast_capture_get_warnings (capture, &n);

  for (guint i = 0; i < n; i++)
    if (strstr (warnings[i], part_of_warning) != NULL)
      return;

  g_error ("None of %u warnings has “%s”; the first is: %s", n, part_of_warning,
           n > 0 ? warnings[0] : "");
}

void
assert_no_warnings (BallastCapture *capture)
{
  guint n;
  const char *const *warnings = ballast_capture_get_warnings (capture, &n);

  g_assert_cmpstr (n > 0 ? warnings[0] : NULL, ==, NULL);
}

void
assert_refused (const char *text, const char *part_of_message)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastCapture) capture = try_import_bytes (text, strlen (text), NULL, &error);

  g_assert_null (capture);
  if (strstr (error->message, part_of_message) == NULL)
    g_error ("Expected “%s” in: %s", part_of_message, error->message);
}
