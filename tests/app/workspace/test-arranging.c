#include "app/workspace/ballast-gate.h"
#include "app/workspace/ballast-remarks.h"
#include "tests/app/workspace/folders.h"

static GFile *
make_rounds (guint n_rounds)
{
  GFile *folder = make_scratch_folder ("");

  for (guint round = 1; round <= n_rounds; round++)
    {
      g_autofree char *name = g_strdup_printf ("r%u", round);

      write_round (folder, name, round);
    }

  return folder;
}

static void
write_report (GFile *folder, const char *name, guint pid, const char *time, guint round)
{
  g_autofree char *text = dup_report (pid, time, round);

  write_scratch_file (folder, name, text, -1);
}

static void
write_stacks (GFile *folder, const char *name, guint weight)
{
  g_autofree char *text = g_strdup_printf ("main;load 9000\nmain;mix %u\n", weight);

  write_scratch_file (folder, name, text, -1);
}

static void
assert_gate (GFile *folder, gboolean may_pass)
{
  g_autoptr (BallastBatch) batch = read_batch (folder, ".", BALLAST_WANT_SERIES);

  g_assert_cmpint (ballast_gate_may_pass (batch->arrangement, NULL), ==, may_pass);
}

static void
test_times_are_instants (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastBatch) batch = NULL;

  /* The clocks go back after the second. */
  write_report (folder, "c", 70, "2026-10-25 02:30:00.000 +0200", 1);
  write_report (folder, "d", 70, "2026-10-25 02:50:00.000 +0200", 2);
  write_report (folder, "b", 70, "2026-10-25 02:10:00.000 +0100", 3);
  write_report (folder, "a", 70, "2026-10-24 21:40:00.000 -0400", 4);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "c d b a");

  batch = read_batch (folder, "a b c d", BALLAST_WANT_SERIES);
  g_assert_cmpstr (batch->arrangement->place.notes->pdata[0], ==,
                   "Sorted by the captures' timestamps instead of the order given: c, d, b, a.");
  g_assert_cmpstr (((BallastTrend *) batch->series->suspects->pdata[0])->name, ==, "Wake_Append");
  g_assert_cmpint (((BallastTrend *) batch->series->suspects->pdata[0])->growth, ==, 3 << 20);

  g_clear_pointer (&batch, ballast_batch_free);
  batch = read_batch (folder, "c d b a", BALLAST_WANT_SERIES);
  g_assert_cmpuint (batch->arrangement->place.notes->len, ==, 0);
}

static void
test_numbers_then_as_given (void)
{
  static const char *const cases[][2] = {
    { "d-10 d-11 d-9", "d-9 d-10 d-11" },
    { "1-menu 10-end 2-race", "1-menu 2-race 10-end" },
    { "at_1.05PM at_11.50AM at_12.10PM", "at_11.50AM at_12.10PM at_1.05PM" },
    { "start lap2 lap3 end", "start lap2 lap3 end" },
    { "menu lobby race", "menu lobby race" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GFile *folder = make_scratch_folder ("");
      g_auto (GStrv) names = g_strsplit (cases[i][0], " ", -1);

      for (guint j = 0; names[j] != NULL; j++)
        write_stacks (folder, names[j], j + 1);
      assert_arranged (folder, cases[i][0], BALLAST_WANT_SERIES, cases[i][1]);
    }
}

static void
test_duplicates (void)
{
  GFile *timed = make_rounds (3);
  GFile *steady = make_scratch_folder ("");

  write_round (timed, "saved", 2);
  write_round (timed, "copy-of-r3", 3);
  assert_arranged (timed, ".", BALLAST_WANT_SERIES,
                   "r1 r2 r3 -copy-of-r3:duplicate -saved:duplicate");
  assert_gate (timed, TRUE);

  /* Without times, equal figures are a steady program unless a name says otherwise. */
  write_stacks (steady, "s1.folded", 5);
  write_stacks (steady, "s10.folded", 5);
  write_stacks (steady, "s2.folded.txt", 5);
  write_stacks (steady, "s2(1).folded.txt", 5);
  assert_arranged (steady, ".", BALLAST_WANT_SERIES,
                   "s1.folded s2.folded.txt s10.folded -s2(1).folded.txt:duplicate");
  assert_arranged (steady, "s1.folded s2.folded.txt s10.folded s1.folded", BALLAST_WANT_SERIES,
                   "s1.folded s2.folded.txt s10.folded -s1.folded:duplicate");
}

static void
test_strays_and_failures (void)
{
  GFile *folder = make_rounds (3);

  write_scratch_file (folder, "NOTES", "Taken on the test phone.\n", -1);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "r1 r2 r3 -NOTES:stray");
  assert_gate (folder, TRUE);

  write_scratch_file (folder, "r4", "adb: no devices/emulators found\n", -1);
  write_scratch_file (folder, "r5", "", -1);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "r1 r2 r3 -NOTES:stray -r4:failed -r5:failed");
  assert_gate (folder, FALSE);
}

static void
test_captures_in_subfolder (void)
{
  GFile *folder = make_rounds (3), *inner = make_scratch_subfolder (folder, "more");

  write_scratch_file (inner, "NOTES", "Taken on the test phone.\n", -1);
  write_scratch_file (inner, "TODO", "Take more.\n", -1);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "r1 r2 r3 -more:stray");

  write_round (inner, "r4", 4);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "r1 r2 r3 -more:failed");
}

static void
test_one_capture_among_strays (void)
{
  GFile *folder = make_rounds (1);

  write_scratch_file (folder, "NOTES", "Taken on the test phone.\n", -1);
  assert_arranged (folder, ".", BALLAST_WANT_ONE, "r1 -NOTES:stray");
}

static void
test_other_format (void)
{
  GFile *folder = make_rounds (3);

  write_stacks (folder, "a.folded", 1);
  assert_arranged (folder, ".", BALLAST_WANT_ANY, "r1 r2 r3 -a.folded:other_format");
  assert_gate (folder, FALSE);
}

static void
test_other_launch (void)
{
  GFile *folder = make_rounds (3);

  write_report (folder, "r4", 71, "2026-05-01 09:04:00.000 +0000", 1);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "r1 r2 r3 -r4:other_launch");
  assert_gate (folder, FALSE);
  assert_arranged (folder, "r2 r3 r4", BALLAST_WANT_SERIES, "refused: r2 r3 -r4:other_launch");
}

static void
write_profile (GFile *folder, guint number, guint address, guint n_blocks, guint n_rounds)
{
  g_autofree char *name = g_strdup_printf ("p%u", number);
  g_autofree char *text =
      g_strdup_printf ("heap profile: %u: %u [ 900: %u] @ heapprofile\n"
                       "%u: %u [ 900: %u] @ 0x%x1010\n\nMAPPED_LIBRARIES:\n"
                       "%x1000-%x2000 r-xp 00001000 00:00 7 /opt/skiff\n",
                       n_blocks, n_blocks * 10000, n_rounds * 900000, n_blocks, n_blocks * 10000,
                       n_rounds * 900000, address, address, address);

  write_scratch_file (folder, name, text, -1);
}

static void
test_teardown (void)
{
  static const guint leak[] = { 10, 20, 30, 40, 1 }, sawtooth[] = { 10, 40, 10, 40, 10 };
  GFile *folder = make_scratch_folder ("");

  for (guint i = 0; i < G_N_ELEMENTS (leak); i++)
    write_profile (folder, i + 1, 0x5500, leak[i], i + 1);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "p1 p2 p3 p4 -p5:teardown");
  assert_gate (folder, TRUE);

  /* Nothing was freed, and nothing more done. */
  write_profile (folder, 5, 0x5500, 40, 4);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "p1 p2 p3 p4 -p5:teardown");

  for (guint i = 0; i < G_N_ELEMENTS (sawtooth); i++)
    write_profile (folder, i + 1, 0x5500, sawtooth[i], i + 1);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "p1 p2 p3 p4 p5");

  /* A shorter run wrote over the first two. */
  write_profile (folder, 1, 0x5600, 10, 1);
  write_profile (folder, 2, 0x5600, 20, 2);
  write_profile (folder, 5, 0x5500, 50, 5);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "p3 p4 p5 -p1:other_launch -p2:other_launch");
}

/* Another tool took it, so what it lacks was freed while the program ran. */
static void
test_late_fall_is_no_teardown (void)
{
  GFile *folder = make_rounds (4);

  write_report (folder, "r5", 70, "2026-05-01 09:05:00.000 +0000", 1);
  assert_arranged (folder, ".", BALLAST_WANT_SERIES, "r1 r2 r3 r4 r5");
}

/* In alphabetical order, with a third of the stacks missing by chance. */
static void
write_many (GFile *folder, const char *name, guint n_lines, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n_lines; i++)
    if (g_rand_int_range (random, 0, 3) > 0)
      g_string_append_printf (text, "main;part%u;step%04u %d\n", i / 500, i,
                              g_rand_int_range (random, 1, 99));

  write_scratch_file (folder, name, text->str, -1);
}

static void
test_cut_between_lines (void)
{
  GFile *folder = make_scratch_folder ("");

  for (guint32 seed = 1; seed <= 20; seed++)
    {
      write_many (folder, "a1", 3000, seed);
      write_many (folder, "a2", 3000, seed + 100);
      write_many (folder, "a3", 2200, seed + 200);
      write_many (folder, "a4", 3000, seed + 300);
      write_many (folder, "a5", 700, seed + 400);
      assert_arranged (folder, ".", BALLAST_WANT_SERIES, "a1 a2 a4 -a3:cut -a5:cut");
    }
  assert_gate (folder, FALSE);

  /* What stays away was freed. */
  write_many (folder, "a4", 2200, 1);
  assert_arranged (folder, "a1 a2 a3 a4", BALLAST_WANT_SERIES, "a1 a2 a3 a4");
}

static void
test_last_function_may_go (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastBatch) batch = NULL;

  write_scratch_file (folder, "a", "main;draw 5\nmain;zip;read 5\nmain;zip;sum 5\n", -1);
  write_scratch_file (folder, "b", "main;draw 5\n", -1);
  batch = read_batch (folder, "a b", BALLAST_WANT_COMPARISON);
  g_assert_null (ballast_place_find_cut (&batch->arrangement->place, BALLAST_SIDE_B));
}

static void
write_heap (GFile *folder, guint number, guint kibibytes)
{
  g_autofree char *name = g_strdup_printf ("s%u", number);
  g_autofree char *text = g_strdup_printf (
      "55000000-58000000 rw-p 00000000 00:00 0 [heap]\nSize: 49152 kB\nRss: %u kB\n"
      "Pss: %u kB\nShared_Clean: 0 kB\nShared_Dirty: 0 kB\nPrivate_Clean: 0 kB\n"
      "Private_Dirty: %u kB\nSwap: 0 kB\n",
      kibibytes, kibibytes, kibibytes);

  write_scratch_file (folder, name, text, -1);
}

static void
test_pages_creep (void)
{
  for (guint rate = 12; rate <= 120; rate *= 10)
    {
      GFile *folder = make_scratch_folder ("");
      g_autoptr (BallastBatch) batch = NULL;

      for (guint number = 1; number <= 8; number++)
        write_heap (folder, number, 10000 + number * rate);
      batch = read_batch (folder, ".", BALLAST_WANT_SERIES);
      g_assert_cmpuint (batch->series->suspects->len, ==, rate > 12);
    }
}

static void
test_pairs (void)
{
  GFile *folder = make_scratch_folder ("");

  write_round (folder, "x", 2);
  write_round (folder, "y", 1);
  write_scratch_file (folder, "NOTES", "Taken on the test phone.\n", -1);
  assert_arranged (folder, ".", BALLAST_WANT_ANY, "y | x -NOTES:stray");
  assert_arranged (folder, ".", BALLAST_WANT_COMPARISON, "y | x -NOTES:stray");
  assert_arranged (folder, "x y", BALLAST_WANT_COMPARISON, "x | y");
}

static void
test_warning_is_said_once (void)
{
  GFile *folder = make_scratch_folder ("");
  g_autoptr (BallastBatch) batch = NULL;
  g_autoptr (GPtrArray) warnings = NULL;

  write_scratch_file (folder, "w1", "main;a 1\nmain;b 1\nmain;oops\nmain;c 1\n", -1);
  write_scratch_file (folder, "w2", "main;a 2\nmain;b 1\nmain;c 1\nmain;oops\n", -1);
  write_scratch_file (folder, "w3", "main;a 3\nmain;b 1\nmain;oops\nmain;c 1\n", -1);
  batch = read_batch (folder, ".", BALLAST_WANT_SERIES);
  warnings = ballast_list_warnings (batch->arrangement->place.sides[BALLAST_SIDE_B]);
  g_assert_cmpuint (warnings->len, ==, 1);
  g_assert_nonnull (strstr (warnings->pdata[0], "w1 and 2 more: warning: Line 3"));
}

static void
test_series_keeps_one_capture (void)
{
  g_autoptr (BallastBatch) batch = read_batch (make_rounds (6), ".", BALLAST_WANT_SERIES);
  const GPtrArray *sources = batch->arrangement->place.sides[BALLAST_SIDE_B];

  for (guint i = 0; i < 6; i++)
    g_assert_cmpint (ballast_source_get_capture (sources->pdata[i]) != NULL, ==, i == 5);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workspace/order/times", test_times_are_instants);
  g_test_add_func ("/workspace/order/numbers", test_numbers_then_as_given);
  g_test_add_func ("/workspace/omit/duplicates", test_duplicates);
  g_test_add_func ("/workspace/omit/strays", test_strays_and_failures);
  g_test_add_func ("/workspace/omit/around-one", test_one_capture_among_strays);
  g_test_add_func ("/workspace/omit/subfolder", test_captures_in_subfolder);
  g_test_add_func ("/workspace/omit/other-format", test_other_format);
  g_test_add_func ("/workspace/omit/other-launch", test_other_launch);
  g_test_add_func ("/workspace/omit/teardown", test_teardown);
  g_test_add_func ("/workspace/omit/late-fall", test_late_fall_is_no_teardown);
  g_test_add_func ("/workspace/omit/cut", test_cut_between_lines);
  g_test_add_func ("/workspace/omit/last-function", test_last_function_may_go);
  g_test_add_func ("/workspace/pages-creep", test_pages_creep);
  g_test_add_func ("/workspace/pairs", test_pairs);
  g_test_add_func ("/workspace/warnings", test_warning_is_said_once);
  g_test_add_func ("/workspace/memory", test_series_keeps_one_capture);
  return g_test_run ();
}
