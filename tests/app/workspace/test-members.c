#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "tests/app/workspace/folders.h"
#include "tests/support/ballast-test.h"

static char *
dup_log (guint first, guint last)
{
  GString *log = g_string_new (NULL);

  for (guint round = first; round <= last; round++)
    {
      g_autofree char *time = g_strdup_printf ("2026-05-01 09:%02u:00.000 +0000", round);
      g_autofree char *report = dup_report (70, time, round);

      g_string_append (log, report);
    }

  return g_string_free (log, FALSE);
}

typedef struct
{
  const char *path;
  guint first, last; /* rounds; none for a link */
} Entry;

/* The type is that of @name's extension. */
static GFile *
write_archive (GFile *folder, const char *name, const Entry *entries, guint n_entries)
{
  GFile *file = write_scratch_file (folder, name, "", 0);
  struct archive *archive = archive_write_new ();

  g_assert_cmpint (archive_write_set_format_filter_by_ext (archive, name), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_open_filename (archive, g_file_peek_path (file)), ==, ARCHIVE_OK);
  for (guint i = 0; i < n_entries; i++)
    {
      struct archive_entry *entry = archive_entry_new ();
      g_autofree char *text = dup_log (MAX (entries[i].first, 1), entries[i].last);

      archive_entry_set_pathname (entry, entries[i].path);
      archive_entry_set_mode (entry, (entries[i].last > 0 ? AE_IFREG : AE_IFLNK) | 0644);
      archive_entry_set_symlink (entry, entries[i].last > 0 ? NULL : g_file_peek_path (folder));
      archive_entry_set_size (entry, (la_int64_t) strlen (text));
      g_assert_cmpint (archive_write_header (archive, entry), ==, ARCHIVE_OK);
      archive_write_data (archive, text, strlen (text));
      archive_entry_free (entry);
    }

  archive_write_free (archive);
  return file;
}

#define TABLE(event, count)                                                                        \
  "Event: " event " (type 1, config 0)\nSamples: 1\nEvent count: " #count "\n\n"                   \
  "Overhead  Command  Pid  Tid  Shared Object  Symbol\n"                                           \
  "100.00%   kart     7    7    libkart.so     steer\n\n"
#define REPORT(tables) "Cmdline: simpleperf record\nArch: arm64\n" tables

static void
test_events_count_through_reports (void)
{
  static const char text[] = REPORT (TABLE ("cpu-cycles", 10))
      REPORT (TABLE ("page-faults", 20) TABLE ("cpu-cycles", 30)) REPORT (TABLE ("cpu-cycles", 40));
  GFile *file = write_scratch_file (make_scratch_folder (""), "reports.txt", text, -1);
  g_autoptr (GHashTable) choices = g_hash_table_new (g_str_hash, g_str_equal);
  const BallastImportOptions options = { .choices = choices };

  for (guint number = 3; number <= 4; number++)
    {
      g_autofree char *event = g_strdup_printf ("cpu-cycles#%u", number);
      g_autoptr (BallastCapture) capture = NULL;

      g_hash_table_insert (choices, "event", event);
      capture = ballast_import_file (file, &options, NULL);
      g_assert_nonnull (capture);
      g_assert_cmpint (
          ballast_capture_get_metric (capture, ballast_capture_get_default_metric (capture))->total,
          ==, 10 * (gint64) number);
    }

  g_hash_table_insert (choices, "event", "cpu-cycles#2");
  g_assert_null (ballast_import_file (file, &options, NULL));
}

static void
test_log (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autofree char *three = dup_log (1, 3);
  g_autofree char *two = dup_log (4, 5);
  g_autoptr (BallastCapture) second = import_text_choosing (three, "member", "2");
  g_autoptr (BallastCapture) unasked = import_text (three);

  write_scratch_file (folder, "a", three, -1);
  write_scratch_file (folder, "b", two, -1);
  assert_arranged (folder, "a", BALLAST_WANT_ANY, "a #1 a #2 a #3");
  assert_arranged (folder, "b", BALLAST_WANT_COMPARISON, "b #1 | b #2");
  assert_arranged (folder, "b a", BALLAST_WANT_SERIES, "a #1 a #2 a #3 b #1 b #2");
  assert_arranged (folder, "a#3 b#1", BALLAST_WANT_COMPARISON, "a #3 | b #1");

  g_assert_cmpint (get_total (second, "bytes") - get_total (unasked, "bytes"), ==, 1 << 20);
  assert_no_warnings (second);
  assert_warns (unasked, "several reports, and number 1");
}

#define FAILURE "malloc_history[9]: [fatal] unable to read input graph\n"

static void
test_failed_readings (void)
{
  GFile *folder = make_scratch_folder (""), *stages = make_scratch_folder ("");
  g_autofree char *three = dup_log (1, 3);
  g_autofree char *log = g_strconcat (FAILURE, three, NULL);
  g_autoptr (BallastCapture) unasked = import_text (log);

  write_scratch_file (folder, "a", log, -1);
  assert_arranged (folder, "a", BALLAST_WANT_SERIES, "a #1 a #2 a #3 -a #line-1:failed");
  assert_warns (unasked, "The capture failed");

  write_round (stages, "start.txt", 1);
  write_round (stages, "menu.txt", 2);
  write_round (stages, "end.txt", 5);
  write_scratch_file (stages, "lobby.txt", FAILURE, -1);
  write_scratch_file (stages, "race.txt", "", 0);
  write_scratch_file (stages, "stderr.log", "", 0);
  assert_arranged (
      stages, ".", BALLAST_WANT_SERIES,
      "start.txt menu.txt end.txt -lobby.txt:failed -race.txt:failed -stderr.log:stray");
}

static void
test_folders_in_archive (void)
{
  static const Entry entries[] = {
    { "runs/after/1", 3, 3 },
    { "runs/after/2", 4, 4 },
    { "runs/before/1", 1, 1 },
    { "runs/before/2", 2, 2 },
  };
  GFile *folder = make_scratch_folder ("");

  write_archive (folder, "s.zip", entries, G_N_ELEMENTS (entries));
  assert_arranged (folder, "s.zip", BALLAST_WANT_COMPARISON, "before/1 before/2 | after/1 after/2");
  assert_arranged (folder, "s.zip", BALLAST_WANT_ANY, "before/1 before/2 | after/1 after/2");
  assert_arranged (folder, "s.zip#after/2 s.zip#before/1", BALLAST_WANT_COMPARISON,
                   "after/2 | before/1");
}

static void
test_names_in_any_locale (void)
{
  static const Entry entries[] = { { "开始", 1, 1 }, { "café", 2, 2 } };
  GFile *folder = make_scratch_folder ("");

  g_assert_nonnull (setlocale (LC_CTYPE, "C.UTF-8"));
  write_archive (folder, "s.zip", entries, G_N_ELEMENTS (entries));
  g_assert_nonnull (setlocale (LC_CTYPE, "C"));
  assert_arranged (folder, "s.zip", BALLAST_WANT_COMPARISON, "开始 | café");
}

static void
test_archives (void)
{
  static const char *const names[] = { "s.zip", "s.tar", "s.tar.gz", "s.tar.xz", "s.tar.bz2" };
  static const Entry entries[] = {
    { "run/late/log", 3, 4 },  { "run/late/r2", 2, 2 },   { "__MACOSX/run/late/r2", 9, 9 },
    { "run/late/._r2", 9, 9 }, { "./run/late/r1", 1, 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      GFile *folder = make_scratch_folder ("");
      g_autofree char *pair = g_strdup_printf ("%s#r1 %s#log#2", names[i], names[i]);

      write_archive (folder, names[i], entries, G_N_ELEMENTS (entries));
      assert_arranged (folder, names[i], BALLAST_WANT_SERIES, "r1 r2 log#1 log#2");
      assert_arranged (folder, pair, BALLAST_WANT_COMPARISON, "r1 | log#2");
    }
}

static void
test_archive_of_one (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastCapture) capture =
      import_file (write_archive (folder, "one.zip", &(Entry){ "heap.txt", 2, 2 }, 1));

  g_assert_cmpint (get_total (capture, "count"), ==, 13);
  assert_arranged (folder, "one.zip", BALLAST_WANT_ANY, "one.zip");
}

static void
test_archive_beside_its_files (void)
{
  static const Entry entries[] = { { "r1", 1, 1 }, { "r2", 2, 2 } };
  GFile *folder = make_scratch_folder ("");

  write_round (folder, "r1", 1);
  write_round (folder, "r2", 2);
  write_round (folder, "r3", 3);
  write_archive (folder, "sent.zip", entries, G_N_ELEMENTS (entries));
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "r1 r2 r3 -r1:duplicate -r2:duplicate");
}

static void
test_entries_stay_inside (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autofree char *outside = g_build_filename (g_file_peek_path (folder), "r1", NULL);
  g_autofree char *upward = g_strconcat ("../../../../..", outside, NULL);
  const Entry entries[] = { { "link" }, { "link/r1", 1, 1 }, { upward, 2, 2 }, { outside, 3, 3 } };
  g_autoptr (BallastBatch) batch = NULL;

  write_archive (folder, "s.tar", entries, G_N_ELEMENTS (entries));
  batch = read_batch (folder, "s.tar", BALLAST_WANT_ANY);
  g_assert_false (g_file_test (outside, G_FILE_TEST_EXISTS));
  g_assert_cmpuint (batch->arrangement->place.sides[BALLAST_SIDE_B]->len, ==, 1);
}

static void
test_cut_archive_is_refused (void)
{
  static const Entry entries[] = { { "r1", 1, 9 }, { "r2", 10, 19 } };
  GFile *folder = make_scratch_folder ("");
  GFile *whole = write_archive (folder, "s.tar", entries, G_N_ELEMENTS (entries));
  g_autoptr (GBytes) bytes = g_file_load_bytes (whole, NULL, NULL, NULL);
  g_autoptr (BallastBatch) batch = NULL;

  write_scratch_file (folder, "cut.tar", g_bytes_get_data (bytes, NULL), 6000);
  batch = read_batch (folder, "cut.tar", BALLAST_WANT_SERIES);
  g_assert_error (batch->arrangement->refusal, BALLAST_ERROR, BALLAST_ERROR_MALFORMED);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workspace/members/log", test_log);
  g_test_add_func ("/workspace/members/numbered-events", test_events_count_through_reports);
  g_test_add_func ("/workspace/members/failed-readings", test_failed_readings);
  g_test_add_func ("/workspace/members/folders-in-archive", test_folders_in_archive);
  g_test_add_func ("/workspace/members/any-locale", test_names_in_any_locale);
  g_test_add_func ("/workspace/members/archives", test_archives);
  g_test_add_func ("/workspace/members/archive-of-one", test_archive_of_one);
  g_test_add_func ("/workspace/members/beside-its-files", test_archive_beside_its_files);
  g_test_add_func ("/workspace/members/stay-inside", test_entries_stay_inside);
  g_test_add_func ("/workspace/members/cut-archive", test_cut_archive_is_refused);
  return g_test_run ();
}
