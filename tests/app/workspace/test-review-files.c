#include <glib/gstdio.h>

#include "model/view/ballast-view.h"
#include "tests/app/workspace/reviews.h"
#include "widgets/charts/ballast-charts.h"

#ifdef G_OS_UNIX
#include <sys/resource.h>
#include <sys/stat.h>
#endif

#define SAME BALLAST_PRESENCE_SAME
#define CHANGED BALLAST_PRESENCE_CHANGED
#define MISSING BALLAST_PRESENCE_MISSING
#define ORCHARD (320 << 10)
#define NOBODY 65534

#define CAPTURE(review, index) ((BallastReviewCapture *) (review)->captures->pdata[index])
#define FINDING(review, index) ((BallastFinding *) (review)->findings->pdata[index])

static void
assert_joined (BallastReview *review, guint index)
{
  g_autoptr (BallastCapture) capture =
      ballast_review_capture_import (CAPTURE (review, index), NULL, NULL, NULL, NULL);

  assert_capture (review, index, SAME, ORCHARD);
  g_assert_cmpstr (ballast_capture_get_format (capture), ==, "memgraph");
}

static void
assert_version_1 (BallastReview *review)
{
  static const gint64 totals[] = { 50, 138, 123, ORCHARD, 5, 310, 9 };
  g_autoptr (BallastViewState) state = ballast_review_dup_state (review, FINDING (review, 0));
  g_auto (GStrv) arguments = ballast_view_state_dup_arguments (state);
  g_autofree char *view = g_strjoinv (" ", arguments);

  g_assert_cmpuint (review->captures->len, ==, 8);
  for (guint i = 0; i < G_N_ELEMENTS (totals); i++)
    assert_capture (review, i, SAME, totals[i]);
  assert_joined (review, 3);
  assert_capture (review, 7, MISSING, 0);
  g_assert_cmpstr (CAPTURE (review, 1)->label, ==, "Level 2");
  g_assert_cmpstr (CAPTURE (review, 4)->symbols[0], ==, g_file_peek_path (at ("v1/symbols")));

  g_assert_cmpuint (review->findings->len, ==, 4);
  g_assert_cmpstr (FINDING (review, 0)->title, ==, "decode grew 88, +220%");
  g_assert_cmpstr (FINDING (review, 0)->note, ==, "第二关\nВторая строка");
  g_assert_cmpuint (FINDING (review, 0)->n_before, ==, 1);
  g_assert_cmpstr (view, ==,
                   "--metric=samples --group=stack --drop=idle --focus=main --merge=draw "
                   "--hide=^std:: --collapse-recursion --invert --zoom=decode --search=dec.* "
                   "--regex --chart=flame --flip --select=decode --callout=decode=Here "
                   "--budget=1.2GiB --known=decode=Cached on purpose --mode=merged --shares");
  g_assert_null (FINDING (review, 1)->note);
  g_assert_true (FINDING (review, 1)->is_series);
  g_assert_cmpstr (FINDING (review, 1)->state->subject, ==, "decode");
  g_assert_cmpstr (FINDING (review, 3)->note, ==, "The note stays.");
}

static void
test_version_1 (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = NULL;
  g_autoptr (BallastReview) copy = NULL;

  copy_reviews ("v1");
  if (with_captures)
    erase ("v1/captures");

  review = load (with_captures ? "v1/version-1-with-captures.ballast" : "v1/version-1.ballast");
  assert_version_1 (review);
  copy = ballast_review_copy (review);
  g_clear_pointer (&review, ballast_review_free);
  g_assert_cmpint (copy->is_bundle, ==, with_captures != NULL);

  for (gboolean packs = FALSE; packs <= TRUE; packs++)
    {
      g_autoptr (BallastReview) again = NULL;

      save (copy, "else/where/again", packs | BALLAST_SAVE_LEAVING_OUT);
      again = load ("else/where/again");
      assert_version_1 (again);
    }
}

static void
test_lineup (gconstpointer unused)
{
  g_autoptr (GPtrArray) cache = ballast_review_cache_new ();
  g_autoptr (BallastReview) review = NULL;
  g_autoptr (BallastLineup) pair = NULL;
  g_autoptr (BallastLineup) series = NULL;
  g_autoptr (BallastView) view = NULL;
  g_autoptr (GError) error = NULL;

  copy_reviews ("v1");
  review = load ("v1/version-1.ballast");
  pair = ballast_review_import_lineup (review, FINDING (review, 0), cache, NULL, NULL);
  series = ballast_review_import_lineup (review, FINDING (review, 1), cache, NULL, NULL);
  g_assert_cmpuint (pair->n_before, ==, 1);
  g_assert_true (pair->captures->pdata[1] == series->captures->pdata[1]);
  g_assert_null (cache->pdata[2]);

  view = ballast_view_new_for_lineup (series, FINDING (review, 1)->state, ballast_charts,
                                      BALLAST_VIEW_ALL, NULL, NULL, NULL);
  g_assert_cmpint (view->series->totals[2], ==, 310);
  g_assert_cmpstr (view->series->labels[2], ==, "Pasted");

  g_assert_null (ballast_review_import_lineup (review, FINDING (review, 3), NULL, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static void
test_version_2 (gconstpointer unused)
{
  g_autoptr (BallastReview) review = NULL;
  g_autoptr (BallastLineup) lineup = NULL;
  g_autoptr (BallastView) view = NULL;

  copy_reviews ("v2");
  review = load ("v2/version-2.ballast");
  lineup = ballast_review_import_lineup (review, FINDING (review, 0), NULL, NULL, NULL);
  view = ballast_view_new_for_lineup (lineup, FINDING (review, 0)->state, ballast_charts,
                                      BALLAST_VIEW_ALL, NULL, NULL, NULL);

  /* Of six samples, three are in the range, and two of those on the thread. */
  g_assert_cmpint (view->total, ==, 2000000);
}

/* Of a file, a folder of logs, one of those logs and joined reports. */
static void
save_every_kind (const char *path, gboolean with_captures)
{
  g_autoptr (BallastReview) review = NULL;

  copy_reviews ("v1");
  move ("v1/captures", "old/数据 files");
  review = make_review ("old/数据 files/before.folded", "old/数据 files/log",
                        "old/数据 files/log/1.br", "old/数据 files/reports", NULL);
  save (review, path, with_captures);
}

static void
assert_every_kind (BallastReview *review)
{
  assert_capture (review, 0, SAME, 50);
  assert_capture (review, 1, SAME, 123);
  assert_capture (review, 2, SAME, 123);
  assert_joined (review, 3);
}

static void
test_moved_folder (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = NULL;

  save_every_kind ("old/notes/r.ballast", with_captures != NULL);
  move ("old", "far/away");
  if (with_captures)
    erase ("far/away/数据 files");

  review = load ("far/away/notes/r.ballast");
  assert_every_kind (review);
}

static void
test_captures_beside (gconstpointer unused)
{
  g_autoptr (BallastReview) review = NULL;

  save_every_kind ("r.ballast", FALSE);
  move ("r.ballast", "mail/r.ballast");
  move ("old/数据 files/before.folded", "mail/before.folded");
  move ("old/数据 files/log/0.br", "mail/0.br");
  move ("old/数据 files/log/1.br", "mail/1.br");
  move ("old/数据 files/reports", "mail/reports");

  review = load ("mail/r.ballast");
  assert_every_kind (review);
}

static void
test_namesake_is_not_taken (gconstpointer unused)
{
  g_autoptr (BallastReview) review = NULL;

  save_every_kind ("r.ballast", FALSE);
  erase ("old");
  put ("before.folded", "main;other 1\n");
  review = load ("r.ballast");
  assert_capture (review, 0, MISSING, 0);
}

static void
test_relocate (gconstpointer unused)
{
  static const char *const places[][4] = {
    { "new", "new", "new/log", "new" },
    { "new/before.folded", "new/log", "new/log/0.br", "new/reports" },
    { "new/renamed", "new/log/1.br", "new/log/1.br", "new/reports/heap.txt" },
  };

  save_every_kind ("r.ballast", FALSE);
  move ("old/数据 files", "new");
  put ("new/renamed", "main;load;decode 40\nmain;draw 10\n");
  put ("unrelated/one.folded", "main 1\n");

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autoptr (BallastReview) review = load ("r.ballast");
      g_autoptr (BallastReview) again = NULL;

      ballast_review_capture_relocate (CAPTURE (review, 0), at ("unrelated"));
      assert_capture (review, 0, MISSING, 0);
      ballast_review_capture_relocate (CAPTURE (review, 0), at ("new/after.folded"));
      assert_capture (review, 0, CHANGED, 138);
      g_clear_pointer (&review, ballast_review_free);

      review = load ("r.ballast");
      for (guint j = 0; j < 4; j++)
        ballast_review_capture_relocate (CAPTURE (review, j), at (places[i][j]));
      assert_every_kind (review);
      save (review, "again.ballast", FALSE);
      again = load ("again.ballast");
      assert_every_kind (again);
    }
}

static void
test_folder_gains_a_capture (gconstpointer unused)
{
  g_autoptr (BallastReview) review = NULL;

  save_every_kind ("r.ballast", FALSE);
  put ("old/数据 files/log/2.br", "# capture: later\nIndex,Parent,Size\n1,,5\n");
  put ("old/数据 files/reports/other.folded", "main 1\n");
  review = load ("r.ballast");
  assert_every_kind (review);
}

static void
test_changed_and_missing (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = NULL;

  save_every_kind ("r.ballast", FALSE);
  put ("old/数据 files/before.folded", "main 1\n");
  move ("old/数据 files/log/0.br", "aside/0.br");
  move ("old/数据 files/reports", "aside/reports");

  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (BallastReview) flagged = load ("r.ballast");

      assert_capture (flagged, 0, CHANGED, 1);
      assert_capture (flagged, 1, CHANGED, 3);
      assert_capture (flagged, 3, MISSING, 0);
      g_assert_cmpstr (FINDING (flagged, 3)->note, ==, "A note");
      save (flagged, "r.ballast", (with_captures != NULL) | BALLAST_SAVE_LEAVING_OUT);
    }

  move ("aside/reports", "old/数据 files/reports");
  review = load ("r.ballast");
  assert_joined (review, 3);
  ballast_review_capture_relocate (CAPTURE (review, 0),
                                   put ("first", "main;load;decode 40\nmain;draw 10\n"));
  assert_capture (review, 0, SAME, 50);
}

static void
test_gone_before_first_save (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = make_review ("gone.folded", NULL);
  g_autoptr (BallastReview) again = NULL;

  save (review, "r.ballast", (with_captures != NULL) | BALLAST_SAVE_LEAVING_OUT);
  assert_capture (review, 0, MISSING, 0);
  again = load ("r.ballast");
  assert_capture (again, 0, MISSING, 0);
  g_assert_cmpstr (FINDING (again, 0)->note, ==, "A note");
}

static void
test_odd_text (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = ballast_review_new ();
  g_autoptr (BallastReview) again = NULL;
  g_autoptr (GString) odd = g_string_new ("\\u0000 \\ </b>&amp; %s%n =1 😀 汉字 яя \xe2\x80\xa8");
  BallastFinding *finding =
      ballast_review_add_finding (review, "bad \xff", ballast_view_state_new ());

  for (int c = 1; c < 128; c++)
    g_string_append_c (odd, (char) c);
  finding->note = g_strdup (odd->str);
  ballast_list_add (&finding->state->callouts, odd->str);
  g_array_append_val (finding->captures, review->captures->len);
  ballast_review_add_capture (review, odd->str)->text = g_bytes_new ("a\0b\xff", 4);
  ballast_review_add_capture (review, "")->text = g_bytes_new (NULL, 0);

  save (review, "r.ballast", with_captures != NULL);
  again = load ("r.ballast");
  g_assert_cmpstr (FINDING (again, 0)->title, ==, "bad \xef\xbf\xbd");
  g_assert_cmpstr (FINDING (again, 0)->note, ==, odd->str);
  g_assert_cmpstr (FINDING (again, 0)->state->callouts[0], ==, odd->str);
  g_assert_cmpstr (CAPTURE (again, 0)->label, ==, odd->str);
  g_assert_true (g_bytes_equal (CAPTURE (again, 0)->text, CAPTURE (review, 0)->text));
  g_assert_cmpuint (g_bytes_get_size (CAPTURE (again, 1)->text), ==, 0);
}

static void
test_edited_by_hand (gconstpointer unused)
{
  g_autoptr (BallastReview) review = NULL;

  put ("a.folded", "main 3\n");
  put ("r", "\xef\xbb\xbf\r\n{\"captures\":[{\"label\":\"\\ud800 "
            "\\ud83d\\ude00\",\"path\":\"a.folded\"}],\r\n"
            "\"findings\":[{\"title\":\"\",\"note\":null,\"captures\":[0],\"later\":[1.5]}],"
            "\"format\":\"ballast-review\",\"version\":1}");
  review = load ("r");
  assert_capture (review, 0, SAME, 3);
  g_assert_true (g_utf8_validate (CAPTURE (review, 0)->label, -1, NULL));
}

static void
test_not_reviews (gconstpointer unused)
{
  static const char *const texts[] = {
    "",
    "main 3\n",
    "[]",
    "7",
    "{}",
    "{\"version\": 9, \"format\": \"other\"}",
    "{\"note\": \"\\\"format\\\": \\\"ballast-review\\\"\"}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_assert_false (ballast_review_file_is_review (put ("r.ballast", texts[i])));
      assert_load_fails ("r.ballast", "not a Ballast review");
    }

  g_assert_false (ballast_review_file_is_review (at (".")));
  g_assert_false (ballast_review_file_is_review (at ("absent")));
}

static void
test_broken (gconstpointer unused)
{
#define ONE                                                                                        \
  "\"captures\": [{\"label\": \"a\", \"text\": \"a 1\"}], \"findings\": [{\"title\": \"t\", "
  static const char *const cases[][2] = {
    { "\n\n\"captures\": [", "Line 3: the review's JSON is broken" },
    { "\"captures\": {}}", "“captures”" },
    { "\"known\": [1]}", "“known”" },
    { "\"version\": \"1\"}", "“version”" },
    { "\"captures\": [{\"label\": \"a\"}]}", "Capture 1: “path”" },
    { "\"captures\": [{\"path\": \"a\"}]}", "Capture 1: “label”" },
    { "\"captures\": [{\"label\": \"a\", \"path\": \"//a\"}]}", "Capture 1: “path”" },
    { "\"captures\": [{\"label\": \"a\", \"path\": \"a\", \"sha256\": \"../a\"}]}", "“sha256”" },
    { ONE "\"captures\": []}]}", "Finding 1: “captures”" },
    { ONE "\"captures\": [1]}]}", "Finding 1: “captures”" },
    { ONE "\"captures\": [-1]}]}", "Finding 1: “captures”" },
    { ONE "\"captures\": [4294967296]}]}", "Finding 1: “captures”" },
    { ONE "\"captures\": [0], \"before\": 1}]}", "Finding 1: “before”" },
    { ONE "\"captures\": [0], \"view\": {\"zoom\": 1}}]}", "Finding 1: The view's “zoom”" },
  };
  g_autofree char *brackets = g_strnfill (100000, '[');
  g_autofree char *deep = g_strconcat (REVIEW_HEAD "\"a\": ", brackets, NULL);
  g_autoptr (GString) wide = g_string_new (REVIEW_HEAD "\"a\": [");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (REVIEW_HEAD, cases[i][0], NULL);

      g_assert_true (ballast_review_file_is_review (put ("r", text)));
      assert_load_fails ("r", cases[i][1]);
    }

  put ("r", deep);
  assert_load_fails ("r", "nested up to 32 deep");
  for (guint i = 0; i < 1000000; i++)
    g_string_append (wide, "0,");
  put ("r", wide->str);
  assert_load_fails ("r", "up to 1000000 values");
}

static void
test_mutations (gconstpointer with_captures)
{
  const char *path = with_captures ? "v1/version-1-with-captures.ballast" : "v1/version-1.ballast";
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GBytes) bytes = NULL;
  guint n_refused = 0;
  gsize size;

  copy_reviews ("v1");
  bytes = g_file_load_bytes (at (path), NULL, NULL, NULL);
  size = g_bytes_get_size (bytes);
  for (guint i = 0; i < 200; i++)
    {
      g_autofree char *data = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
      gint32 place = g_rand_int_range (random, 0, (gint32) size);
      g_autoptr (BallastReview) review = NULL;
      g_autoptr (GError) error = NULL;

      data[place] = "\"{}[],09-\\\xff"[i % 12];
      g_file_set_contents_full (g_file_peek_path (at (path)), data,
                                i % 8 == 0 ? place : (gssize) size, G_FILE_SET_CONTENTS_NONE, 0644,
                                NULL);
      review = ballast_review_file_load (at (path), NULL, &error);
      g_assert_true ((review == NULL) == (error != NULL));
      n_refused += review == NULL;
    }

  g_assert_cmpuint (n_refused, >=, 25);
}

/* "r.ballast" stays as it is, and nothing is left beside it. */
static void
assert_save_fails (BallastReview *review,
                   gboolean with_captures,
                   GCancellable *cancellable,
                   const char *part_of_message)
{
  g_autofree char *before = slurp ("r.ballast"), *after = NULL;
  g_autoptr (GError) error = NULL;
  guint n_files = count_files (".");

  g_assert_false (
      ballast_review_file_save (review, at ("r.ballast"), with_captures, cancellable, &error));
  if (strstr (error->message, part_of_message) == NULL)
    g_assert_cmpstr (error->message, ==, part_of_message);

  after = slurp ("r.ballast");
  g_assert_cmpstr (after, ==, before);
  g_assert_cmpuint (count_files ("."), ==, n_files);
}

static void
test_newer_version (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = ballast_review_new ();

  g_assert_true (ballast_review_file_is_review (
      put ("r.ballast", "{\"format\": \"ballast-review\", \"version\": 3, \"captures\": 7}")));
  assert_load_fails ("r.ballast", "version 3, and this Ballast reads up to version 2");
  assert_save_fails (review, with_captures != NULL, NULL, "version 3");
}

static void
test_refused_saves (gconstpointer with_captures)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (BallastReview) review = NULL;

  put ("r.ballast", "main 1\n");
  review = make_review ("r.ballast", NULL);
  g_cancellable_cancel (cancelled);
  assert_save_fails (review, with_captures != NULL, cancelled, "cancelled");
  g_assert_cmpint (CAPTURE (review, 0)->presence, ==, SAME);
  assert_save_fails (review, with_captures != NULL, NULL, "one of the review's captures");
}

#ifdef G_OS_UNIX
static void
test_full_disk (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = NULL;
  struct rlimit usual, full;

  put ("a.folded", "main 1\n");
  review = make_review ("a.folded", NULL);

  /* GIO's own replacing would write through a link in place. */
  put ("target", "The old file");
  g_assert_true (g_file_make_symbolic_link (at ("r.ballast"), "target", NULL, NULL));

  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  getrlimit (RLIMIT_FSIZE, &usual);
  full = (struct rlimit){ 100, usual.rlim_max };
  setrlimit (RLIMIT_FSIZE, &full);
  assert_save_fails (review, with_captures != NULL, NULL,
                     "not saved, and the existing file is unchanged");
  setrlimit (RLIMIT_FSIZE, &usual);

  save (review, "r.ballast", with_captures != NULL);
  g_assert_true (ballast_review_file_is_review (at ("target")));
}

static void
test_no_permission (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = ballast_review_new ();
  const char *folder = g_file_peek_path (at ("."));
  const char *path = g_file_peek_path (put ("r.ballast", "The old file"));
  gboolean is_root = geteuid () == 0;
  GStatBuf status;

  g_chmod (path, 0666);
  g_chmod (folder, 0555);
  if (is_root && (seteuid (NOBODY) != 0 || !g_file_query_exists (at ("r.ballast"), NULL)))
    g_test_skip ("Nothing is forbidden to root, and no other user will do");
  else
    assert_save_fails (review, with_captures != NULL, NULL, "Permission denied");
  g_assert_true (!is_root || seteuid (0) == 0);
  g_chmod (folder, 0755);

  g_chmod (path, 0400);
  if (!is_root)
    assert_save_fails (review, with_captures != NULL, NULL, "read-only");

  g_chmod (path, 0600);
  save (review, "r.ballast", with_captures != NULL);
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
}

static void
test_pipe_is_not_read (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = NULL;

  g_assert_cmpint (mkfifo (g_file_peek_path (at ("pipe")), 0600), ==, 0);
  g_assert_false (ballast_review_file_is_review (at ("pipe")));
  put ("r", REVIEW_HEAD "\"captures\": [{\"label\": \"a\", \"path\": \"pipe\"}]}");
  review = load ("r");
  assert_capture (review, 0, MISSING, 0);
  save (review, "r", (with_captures != NULL) | BALLAST_SAVE_LEAVING_OUT);
}
#endif

static void
add_for_both (const char *name, GTestDataFunc test)
{
  g_autofree char *plain = g_strconcat ("/review/plain/", name, NULL);
  g_autofree char *bundle = g_strconcat ("/review/bundle/", name, NULL);

  add_review_test (plain, test, FALSE);
  add_review_test (bundle, test, TRUE);
}

int
main (int argc, char *argv[])
{
  init_review_tests (&argc, &argv);
  add_for_both ("version-1", test_version_1);
  add_for_both ("moved-folder", test_moved_folder);
  add_for_both ("changed-and-missing", test_changed_and_missing);
  add_for_both ("gone-before-first-save", test_gone_before_first_save);
  add_for_both ("odd-text", test_odd_text);
  add_for_both ("mutations", test_mutations);
  add_for_both ("newer-version", test_newer_version);
  add_for_both ("refused-saves", test_refused_saves);
#ifdef G_OS_UNIX
  add_for_both ("full-disk", test_full_disk);
  add_for_both ("no-permission", test_no_permission);
  add_for_both ("pipe-is-not-read", test_pipe_is_not_read);
#endif
  add_review_test ("/review/lineup", test_lineup, FALSE);
  add_review_test ("/review/version-2", test_version_2, FALSE);
  add_review_test ("/review/captures-beside", test_captures_beside, FALSE);
  add_review_test ("/review/namesake-is-not-taken", test_namesake_is_not_taken, FALSE);
  add_review_test ("/review/relocate", test_relocate, FALSE);
  add_review_test ("/review/folder-gains-a-capture", test_folder_gains_a_capture, FALSE);
  add_review_test ("/review/edited-by-hand", test_edited_by_hand, FALSE);
  add_review_test ("/review/not-reviews", test_not_reviews, FALSE);
  add_review_test ("/review/broken", test_broken, FALSE);
  return run_review_tests ();
}
