/* Archives that Ballast would never write. Wherever they aim is inside the test's folder. */

#include <archive.h>
#include <archive_entry.h>

#include "tests/app/workspace/reviews.h"

#define JSON_NAME "ballast-review.json"
#define STACKS "main 7\n"

/* The two headers that each entry has, and where its inflated size is in them. */
static const struct
{
  const char *magic;
  gsize size_offset;
} headers[] = { { "PK\3\4", 22 }, { "PK\1\2", 24 } };

static void
add_entry (struct archive *zip, const char *name, const char *text, const char *link)
{
  struct archive_entry *entry = archive_entry_new ();

  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, (link != NULL ? AE_IFLNK : AE_IFREG) | 0777);
  archive_entry_set_symlink (entry, link);
  archive_entry_set_size (entry, (la_int64_t) strlen (text));
  g_assert_cmpint (archive_write_header (zip, entry), ==, ARCHIVE_OK);
  archive_write_data (zip, text, strlen (text));
  archive_entry_free (entry);
}

static struct archive *
begin_zip (void)
{
  struct archive *zip = archive_write_new ();

  archive_write_set_format_zip (zip);
  g_assert_cmpint (archive_write_open_filename (zip, g_file_peek_path (at ("r.ballast"))), ==,
                   ARCHIVE_OK);
  return zip;
}

/* The JSON comes last, as it may when someone has zipped the files again. */
static void
end_zip (struct archive *zip, const char *path)
{
  g_autofree char *escaped = g_strescape (path, NULL);
  g_autofree char *json =
      g_strconcat (REVIEW_HEAD "\"captures\": [{\"label\": \"a\", \"packed\": true, \"path\": \"",
                   escaped, "\"}]}", NULL);

  add_entry (zip, JSON_NAME, json, NULL);
  g_assert_cmpint (archive_write_free (zip), ==, ARCHIVE_OK);
}

/* Makes the first @n_entries claim @size bytes. */
static void
claim_size (guint32 size, guint n_entries)
{
  g_autofree char *data = NULL;
  gsize length;

  size = GUINT32_TO_LE (size);
  g_assert_true (g_file_load_contents (at ("r.ballast"), NULL, &data, &length, NULL, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (headers); i++)
    for (gsize offset = 0, n = 0; offset + 30 < length && n < n_entries; offset++)
      if (memcmp (data + offset, headers[i].magic, 4) == 0 && ++n > 0)
        memcpy (data + offset + headers[i].size_offset, &size, sizeof size);
  g_assert_true (
      g_file_set_contents (g_file_peek_path (at ("r.ballast")), data, (gssize) length, NULL));
}

static void
test_names_that_are_refused (gconstpointer unused)
{
  const char *const names[] = {
    "../escaped",
    "captures/0/../../../escaped",
    "captures/0/../../escaped",
    "captures/0/..",
    "captures/0/..\\..\\escaped",
    "captures/0/c:escaped",
    "captures/0/a/b",
    "captures/0/.hidden",
    "captures/0/NUL.txt",
    "captures/0/dot.",
    "captures/0/line\n",
    "captures/x/a",
    "escaped",
    g_file_peek_path (at ("escaped")),
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      struct archive *zip = begin_zip ();

      add_entry (zip, names[i], STACKS, NULL);
      end_zip (zip, names[i]);
      assert_load_fails ("r.ballast", "unsafe name or path");
      g_assert_cmpuint (count_files ("."), ==, 1);
    }
}

static void
test_only_listed_files_are_unpacked (gconstpointer unused)
{
  struct archive *zip = begin_zip ();
  g_autoptr (BallastReview) review = NULL;
  g_autofree char *victim = NULL;

  add_entry (zip, "../../../../escaped", STACKS, NULL);
  add_entry (zip, g_file_peek_path (put ("victim", "Untouched")), STACKS, NULL);
  add_entry (zip, "captures/0/unlisted", STACKS, NULL);
  add_entry (zip, "captures/0", "", g_file_peek_path (at (".")));
  add_entry (zip, "captures/0/victim", "", g_file_peek_path (at ("victim")));
  add_entry (zip, "captures/0/victim", STACKS, NULL);
  add_entry (zip, "captures/0/victim", "main 8\n", NULL);
  end_zip (zip, "captures/0/victim");

  review = load ("r.ballast");
  assert_capture (review, 0, BALLAST_PRESENCE_SAME, 7);
  victim = slurp ("victim");
  g_assert_cmpstr (victim, ==, "Untouched");
  g_assert_cmpuint (count_files ("cache/ballast/reviews"), ==, 1);
  g_assert_cmpuint (count_files ("."), ==, 3);
}

static void
test_link_is_no_capture (gconstpointer unused)
{
  struct archive *zip = begin_zip ();
  g_autoptr (BallastReview) review = NULL;

  add_entry (zip, "captures/0/a", "", g_file_peek_path (put ("private", STACKS)));
  end_zip (zip, "captures/0/a");
  review = load ("r.ballast");
  assert_capture (review, 0, BALLAST_PRESENCE_MISSING, 0);
}

static void
test_only_captures_are_packed (gconstpointer unused)
{
  g_autoptr (BallastReview) again = NULL;

  put ("diary", "Not for the author of the review.\n");
  put ("r.ballast", REVIEW_HEAD "\"captures\": [{\"label\": \"a\", \"path\": \"diary\"}]}");
  for (gboolean packs = FALSE; packs <= TRUE; packs++)
    {
      g_autoptr (BallastReview) review = load ("r.ballast");

      save (review, "r.ballast", packs | BALLAST_SAVE_LEAVING_OUT);
    }

  erase ("diary");
  again = load ("r.ballast");
  assert_capture (again, 0, BALLAST_PRESENCE_MISSING, 0);
  g_assert_cmpuint (count_files ("."), ==, 1);
}

static void
test_limits (gconstpointer unused)
{
  g_autofree char *large = g_strnfill (4 << 20, 'a');
  struct archive *zip = begin_zip ();

  for (guint i = 0; i < 10000; i++)
    add_entry (zip, "captures/0/a", "", NULL);
  end_zip (zip, "captures/0/a");
  assert_load_fails ("r.ballast", "up to 10000 files");

  zip = begin_zip ();
  for (guint i = 0; i < 5; i++)
    add_entry (zip, "captures/0/a", STACKS, NULL);
  end_zip (zip, "captures/0/a");
  claim_size (0xf0000000, 5);
  assert_load_fails ("r.ballast", "16 GiB");

  end_zip (begin_zip (), "captures/0/a");
  claim_size (300 << 20, 1);
  assert_load_fails ("r.ballast", "256 MiB");

  zip = begin_zip ();
  add_entry (zip, "captures/0/a", large, NULL);
  end_zip (zip, "captures/0/a");
  claim_size (10, 1);
  assert_load_fails ("r.ballast", "damaged");
  g_assert_cmpuint (count_files ("."), ==, 1);
}

static void
test_other_archive (gconstpointer unused)
{
  struct archive *zip = begin_zip ();

  add_entry (zip, "libgame.so", "code", NULL);
  archive_write_free (zip);
  g_assert_false (ballast_review_file_is_review (at ("r.ballast")));
  assert_load_fails ("r.ballast", "not a Ballast review");
}

static void
test_newer_and_cut_off (gconstpointer unused)
{
  struct archive *zip = begin_zip ();
  g_autofree char *data = NULL;

  add_entry (zip, JSON_NAME, "{\"format\": \"ballast-review\", \"version\": 3}", NULL);
  add_entry (zip, "captures/0/a", STACKS, NULL);
  archive_write_free (zip);
  assert_load_fails ("r.ballast", "version 3");
  g_assert_cmpuint (count_files ("."), ==, 1);

  data = slurp ("r.ballast");
  g_assert_true (g_file_set_contents (g_file_peek_path (at ("r.ballast")), data, 150, NULL));
  g_assert_true (ballast_review_file_is_review (at ("r.ballast")));
  assert_load_fails ("r.ballast", "truncated");
}

static void
test_awkward_file_names (gconstpointer unused)
{
  g_autoptr (BallastReview) review = NULL;
  g_autoptr (BallastReview) again = NULL;

  put ("log/甲.br", "Index,Parent,Size\n1,,100\n");
  put ("log/乙.br", "Index,Parent,Size\n2,1,20\n");
  put (".hidden", STACKS);
  review = make_review ("log", ".hidden", NULL);
  save (review, "r.ballast", TRUE);
  erase ("log");
  erase (".hidden");

  again = load ("r.ballast");
  assert_capture (again, 0, BALLAST_PRESENCE_SAME, 120);
  assert_capture (again, 1, BALLAST_PRESENCE_SAME, 7);
}

static void
test_cache_is_shared_and_mended (gconstpointer unused)
{
  g_autoptr (BallastReview) review = NULL;

  put ("a.folded", STACKS);
  review = make_review ("a.folded", NULL);
  for (guint round = 0; round < 3; round++)
    {
      g_autoptr (BallastReview) again = NULL;
      BallastReviewCapture *capture;

      ballast_text_set (&review->settings->budget, round == 0 ? "1GiB" : "2GiB");
      save (review, "r.ballast", TRUE);
      again = load ("r.ballast");
      assert_capture (again, 0, BALLAST_PRESENCE_SAME, 7);
      g_assert_cmpuint (count_files ("cache"), ==, 1);

      capture = again->captures->pdata[0];
      g_assert_true (g_file_set_contents (g_file_peek_path (capture->file), "main 1\n", -1, NULL));
    }
}

int
main (int argc, char *argv[])
{
  init_review_tests (&argc, &argv);
  add_review_test ("/bundle/names-that-are-refused", test_names_that_are_refused, TRUE);
  add_review_test ("/bundle/only-listed-files", test_only_listed_files_are_unpacked, TRUE);
  add_review_test ("/bundle/link-is-no-capture", test_link_is_no_capture, TRUE);
  add_review_test ("/bundle/only-captures-are-packed", test_only_captures_are_packed, TRUE);
  add_review_test ("/bundle/limits", test_limits, TRUE);
  add_review_test ("/bundle/other-archive", test_other_archive, TRUE);
  add_review_test ("/bundle/newer-and-cut-off", test_newer_and_cut_off, TRUE);
  add_review_test ("/bundle/awkward-file-names", test_awkward_file_names, TRUE);
  add_review_test ("/bundle/cache", test_cache_is_shared_and_mended, TRUE);
  return run_review_tests ();
}
