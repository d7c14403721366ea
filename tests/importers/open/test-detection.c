/* Content alone decides the format, and what is no capture is refused. */

#include "importers/io/ballast-folder.h"
#include "tests/support/ballast-test.h"
#include "tests/support/scratch.h"

#define HEAD_SIZE (64 << 10)

static const struct
{
  const char *name;
  const char *text;
} others[] = {
  { "syslog", "Mar  3 10:15:01 loom systemd[1]: Started Session 12\n"
              "Mar  3 10:15:09 loom kernel: Out of memory: Killed process 4412\n" },
  { "logcat", "03-03 10:15:01.120  4412  4430 I art     : GC freed 2048(96KB) objects; paused 3\n"
              "03-03 10:15:01.480  4412  4412 D Loom    : TOTAL PSS: 4096\n" },
  { "access-log", "192.0.2.7 - - [03/Mar/2024:10:15:01 +0000] \"GET /a;b HTTP/1.1\" 200 512\n"
                  "192.0.2.8 - - [03/Mar/2024:10:15:02 +0000] \"GET / HTTP/1.1\" 404 64\n"
                  "192.0.2.8 - - [03/Mar/2024:10:15:03 +0000] \"GET /c HTTP/1.1\" 404 64\n" },
  { "game-log", "[10:15:01] loading level 3\n[10:15:02] heap size: 4096\n[10:15:02] frame 60\n" },
  { "build-log", "[1/2] Compiling loom.c\nloom.c:12:3: warning: unused variable\n[2/2] Linking\n" },
  { "java-trace", "java.lang.OutOfMemoryError: Java heap space\n\tat loom.Dye.mix(Dye.java:12)\n" },
  { "backtrace",
    "#0  0x00005555 in mix (n=3) at dye.c:12\n#1  0x00005600 in main () at loom.c:4\n" },
  { "ps", "  PID TTY          TIME CMD\n 4412 pts/0    00:00:01 loom\n" },
  { "free", "               total        used        free\nMem:         8000000     4000000     "
            "4000000\nSwap:              0           0           0\n" },
  { "meminfo", "MemTotal:        8000000 kB\nMemFree:         4000000 kB\n" },
  { "csv", "Name,Size,Count\nbobbin,4096,2\ndye,64,1\n" },
  { "tsv", "Name\tWeight\tCount\nbobbin\t4096\t2\ndye\t64\t1\n" },
  { "ini", "[memory]\nlimit = 4096\n; in bytes\npools = 2\n" },
  { "yaml", "process: loom\nthreads:\n  - name: main\n    samples: 3\n" },
  { "xml", "<?xml version=\"1.0\"?>\n<project><node id=\"1\"><row>3</row></node></project>\n" },
  { "html", "<!doctype html>\n<title>Heap</title>\n<p>Call graph</p>\n" },
  { "shell", "#!/bin/sh\nperf record -g ./loom; sleep 1\nexit 0\n" },
  { "assembly", "mix:\n  mov eax, 1 ; one\n  add eax, 2\n  ret\n" },
  { "minified-script", "var a=1;function f(n){return n+a};f(2);\n" },
  { "package-json",
    "{\"name\": \"loom\", \"version\": \"1.0.0\", \"scripts\": {\"test\": \"x\"}}\n" },
  { "json-schema",
    "{\"$schema\": \"https://loom.example/schema\", \"profiles\": [{\"name\": \"a\"}]}" },
  { "json-graph", "{\"nodes\": [{\"id\": 1, \"children\": [2]}], \"edges\": [], \"samples\": []}" },
  { "json-forum", "{\"meta\": {\"version\": 2}, \"threads\": [{\"name\": \"a\", \"posts\": 3}]}" },
  { "json-services", "{\"processes\": [{\"name\": \"loom\", \"pid\": 12}], \"unit\": \"a\"}" },
  { "json-animation", "{\"shared\": {\"frames\": [{\"name\": \"walk\"}]}, \"sprites\": []}" },
  { "json-notes", "{\"text\": \"{\\\"nodes\\\":[{\\\"callFrame\\\":{}}]} speedscope.app\"}" },
  { "json-lines", "{\"level\":\"info\",\"bytes\":12}\n{\"level\":\"warn\",\"bytes\":14}\n" },
  { "json-array", "[\n  1,\n  2\n]\n" },
  { "json-soil", "[\n  {\"name\": \"clay\", \"ph\": 6.5, \"depth\": {\"ts\": 2}}\n]\n" },
};

static void
assert_is_no_capture (const char *name, const char *text, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastCapture) capture = try_import_bytes (text, size, NULL, &error);

  if (capture != NULL)
    g_test_fail_printf ("%s was read as %s", name, ballast_capture_get_format (capture));
  else if (!g_error_matches (error, BALLAST_ERROR, BALLAST_ERROR_UNKNOWN_FORMAT))
    g_test_fail_printf ("%s was taken for a broken capture: %s", name, error->message);
}

static void
test_other_text_is_refused (gconstpointer data)
{
  guint i = GPOINTER_TO_UINT (data);

  assert_is_no_capture (others[i].name, others[i].text, strlen (others[i].text));
}

/* Every file below @path, which is relative to the tests. */
static GPtrArray *
list_tree (const char *path)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_file_new_build_filename (g_test_get_dir (G_TEST_DIST), path, NULL));
  for (guint i = 0; i < files->len;)
    if (ballast_file_is_folder (files->pdata[i]))
      {
        g_ptr_array_extend_and_steal (files,
                                      ballast_folder_list (files->pdata[i], NULL, NULL, NULL));
        g_ptr_array_remove_index (files, i);
      }
    else
      i++;

  g_assert_cmpuint (files->len, >, 0);
  return files;
}

/* The importers' own sources are the hardest case: they quote every marker. */
static void
test_sources_are_refused (gconstpointer path)
{
  g_autoptr (GPtrArray) files = list_tree (path);

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GBytes) text = g_file_load_bytes (files->pdata[i], NULL, NULL, NULL);

      assert_is_no_capture (g_file_peek_path (files->pdata[i]), g_bytes_get_data (text, NULL),
                            g_bytes_get_size (text));
    }
}

/* With a tie, the order of the importers would decide. */
static void
test_one_importer_fits_best (void)
{
  static const BallastImportOptions options = { 0 };
  g_autoptr (GPtrArray) files = list_tree ("fixtures");
  guint n_importers;
  const BallastImporter *const *importers = ballast_get_importers (&n_importers);

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (BallastInput) input = ballast_input_open (files->pdata[i], &options, NULL);
      const char *first = NULL, *rival = NULL;
      BallastMatch best = BALLAST_MATCH_NONE;

      for (guint j = 0; j < n_importers; j++)
        {
          BallastMatch match = importers[j]->sniff (ballast_input_peek (input, HEAD_SIZE));

          if (match < best || match == BALLAST_MATCH_NONE)
            continue;

          rival = match == best ? importers[j]->id : NULL;
          first = match == best ? first : importers[j]->id;
          best = match;
        }

      if (rival != NULL)
        g_test_fail_printf ("%s fits both %s and %s", g_file_peek_path (files->pdata[i]), first,
                            rival);
    }
}

/* The shared checks compare all that is read with no name at all. */
static void
test_names_do_not_mislead (void)
{
  static const char *const names[] = { "untitled", "a.json", "a.br", "a.folded", "perf.data" };
  g_autoptr (GPtrArray) files = list_tree ("fixtures");

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GBytes) bytes = g_file_load_bytes (files->pdata[i], NULL, NULL, NULL);
      GFile *folder = make_scratch_folder ("");
      gsize size;
      const char *data = g_bytes_get_data (bytes, &size);
      g_autoptr (BallastCapture) nameless = try_import_bytes (data, size, NULL, NULL);

      for (guint j = 0; nameless != NULL && j < G_N_ELEMENTS (names); j++)
        {
          GFile *file = write_scratch_file (folder, names[j], data, (gssize) size);
          g_autoptr (BallastCapture) named = import_file (file);

          g_assert_cmpstr (ballast_capture_get_format (named), ==,
                           ballast_capture_get_format (nameless));
          g_assert_cmpint (ballast_capture_get_metric (named, 0)->total, ==,
                           ballast_capture_get_metric (nameless, 0)->total);
        }
    }
}

int
main (int argc, char *argv[])
{
  static const char *const folders[] = { "../app", "../importers", "../model", "../widgets" };

  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/detection/one-importer-fits-best", test_one_importer_fits_best);
  g_test_add_func ("/detection/names-do-not-mislead", test_names_do_not_mislead);
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *path = g_strconcat ("/detection/refused/", others[i].name, NULL);

      g_test_add_data_func (path, GUINT_TO_POINTER (i), test_other_text_is_refused);
    }
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *name = g_path_get_basename (folders[i]);
      g_autofree char *path = g_strconcat ("/detection/sources/", name, NULL);

      g_test_add_data_func (path, folders[i], test_sources_are_refused);
    }

  return g_test_run ();
}
