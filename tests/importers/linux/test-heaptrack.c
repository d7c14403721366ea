#include "model/capture/ballast-moments.h"
#include "model/series/ballast-series-builder.h"
#include "model/series/ballast-series.h"
#include "model/words/ballast-leak-words.h"
#include "tests/support/ballast-test.h"

/* Kinds: 0 is 256 bytes in main;load through operator new, 1 is 1024 in main;draw;mix, inlined. */
#define DEFINITIONS                                                                                \
  "v 10400 3\nX ./mill 3\ns 5 /mill\ns 4 main\ns 4 load\ns 1b operator new(unsigned long)\ns 4 "   \
  "draw\ns 3 mix\ns 3 a.c\n"                                                                       \
  "i 10 1 2 7 1\ni 20 1 3 7 2\ni 30 1 4\ni 40 1 6 7 9 5 7 a\nt 1 0\nt 2 1\nt 3 2\nt 4 1\na 100 "   \
  "3\na "                                                                                          \
  "400 4\n"
#define ENDING "c 10\n\n# strings: 7\n# ips: 4\n"

static void
test_replay (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (DEFINITIONS "+ 0\n+ 1\n- 1\n+ 0\n+ 0\n- 0\n+ 0\n- 0\n" ENDING);

  /* load has more later, but not at the peak of the whole. */
  assert_records (capture, "stack", "peak", "main;draw;mix 1024\nmain;load 256\n");
  assert_records (capture, "stack", "leaked", "main;load 512\n");
  assert_records (capture, "stack", "allocations", "main;draw;mix 1\nmain;load 4\n");
  assert_records (capture, "stack", "temporary", "main;draw;mix 1\nmain;load 2\n");
  g_assert_cmpint (get_total (capture, "allocated"), ==, 2048);
  g_assert_cmpuint (ballast_capture_get_default_metric (capture), ==,
                    ballast_capture_find_metric (capture, "peak"));
  assert_no_warnings (capture);
}

static void
test_old_version_and_no_names (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("v 10100 2\nX ./mill\ns /lib/libsift.so\ns a b\ni 7f0010 1\ni 20 1 2\nt 1 0\nt "
                   "2 1\na 8 2\na 4 0\n+ 0\n+ 1\n" ENDING);

  assert_records (capture, "stack", "peak", "libsift.so@0x7f0010;a b 8\nunknown 4\n");
}

static void
test_damage (void)
{
  g_autoptr (BallastCapture) cut = import_text (DEFINITIONS "+ 0\n- 1\n+ 9\n+ 0\n+ 0\n+ 0\n+ 1");

  assert_records (cut, "stack", "leaked", "main;load 1024\n");
  assert_warns (cut, "never allocated");
  assert_warns (cut, "Line 22");
  assert_warns (cut, "is incomplete");
  assert_refused (DEFINITIONS "t 9 0\n", "definition is damaged");
  assert_refused (DEFINITIONS DEFINITIONS, "a second run");
  assert_refused (DEFINITIONS "a 7fffffffffffffff 1\n+ 2\n+ 2\n", "2^63");
  assert_refused ("v 10400 3\nx 5 /mill\n", "raw output");
  assert_refused ("v 20000 4\nX ./mill\n", "newer");
}

/* Against the obvious replay, which keeps the state after every allocation. */
static void
test_random_runs (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint run = 0; run < 30; run++)
    {
      g_autoptr (GString) text = g_string_new (DEFINITIONS);
      g_autoptr (GHashTable) live_after =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_autoptr (BallastCapture) capture = NULL;
      g_autofree char *expected = NULL;
      int live[2] = { 256, 1024 }, peak[2] = { 256, 1024 }, n_allocations = 2;

      g_string_append (text, "+ 0\n+ 1\n");
      g_hash_table_insert (live_after, g_strdup ("(allocation 1)"), GINT_TO_POINTER (256));
      g_hash_table_insert (live_after, g_strdup ("(allocation 2)"), GINT_TO_POINTER (1280));
      for (guint n = run * run * 5; n > 0; n--)
        {
          int kind = g_rand_int_range (rand, 0, 2), size = kind == 0 ? 256 : 1024;
          gboolean frees = live[kind] > size && g_rand_boolean (rand);

          g_string_append_printf (text, "%c %d\n", frees ? '-' : '+', kind);
          live[kind] += frees ? -size : size;
          if (live[0] + live[1] > peak[0] + peak[1])
            memcpy (peak, live, sizeof peak);
          if (!frees)
            g_hash_table_insert (
                live_after,
                g_strdup_printf ("(allocation %s)", ballast_format_count (++n_allocations).text),
                GINT_TO_POINTER (live[0] + live[1]));
        }

      g_hash_table_insert (live_after, g_strdup ("(end)"), GINT_TO_POINTER (live[0] + live[1]));
      capture = import_text (g_string_append (text, ENDING)->str);
      expected = g_strdup_printf ("main;draw;mix %d\nmain;load %d\n", peak[1], peak[0]);
      assert_records (capture, "stack", "peak", expected);
      g_assert_cmpint (ballast_capture_get_n_moments (capture), >=, MIN (n_allocations, 24));
      for (guint i = 0; i < ballast_capture_get_n_moments (capture); i++)
        {
          g_autoptr (BallastCapture) moment = ballast_capture_dup_moment (capture, i);
          const char *when = strchr (ballast_capture_get_moment_label (capture, i), '(');

          g_assert_cmpint (get_total (moment, "live"), ==,
                           GPOINTER_TO_INT (g_hash_table_lookup (live_after, when)));
        }
    }
}

/* Nearly all events are in the start-up and the teardown, and most of the time is idle. */
static void
test_slow_leak_follows_the_clock (void)
{
  g_autoptr (GString) text = g_string_new (DEFINITIONS);
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (BallastSeries) series = NULL;

  for (guint i = 0; i < 20000; i++)
    g_string_append (text, "+ 1\n");
  for (guint tick = 0; tick < 2000; tick++)
    g_string_append_printf (text, "c %x\n%s", tick * 10, tick < 400 ? "+ 0\n" : "");
  for (guint i = 0; i < 20000; i++)
    g_string_append (text, "- 1\n");

  capture = import_text (g_string_append (text, ENDING)->str);
  series = ballast_series_new_for_moments (capture, NULL, NULL, NULL);
  g_assert_cmpstr (series->labels[1], ==, "2 (310 ms)");
  g_assert_cmpint (series->totals[series->n_points - 1], ==, 20000 * 1024 + 399 * 256);
  g_assert_cmpuint (series->suspects->len, ==, 1);
  g_assert_cmpstr (((BallastTrend *) series->suspects->pdata[0])->name, ==, "load");
  g_assert_cmpint (((BallastTrend *) series->suspects->pdata[0])->confidence, ==,
                   BALLAST_CONFIDENCE_VERY_LIKELY);
}

static BallastSeries *
follow_container (guint n_held, guint n_rounds_after_freeing)
{
  g_autoptr (GString) text = g_string_new (DEFINITIONS);
  g_autoptr (BallastCapture) capture = NULL;

  for (guint i = 0; i < n_held; i++)
    g_string_append (text, "+ 1\n");
  for (guint i = 0; i < 500; i++)
    g_string_append (text, "+ 0\n+ 1\n- 1\n");
  for (guint i = 0; i < 500; i++)
    g_string_append (text, "- 0\n");
  for (guint i = 0; i < n_rounds_after_freeing; i++)
    g_string_append (text, "+ 1\n- 1\n");

  capture = import_text (g_string_append (text, ENDING)->str);
  return ballast_series_new_for_moments (capture, NULL, NULL, NULL);
}

static void
test_container_freed_at_exit (void)
{
  g_autoptr (BallastSeries) at_exit = follow_container (200, 0);
  g_autoptr (BallastSeries) batch_job = follow_container (0, 0);
  g_autoptr (BallastSeries) then_logging = follow_container (200, 3);
  g_autoptr (BallastSeries) at_work = follow_container (200, 300);
  g_autofree char *reason = ballast_trend_dup_reason (batch_job->cleared->pdata[0], batch_job);

  g_assert_cmpuint (at_exit->suspects->len, ==, 1);
  g_assert_cmpstr (((BallastTrend *) at_exit->suspects->pdata[0])->name, ==, "load");
  g_assert_cmpint (((BallastTrend *) at_exit->suspects->pdata[0])->confidence, ==,
                   BALLAST_CONFIDENCE_POSSIBLE);
  g_assert_cmpuint (then_logging->suspects->len, ==, 1);
  g_assert_cmpuint (batch_job->suspects->len, ==, 0);
  g_assert_nonnull (strstr (reason, "freed at exit"));
  g_assert_cmpuint (at_work->suspects->len, ==, 0);
}

/* The figures are those that heaptrack and heaptrack_print gave. */
static void
test_real_run (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("heaptrack/mill.heaptrack");

  assert_no_warnings (capture);
  g_assert_cmpint (get_total (capture, "peak"), ==, 337704);
  g_assert_cmpint (get_total (capture, "leaked"), ==, 60000);
  g_assert_cmpint (get_total (capture, "allocations"), ==, 131);
  g_assert_cmpint (get_total (capture, "temporary"), ==, 60);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/heaptrack/replay", test_replay);
  g_test_add_func ("/heaptrack/old-version", test_old_version_and_no_names);
  g_test_add_func ("/heaptrack/damage", test_damage);
  g_test_add_func ("/heaptrack/random-runs", test_random_runs);
  g_test_add_func ("/heaptrack/slow-leak", test_slow_leak_follows_the_clock);
  g_test_add_func ("/heaptrack/freed-at-exit", test_container_freed_at_exit);
  g_test_add_func ("/heaptrack/real-run", test_real_run);
  return g_test_run ();
}
