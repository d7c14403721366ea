/* What a review keeps when the files under it change. */

#include "app/workspace/ballast-review-bundle.h"
#include "tests/app/workspace/reviews.h"

#define SAME BALLAST_PRESENCE_SAME
#define STACKS "main 7\n"
#define OTHER "main 9\n"
#define CAPTURE(review, index) ((BallastReviewCapture *) (review)->captures->pdata[index])

static void
assert_asks (BallastReview *review, const char *path, BallastSaveFlags flags, int code)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (ballast_review_file_save (review, at (path), flags, NULL, &error));
  g_assert_error (error, G_IO_ERROR, code);
}

static void
assert_packed (const char *path, const char *text)
{
  g_autoptr (BallastReview) review = load (path);
  g_autofree char *unpacked = NULL;

  g_assert_nonnull (CAPTURE (review, 0)->entry);
  g_assert_true (
      g_file_load_contents (CAPTURE (review, 0)->file, NULL, &unpacked, NULL, NULL, NULL));
  g_assert_cmpstr (unpacked, ==, text);
}

static BallastReview *
pack_stacks (void)
{
  BallastReview *review;

  put ("a.folded", STACKS);
  review = make_review ("a.folded", NULL);
  save (review, "r.ballast", TRUE);
  return review;
}

static void
test_packed_stays (gconstpointer unused)
{
  g_autoptr (BallastReview) review = pack_stacks ();
  g_autoptr (BallastReview) opened = load ("r.ballast");

  put ("a.folded", OTHER);
  save (review, "r.ballast", FALSE);
  assert_packed ("r.ballast", STACKS);
  erase ("a.folded");
  save (review, "r.ballast", FALSE);
  assert_packed ("r.ballast", STACKS);

  erase ("cache");
  save (opened, "else/copy.ballast", FALSE);
  assert_packed ("else/copy.ballast", STACKS);

  /* Now only the cache has it. */
  erase ("else");
  save (opened, "else/copy.ballast", FALSE);
  erase ("cache");
  assert_packed ("else/copy.ballast", STACKS);
}

static void
test_entries_keep_their_names (gconstpointer unused)
{
  g_autoptr (BallastReview) review = pack_stacks ();

  ballast_review_add_capture (review, "b")->file = g_object_ref (put ("b/a.folded", OTHER));
  g_ptr_array_insert (review->captures, 0, g_ptr_array_steal_index (review->captures, 1));
  save (review, "r.ballast", FALSE);
  g_assert_cmpstr (CAPTURE (review, 0)->entry, ==, "captures/1/a.folded");
  g_assert_cmpstr (CAPTURE (review, 1)->entry, ==, "captures/0/a.folded");
}

static void
test_damaged_file_is_replaced (gconstpointer unused)
{
  g_autoptr (BallastReview) review = pack_stacks ();
  g_autofree char *data = NULL;
  gsize size, offset = 0;

  g_assert_true (g_file_load_contents (at ("r.ballast"), NULL, &data, &size, NULL, NULL));
  while (memcmp (data + offset, "PK\1\2", 4) != 0)
    offset++;

  /* The last entry ends in 16 bytes that describe it. */
  data[offset - 16 - 5] ^= 1;
  g_assert_true (
      g_file_set_contents (g_file_peek_path (at ("r.ballast")), data, (gssize) size, NULL));
  assert_load_fails ("r.ballast", "damaged");
  save (review, "r.ballast", FALSE);
  assert_packed ("r.ballast", STACKS);
}

static void
test_unpackable (gconstpointer unused)
{
  G_GNUC_UNUSED g_autoptr (BallastReview) packed = pack_stacks ();
  g_autoptr (BallastReview) review = load ("r.ballast");
  g_autoptr (BallastReview) again = NULL;

  erase (".");
  put ("other", OTHER);
  assert_asks (review, "r.ballast", 0, G_IO_ERROR_PARTIAL_INPUT);
  g_assert_cmpuint (count_files ("."), ==, 1);

  save (review, "r.ballast", BALLAST_SAVE_LEAVING_OUT);
  save (review, "r.ballast", 0);
  again = load ("r.ballast");
  assert_capture (again, 0, BALLAST_PRESENCE_MISSING, 0);
  g_assert_true (g_file_equal (CAPTURE (again, 0)->file, at ("a.folded")));
}

static void
test_changed_on_disk (gconstpointer with_captures)
{
  g_autoptr (BallastReview) mine = make_review ("a.folded", NULL);
  g_autoptr (BallastReview) theirs = NULL;

  put ("a.folded", STACKS);
  save (mine, "r.ballast", with_captures != NULL);
  theirs = load ("r.ballast");
  save (theirs, "r.ballast", 0);
  save (mine, "r.ballast", 0);

  ballast_text_set (&theirs->settings->budget, "1GiB");
  save (theirs, "r.ballast", 0);
  assert_asks (mine, "r.ballast", 0, G_IO_ERROR_WRONG_ETAG);
  save (mine, "r.ballast", BALLAST_SAVE_OVER_CHANGES);

  put ("r.ballast", "<<<<<<< HEAD\n");
  assert_asks (mine, "r.ballast", 0, G_IO_ERROR_WRONG_ETAG);
  save (mine, "r 2.ballast", 0);
}

static void
test_hash_is_of_the_stamp (gconstpointer unused)
{
  g_autoptr (BallastReview) review = make_review ("a.folded", "a.folded", "a.folded", NULL);
  g_autoptr (BallastHashes) hashes = ballast_hashes_new ();
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, STACKS, -1);
  g_autoptr (BallastReview) again = NULL;

  put ("a.folded", STACKS);
  for (guint i = 0; i < review->captures->len; i++)
    CAPTURE (review, i)->stamp = ballast_import_dup_stamp (at ("a.folded"));
  again = ballast_review_copy (review);
  ballast_review_record (again, hashes, NULL);
  g_assert_cmpuint (g_hash_table_size (hashes), ==, 1);
  g_clear_pointer (&again, ballast_review_free);

  put ("a.folded", OTHER);
  again = ballast_review_copy (review);
  ballast_review_record (again, hashes, NULL);
  g_assert_cmpstr (CAPTURE (again, 2)->sha256, ==, hash);
  g_clear_pointer (&again, ballast_review_free);

  /* It was not hashed in time. */
  assert_asks (review, "r.ballast", BALLAST_SAVE_WITH_CAPTURES, G_IO_ERROR_PARTIAL_INPUT);
  save (review, "r.ballast", 0);
  again = load ("r.ballast");
  assert_capture (again, 0, BALLAST_PRESENCE_CHANGED, 9);
}

static void
test_no_figures_of_another_file (gconstpointer with_captures)
{
  g_autoptr (BallastReview) review = make_review ("a.folded", NULL);
  g_autoptr (BallastLineup) lineup = NULL;

  put ("a.folded", STACKS);
  save (review, "r.ballast", with_captures != NULL);
  put ("a.folded", OTHER);
  lineup = ballast_review_import_lineup (review, review->findings->pdata[0], NULL, NULL, NULL);
  if (with_captures)
    g_assert_cmpint (ballast_capture_get_metric (lineup->captures->pdata[0], 0)->total, ==, 7);
  else
    g_assert_null (lineup);
}

static void
test_one_file_is_packed_once (gconstpointer unused)
{
  g_autoptr (BallastReview) review = make_review ("a.folded", "a.folded", NULL);
  g_autoptr (BallastReview) again = NULL;

  put ("a.folded", "main;a 3 4\nmain;b 5 6\n");
  g_hash_table_insert (CAPTURE (review, 0)->choices, g_strdup ("column"), g_strdup ("before"));
  g_hash_table_insert (CAPTURE (review, 1)->choices, g_strdup ("column"), g_strdup ("after"));
  save (review, "r.ballast", TRUE);
  again = load ("r.ballast");
  assert_capture (again, 0, SAME, 8);
  assert_capture (again, 1, SAME, 10);
  g_assert_cmpuint (count_files ("cache"), ==, 1);
}

static void
test_one_log_of_several (gconstpointer unused)
{
  g_autoptr (BallastReview) review = ballast_review_new ();
  g_autoptr (BallastReview) again = NULL;
  BallastReviewCapture *capture = ballast_review_add_capture (review, "log");

  put ("log/0.br", "Index,Parent,Size\n1,,100\n");
  capture->file = g_object_ref (put ("log/1.br", "Index,Parent,Size\n2,,20\n"));
  g_hash_table_insert (capture->choices, g_strdup ("siblings"), g_strdup ("ignore"));
  save (review, "r.ballast", TRUE);
  again = load ("r.ballast");
  assert_capture (again, 0, SAME, 20);
}

static void
test_draft (gconstpointer unused)
{
  g_autoptr (BallastReview) review = pack_stacks ();
  g_autoptr (BallastReview) recovered = NULL;

  g_assert_true (ballast_review_file_save_draft (review, at ("draft"), NULL));
  put ("a.folded", OTHER);
  recovered = ballast_review_file_load_draft (at ("draft"), NULL);
  assert_capture (recovered, 0, SAME, 7);
  g_assert_true (g_file_equal (recovered->file, at ("r.ballast")));
  save (recovered, "r.ballast", 0);
  assert_packed ("r.ballast", STACKS);
}

static void
assert_named (BallastReview *review, guint index, const char *expected)
{
  g_autoptr (BallastCapture) capture =
      ballast_review_capture_import (CAPTURE (review, index), NULL, NULL, NULL, NULL);
  g_autofree char *stacks = dump_records (capture, "stack", "samples");

  g_assert_cmpstr (stacks, ==, expected);
  assert_no_warnings (capture);
}

static void
test_names_stay (gconstpointer unused)
{
  copy_reviews ("v1");
  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (BallastReview) review = load ("v1/version-1-with-names.ballast");

      assert_named (review, 0, "main;Level::Load() 30\nmain;game[+7000] 2\n");
      assert_named (review, 1, "main;Level::Load() 45\nmain;game[+7000] 1\n");
      erase ("cache");
      save (review, "v1/version-1-with-names.ballast", 0);
    }
}

static void
test_paths_through_a_review (gconstpointer unused)
{
  G_GNUC_UNUSED g_autoptr (BallastReview) review = pack_stacks ();
  g_autofree char *path =
      ballast_review_bundle_resolve (g_file_peek_path (at ("r.ballast/captures/0/a.folded")));
  g_autofree char *text = slurp (g_strrstr (path, "cache"));

  g_assert_cmpstr (text, ==, STACKS);
  g_assert_null (
      ballast_review_bundle_resolve (g_file_peek_path (at ("r.ballast/captures/1/a.folded"))));
  g_assert_null (ballast_review_bundle_resolve (g_file_peek_path (put ("b/captures/0/a", STACKS))));
}

int
main (int argc, char *argv[])
{
  init_review_tests (&argc, &argv);
  add_review_test ("/keeping/packed-stays", test_packed_stays, TRUE);
  add_review_test ("/keeping/entries-keep-their-names", test_entries_keep_their_names, TRUE);
  add_review_test ("/keeping/damaged-file", test_damaged_file_is_replaced, TRUE);
  add_review_test ("/keeping/unpackable", test_unpackable, TRUE);
  add_review_test ("/keeping/changed-on-disk/plain", test_changed_on_disk, FALSE);
  add_review_test ("/keeping/changed-on-disk/bundle", test_changed_on_disk, TRUE);
  add_review_test ("/keeping/hash-is-of-the-stamp", test_hash_is_of_the_stamp, FALSE);
  add_review_test ("/keeping/no-other-figures/plain", test_no_figures_of_another_file, FALSE);
  add_review_test ("/keeping/no-other-figures/bundle", test_no_figures_of_another_file, TRUE);
  add_review_test ("/keeping/one-file-is-packed-once", test_one_file_is_packed_once, TRUE);
  add_review_test ("/keeping/one-log-of-several", test_one_log_of_several, TRUE);
  add_review_test ("/keeping/draft", test_draft, TRUE);
  add_review_test ("/keeping/names-stay", test_names_stay, TRUE);
  add_review_test ("/keeping/paths-through-a-review", test_paths_through_a_review, TRUE);
  return run_review_tests ();
}
