/* What every importer must do with every capture in tests/fixtures/FORMAT. */

#include "importers/io/ballast-folder.h"
#include "tests/support/ballast-test.h"
#include "tests/support/encodings.h"
#include "tests/support/scratch.h"

#define N_CUTS 60
#define N_DAMAGES 200

typedef struct
{
  const BallastImporter *importer;
  GFile *file; /* or folder */
} Fixture;

static void
fixture_free (gpointer data)
{
  Fixture *fixture = data;

  g_object_unref (fixture->file);
  g_free (fixture);
}

static GPtrArray *
list_parts (GFile *file)
{
  GPtrArray *parts;

  if (ballast_file_is_folder (file))
    return ballast_folder_list (file, NULL, NULL, NULL);

  parts = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (parts, g_object_ref (file));
  return parts;
}

/* A fixture may itself be compressed or have a byte order mark. */
static GBytes *
read_text (GFile *file)
{
  const BallastImportOptions options = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastInput) input = ballast_input_open (file, &options, &error);
  BallastSpan text;

  g_assert_no_error (error);
  text = ballast_input_peek (input, G_MAXINT);
  return g_bytes_new (text.data, text.len);
}

static void
describe_records (GString *out, BallastCapture *capture)
{
  g_autoptr (GString) levels = g_string_new (NULL);

  for (guint i = 0; i < ballast_capture_get_n_attributes (capture); i++)
    g_string_append_printf (levels, "%s,", ballast_capture_get_attribute (capture, i)->name);
  g_string_append (levels, "stack");

  for (guint i = 0; i < ballast_capture_get_n_metrics (capture); i++)
    {
      const BallastMetric *metric = ballast_capture_get_metric (capture, i);
      g_autofree char *records = dump_records (capture, levels->str, metric->name);

      g_string_append_printf (out, "%s: %s\n%s", metric->name,
                              ballast_format_exact (metric, metric->total).text, records);
    }
}

static void
describe_graph (GString *out, BallastCapture *capture, BallastGraph *graph)
{
  for (BallastObjectId id = 0; id < graph->n_objects; id++)
    {
      const BallastObject *object = &graph->objects[id];
      guint32 n_edges;
      const BallastEdge *edges = ballast_graph_get_held (graph, id, &n_edges);

      g_string_append_printf (out, "%s %" G_GINT64_FORMAT " %s\n",
                              ballast_graph_format_id (graph, id).text, object->size,
                              ballast_capture_get_string (capture, object->description));
      for (guint32 i = 0; i < n_edges; i++)
        g_string_append_printf (out, "  %s %s\n",
                                ballast_graph_format_id (graph, edges[i].object).text,
                                ballast_capture_get_string (capture, edges[i].label));
    }
}

/* All that does not depend on the file's name. */
static char *
describe (BallastCapture *capture)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  GString *out = g_string_new (ballast_capture_get_format (capture));
  guint n_rows, n_regions, n_blocks, n_zones;

  ballast_capture_get_stated_rows (capture, &n_rows);
  ballast_capture_get_regions (capture, &n_regions);
  ballast_capture_get_blocks (capture, &n_blocks);
  ballast_capture_get_zones (capture, &n_zones);
  g_string_append_printf (out, ": %u warnings, %u rows, %u regions, %u blocks, %u zones\n",
                          count_warnings (capture), n_rows, n_regions, n_blocks, n_zones);

  describe_records (out, capture);
  for (guint32 i = 0; i < stacks->frames.len; i++)
    g_string_append_printf (out, "%s %s:%u\n",
                            ballast_capture_get_string (capture, stacks->frames.items[i].module),
                            ballast_capture_get_string (capture, stacks->frames.items[i].file),
                            stacks->frames.items[i].line);
  if (ballast_capture_get_graph (capture) != NULL)
    describe_graph (out, capture, ballast_capture_get_graph (capture));

  return g_string_free (out, FALSE);
}

static void
assert_same (BallastCapture *capture, BallastCapture *original)
{
  g_autofree char *found = describe (capture);
  g_autofree char *expected = describe (original);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_is_detected_without_a_name (gconstpointer data)
{
  const Fixture *fixture = data;
  g_autoptr (BallastCapture) original = import_file (fixture->file);
  g_autoptr (GPtrArray) parts = list_parts (fixture->file);
  g_autoptr (GInputStream) stream = G_INPUT_STREAM (g_file_read (parts->pdata[0], NULL, NULL));
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastCapture) nameless = ballast_import_stream (stream, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (ballast_capture_get_format (original), ==, fixture->importer->id);

  /* Each part of a joined capture has a format of its own. */
  if (!g_str_equal (fixture->importer->id, "memgraph"))
    g_assert_cmpstr (ballast_capture_get_format (nameless), ==, fixture->importer->id);
  if (parts->len == 1)
    assert_same (nameless, original);
}

/* By control characters, since a text may have bytes that are not UTF-8. */
static gboolean
is_binary (GBytes *bytes)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < size; i++)
    if (data[i] < '\a')
      return TRUE;

  return FALSE;
}

static BallastCapture *
load_encoded (const Fixture *fixture, Encoder encode, gboolean is_for_text)
{
  g_autoptr (GPtrArray) parts = list_parts (fixture->file);
  GFile *folder = make_scratch_folder (" 内存 报告");

  for (guint i = 0; i < parts->len; i++)
    {
      g_autoptr (GBytes) text = read_text (parts->pdata[i]);
      g_autoptr (GBytes) encoded = is_for_text && is_binary (text) ? NULL : encode (text);
      g_autofree char *name = g_file_get_basename (parts->pdata[i]);
      gsize size;
      const char *data = g_bytes_get_data (encoded != NULL ? encoded : text, &size);

      write_scratch_file (folder, name, data, (gssize) size);
    }

  return import_file (folder);
}

/* What `tool > file` gives in PowerShell, then compressed. */
static GBytes *
encode_all_at_once (GBytes *text)
{
  g_autoptr (GBytes) crlf = encode_crlf (text);
  g_autoptr (GBytes) utf16 = encode_utf16le (crlf);

  return encode_gzip (utf16 != NULL ? utf16 : crlf);
}

static void
test_encoding_changes_nothing (gconstpointer data)
{
  static const struct
  {
    const char *name;
    Encoder encode;
    gboolean is_for_text;
  } encodings[] = {
    { "CRLF", encode_crlf, TRUE },           { "UTF-8 with a mark", encode_utf8_bom, TRUE },
    { "UTF-16LE", encode_utf16le, TRUE },    { "UTF-16BE", encode_utf16be, TRUE },
    { "indented", encode_indented, TRUE },   { "indented by a tab", encode_tabbed, TRUE },
    { "gzip", encode_gzip_members, FALSE },  { "zstd", encode_zstd_frames, FALSE },
    { "xz", encode_xz_streams, FALSE },      { "bzip2", encode_bzip2_streams, FALSE },
    { "in a fence", encode_in_fence, TRUE }, { "CRLF, UTF-16 and gzip", encode_all_at_once, TRUE },
  };
  const Fixture *fixture = data;
  g_autoptr (BallastCapture) original = import_file (fixture->file);

  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autoptr (BallastCapture) capture = NULL;

      g_test_message ("As %s", encodings[i].name);
      capture = load_encoded (fixture, encodings[i].encode, encodings[i].is_for_text);
      assert_same (capture, original);
    }
}

static char *
dup_records (BallastCapture *capture)
{
  GString *out = g_string_new (ballast_capture_get_format (capture));

  describe_records (out, capture);
  return g_string_free (out, FALSE);
}

/* These may bring warnings of skipped lines. */
static void
test_surroundings_change_no_figure (gconstpointer data)
{
  static const Encoder surroundings[] = { encode_in_terminal, encode_in_log };
  const Fixture *fixture = data;
  g_autoptr (BallastCapture) original = import_file (fixture->file);
  g_autofree char *expected = dup_records (original);

  for (guint i = 0; i < G_N_ELEMENTS (surroundings); i++)
    {
      g_autoptr (BallastCapture) capture = load_encoded (fixture, surroundings[i], TRUE);
      g_autofree char *found = dup_records (capture);

      g_assert_cmpstr (found, ==, expected);
    }
}

static GBytes *
encode_in_ci (GBytes *text)
{
  return encode_with_prefix (text, "2026-03-04T10:15:00.%Z ", NULL);
}

static GBytes *
encode_in_mail (GBytes *text)
{
  return encode_with_prefix (text, "> > ", NULL);
}

static GBytes *
encode_in_xcode (GBytes *text)
{
  return encode_with_prefix (text, "2026-03-04 10:15:00.123456+0100 My Kart[812:%] ", NULL);
}

static GBytes *
encode_in_journal (GBytes *text)
{
  return encode_with_prefix (text, "Mar 04 10:15:00 build-7 kart[%]: ",
                             "Mar 04 10:15:00 build-7 systemd[1]: Started session %\n");
}

static GBytes *
encode_in_logcat (GBytes *text)
{
  return encode_with_prefix (text, "03-04 10:15:00.123  8123 % I Unity   : ",
                             "03-04 10:15:00.123   612   640 D ActivityManager: waited for %\n");
}

static void
test_prefixes_change_no_figure (gconstpointer data)
{
  static const Encoder logs[] = { encode_in_ci, encode_in_mail, encode_in_xcode, encode_in_journal,
                                  encode_in_logcat };
  const Fixture *fixture = data;
  g_autoptr (BallastCapture) original = import_file (fixture->file);
  g_autofree char *expected = dup_records (original);

  for (guint i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autoptr (BallastCapture) capture = load_encoded (fixture, logs[i], TRUE);
      g_autofree char *found = dup_records (capture);

      g_test_message ("In log %u", i);
      g_assert_cmpstr (found, ==, expected);
      if (logs[i] != encode_in_journal && logs[i] != encode_in_logcat)
        assert_same (capture, original);
    }
}

static void
assert_sums_fit (BallastCapture *capture)
{
  for (guint i = 0; i < ballast_capture_get_n_metrics (capture); i++)
    {
      const gint64 *values = ballast_capture_get_record_values (capture, i);
      gint64 sum = 0;

      for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
        g_assert_false (__builtin_add_overflow (sum, values[record], &sum));
    }
}

/* Once detected and once forced, since damage often hides a file from its importer. */
static void
assert_loads_or_is_refused (const char *format, const GString *text)
{
  const BallastImportOptions options[] = { { .format = NULL }, { .format = format } };

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (BallastCapture) capture =
          try_import_bytes (text->str, text->len, &options[i], &error);
      g_autofree char *shown = NULL;

      g_assert_true ((capture == NULL) == (error != NULL));
      if (error != NULL)
        g_assert_cmpuint (error->domain, ==, BALLAST_ERROR);
      else
        assert_sums_fit (capture);

      shown = error != NULL ? g_strdup (error->message) : describe (capture);
      g_assert_cmpstr (shown, !=, "");
      g_assert_true (g_utf8_validate (shown, -1, NULL));
    }
}

static void
cut (GString *text, GRand *rand)
{
  g_string_truncate (text, g_rand_int_range (rand, 0, (gint32) text->len + 1));
}

/* Whole lines from the middle, as they are pasted. */
static void
take_fragment (GString *text, GRand *rand)
{
  gssize start;

  cut (text, rand);
  g_string_truncate (text,
                     ballast_span_find_last ((BallastSpan){ text->str, text->len }, "\n") + 1);
  start = g_rand_int_range (rand, 0, (gint32) text->len + 1);
  g_string_erase (text, 0, ballast_span_find_last ((BallastSpan){ text->str, start }, "\n") + 1);
}

static void
damage (GString *text, GRand *rand)
{
  static const char *const insertions[] = {
    "\n",
    "\n\n",
    " ",
    "        ",
    "\t",
    "-",
    "|",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "%",
    ".",
    "0",
    "0x",
    "9223372036854775807",
    "99999999999999999999",
    "ffffffffffffffff",
    "99999999",
  };

  for (gint32 n = g_rand_int_range (rand, 1, 5); n > 0 && text->len > 0; n--)
    {
      gint32 at = g_rand_int_range (rand, 0, (gint32) text->len);
      gint32 length = g_rand_int_range (rand, 0, MIN (200, (gint32) text->len - at));
      gint32 kind = g_rand_int_range (rand, 0, 6);

      if (kind == 0)
        text->str[at] = (char) g_rand_int (rand);
      else if (kind == 1)
        g_string_erase (text, at, length);
      else if (kind == 2)
        g_string_insert_len (text, g_rand_int_range (rand, 0, at + 1), text->str + at, length);
      else
        g_string_insert (text, kind == 3 ? at : at + (gssize) strcspn (text->str + at, "123456789"),
                         insertions[g_rand_int_range (rand, 0, G_N_ELEMENTS (insertions))]);
    }
}

/* `-m thorough` tries fifty times as many. */
static void
try_changes (const Fixture *fixture, void (*change) (GString *, GRand *), guint n_tries)
{
  g_autoptr (GPtrArray) parts = list_parts (fixture->file);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < n_tries * (g_test_thorough () ? 50 : 1); i++)
    {
      g_autoptr (GBytes) original = read_text (parts->pdata[i % parts->len]);
      g_autoptr (GString) text = g_string_new_len (g_bytes_get_data (original, NULL),
                                                   (gssize) g_bytes_get_size (original));

      change (text, rand);
      assert_loads_or_is_refused (fixture->importer->id, text);
    }
}

static void
test_survives_cuts (gconstpointer data)
{
  try_changes (data, cut, N_CUTS);
}

static void
test_survives_fragments (gconstpointer data)
{
  try_changes (data, take_fragment, N_CUTS);
}

static void
test_survives_damage (gconstpointer data)
{
  try_changes (data, damage, N_DAMAGES);
}

/* NULL when there is no such folder. */
static GPtrArray *
list_fixtures (const char *format)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fixtures", format, NULL);
  g_autoptr (GFile) folder = g_file_new_for_path (path);

  return ballast_folder_list (folder, NULL, NULL, NULL);
}

static void
test_has_a_fixture (gconstpointer data)
{
  g_autoptr (GPtrArray) files = list_fixtures (data);

  g_assert_nonnull (files);
  g_assert_cmpuint (files->len, >, 0);
}

static void
test_examples_load_without_warnings (void)
{
  g_autoptr (GFile) folder =
      g_file_new_build_filename (g_test_get_dir (G_TEST_DIST), "..", "data", "examples", NULL);
  g_autoptr (GPtrArray) files = ballast_folder_list (folder, NULL, NULL, NULL);

  g_assert_nonnull (files);
  g_assert_cmpuint (files->len, >, 0);
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GPtrArray) series = ballast_folder_list (files->pdata[i], NULL, NULL, NULL);
      g_autoptr (BallastCapture) capture = series == NULL ? import_file (files->pdata[i]) : NULL;

      if (series != NULL)
        g_ptr_array_extend_and_steal (files, g_steal_pointer (&series));
      else
        assert_no_warnings (capture);
    }
}

static void
add_fixture_tests (const BallastImporter *importer, GFile *file, GPtrArray *fixtures)
{
  static const struct
  {
    const char *name;
    GTestDataFunc run;
  } checks[] = {
    { "detected", test_is_detected_without_a_name },
    { "encodings", test_encoding_changes_nothing },
    { "surroundings", test_surroundings_change_no_figure },
    { "prefixes", test_prefixes_change_no_figure },
    { "fragments", test_survives_fragments },
    { "cut", test_survives_cuts },
    { "damaged", test_survives_damage },
  };
  g_autofree char *name = g_file_get_basename (file);
  Fixture *fixture = g_new (Fixture, 1);

  *fixture = (Fixture){ importer, g_object_ref (file) };
  g_ptr_array_add (fixtures, fixture);
  for (guint i = 0; i < G_N_ELEMENTS (checks); i++)
    {
      g_autofree char *path =
          g_strdup_printf ("/shared/%s/%s/%s", importer->id, name, checks[i].name);

      g_test_add_data_func (path, fixture, checks[i].run);
    }
}

int
main (int argc, char *argv[])
{
  g_autoptr (GPtrArray) fixtures = NULL;
  guint n_importers;
  const BallastImporter *const *importers = ballast_get_importers (&n_importers);

  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/shared/examples", test_examples_load_without_warnings);

  fixtures = g_ptr_array_new_with_free_func (fixture_free);
  for (guint i = 0; i < n_importers; i++)
    {
      g_autoptr (GPtrArray) files = list_fixtures (importers[i]->id);
      g_autofree char *path = g_strdup_printf ("/shared/%s/has-a-fixture", importers[i]->id);

      g_test_add_data_func (path, importers[i]->id, test_has_a_fixture);
      for (guint j = 0; files != NULL && j < files->len; j++)
        add_fixture_tests (importers[i], files->pdata[j], fixtures);
    }

  return g_test_run ();
}
