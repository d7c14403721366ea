/* Means and spreads of runs, and how often chance is taken for a change. */

#include <math.h>

#include "model/capture/ballast-builder.h"
#include "model/compare/ballast-outliers.h"
#include "model/words/ballast-change-words.h"
#include "model/words/ballast-view-words.h"
#include "tests/model/compare/pairs.h"

#define N_NAMES 2000
#define N_TRIALS 400

/* Functions f0, f1 and so on. */
static BallastBuilder *
new_builder (const gint64 *values, guint n_values, const char *metric)
{
  BallastBuilder *builder = ballast_builder_new ("test");

  ballast_builder_add_metric (
      builder, metric, metric,
      g_str_equal (metric, "bytes") ? BALLAST_UNIT_BYTES : BALLAST_UNIT_COUNT, NULL);
  for (guint i = 0; i < n_values; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", i);
      BallastFrame frame = { .name = ballast_builder_intern (builder, ballast_span (name)) };

      ballast_builder_add_record (
          builder,
          ballast_builder_push (builder, BALLAST_STACK_ROOT,
                                ballast_builder_intern_frame (builder, frame)),
          NULL, &values[i]);
    }

  ballast_builder_add_stack_groupings (builder);
  return builder;
}

/* @period may be 0. */
static BallastCapture *
new_capture (const gint64 *values, guint n_values, const char *metric, gint64 period)
{
  g_autoptr (BallastBuilder) builder = new_builder (values, n_values, metric);

  ballast_builder_get_origin (builder)->byte_period = period;
  return ballast_builder_finish (builder, NULL);
}

static BallastView *
compare_and_release (const BallastRuns *runs)
{
  BallastView *view = compare_runs (runs, NULL);

  for (guint i = 0; i < runs->n_captures; i++)
    g_object_unref (runs->captures[i]);

  return view;
}

/* One function, whose figure in each run is one of @totals. */
static BallastView *
compare_totals (const gint64 *totals, guint n_before, guint n_after)
{
  BallastRuns runs = { .n_captures = n_before + n_after, .n_before = n_before };

  for (guint i = 0; i < runs.n_captures; i++)
    runs.captures[i] = new_capture (&totals[i], 1, "bytes", 0);

  return compare_and_release (&runs);
}

static double
get_share_of_real_changes (const BallastView *view)
{
  guint n_real = 0;

  for (guint32 row = 0; row < view->rows->n_rows; row++)
    n_real += ballast_change_is_real (
        ballast_explanation_judge_row (view->explanation, view->comparison, row));

  return (double) n_real / view->rows->n_rows;
}

static void
test_means_and_spreads (void)
{
  g_autoptr (BallastView) view = compare_totals ((gint64[]){ 90, 100, 110, 180, 200, 220 }, 3, 3);
  BallastChange whole = view->explanation->whole;
  double unit = pow (10, view->metric->decimals);

  g_assert_cmpfloat ((double) whole.values[BALLAST_SIDE_A], ==, 100 * unit);
  g_assert_cmpfloat ((double) whole.values[BALLAST_SIDE_B], ==, 200 * unit);
  g_assert_cmpfloat ((double) whole.spreads[BALLAST_SIDE_A], ==, 10 * unit);
  g_assert_cmpfloat ((double) whole.spreads[BALLAST_SIDE_B], ==, 20 * unit);

  /* Welch gives 2.94 degrees of freedom, which are rounded down. */
  g_assert_cmpfloat_with_epsilon ((double) whole.noise / unit, 4.303 * sqrt (500.0 / 3), 0.02);
  g_assert_cmpint (whole.verdict, ==, BALLAST_VERDICT_GREW);
}

/* With a standard deviation of 1. */
static double
draw_normal (GRand *rand)
{
  double radius = sqrt (-2 * log (1 - g_rand_double (rand)));

  return radius * cos (2 * G_PI * g_rand_double (rand));
}

static double
measure_alarms_of_runs (guint n_before, guint n_after, double shift)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_before * 100 + n_after);
  BallastRuns runs = { .n_captures = n_before + n_after, .n_before = n_before };
  g_autoptr (BallastView) view = NULL;
  gint64 values[N_NAMES];

  for (guint run = 0; run < runs.n_captures; run++)
    {
      for (guint i = 0; i < N_NAMES; i++)
        values[i] = llround (1e5 + 1e3 * (draw_normal (rand) + (run < n_before ? 0 : shift)));
      runs.captures[run] = new_capture (values, N_NAMES, "bytes", 0);
    }

  view = compare_and_release (&runs);
  return get_share_of_real_changes (view);
}

static void
test_false_alarms_of_runs (void)
{
  static const guint sizes[][2] = { { 3, 3 }, { 10, 10 }, { 1, 8 }, { 12, 4 }, { 30, 30 } };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      double rate = measure_alarms_of_runs (sizes[i][0], sizes[i][1], 0);

      g_test_message ("%u runs against %u: %.3f", sizes[i][0], sizes[i][1], rate);
      g_assert_cmpfloat (rate, >, 0.015);
      g_assert_cmpfloat (rate, <, 0.07);
    }

  g_assert_cmpfloat (measure_alarms_of_runs (10, 10, 2), >, 0.95);
}

static void
test_outlier_is_named_and_left_out (void)
{
  g_autoptr (BallastView) view =
      compare_totals ((gint64[]){ 710, 1150, 720, 730, 720, 610, 620, 630, 620 }, 5, 4);
  g_autoptr (GPtrArray) notes = NULL;

  g_assert_cmpint (view->explanation->whole.delta, ==, -10000);
  g_assert_cmpint (view->explanation->whole.verdict, ==, BALLAST_VERDICT_SHRANK);
  g_assert_cmpint (view->explanation->causes[0].delta, ==, view->explanation->whole.delta);
  notes = ballast_view_list_notes (view);
  g_assert_cmpuint (notes->len, ==, 1);
  g_assert_cmpstr (notes->pdata[0], ==, "Run 2 of A is an outlier at 1.1 KiB, and is left out.");
}

/* A bit for each. */
static guint32
find_outliers (const double *values, guint n_values, double sample_weight)
{
  guint8 is_outlier[32];
  guint32 bits = 0;

  ballast_find_outliers (values, n_values, sample_weight, is_outlier);
  for (guint i = 0; i < n_values; i++)
    bits |= (guint32) is_outlier[i] << i;

  return bits;
}

static void
test_hundreds_of_runs (void)
{
  gint64 totals[2 * BALLAST_MAX_RUNS];
  g_autoptr (BallastView) view = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (totals); i++)
    totals[i] = (i < BALLAST_MAX_RUNS ? 1000 : 1010) + (i % 2 == 0 ? 20 : -20);
  totals[700] = totals[701] = 9000;
  for (guint i = 1500; i < 1504; i++)
    totals[i] = 9000;
  view = compare_totals (totals, BALLAST_MAX_RUNS, BALLAST_MAX_RUNS);

  g_assert_cmpuint (view->comparison->outliers->len, ==, 6);
  g_assert_cmpuint (view->comparison->caveats->len, ==, 4);
  g_assert_cmpuint (g_array_index (view->comparison->outliers, BallastOutlier, 0).number, ==, 701);
  g_assert_cmpint (view->explanation->whole.delta, ==, 1000);
  g_assert_cmpint (view->explanation->whole.verdict, ==, BALLAST_VERDICT_GREW);
}

static void
test_what_is_an_outlier (void)
{
  g_assert_cmphex (find_outliers ((double[]){ 9, 9, 90, 9, 8, 9, 91, 9 }, 8, 0), ==, 0x44);
  g_assert_cmphex (find_outliers ((double[]){ 1150, 710, 720 }, 3, 0), ==, 1);

  /* Too many, too near, too few runs, and too few samples. */
  g_assert_cmphex (find_outliers ((double[]){ 9, 90, 90, 9, 8, 9, 91, 9 }, 8, 0), ==, 0);
  g_assert_cmphex (find_outliers ((double[]){ 100, 100, 100, 105 }, 4, 0), ==, 0);
  g_assert_cmphex (find_outliers ((double[]){ 100, 900 }, 2, 0), ==, 0);
  g_assert_cmphex (find_outliers ((double[]){ 2, 2, 2, 2, 6 }, 5, 1), ==, 0);
}

static void
test_outlier_in_one_row (void)
{
  static const gint64 small[] = { 50, 51, 49, 50, 50, 60, 61, 300, 59, 60 };
  BallastRuns runs = { .n_captures = 10, .n_before = 5 };
  g_autoptr (BallastView) view = NULL;
  g_autofree char *confidence = NULL;
  BallastChange change;

  for (guint i = 0; i < runs.n_captures; i++)
    runs.captures[i] = new_capture ((gint64[]){ 100000, small[i] }, 2, "bytes", 0);
  view = compare_and_release (&runs);
  change = ballast_explanation_judge_row (view->explanation, view->comparison,
                                          g_array_index (view->row_order, guint32, 0));
  confidence = ballast_change_dup_confidence (change, view->comparison);

  g_assert_cmpuint (view->comparison->outliers->len, ==, 0);
  g_assert_cmpint (change.verdict, ==, BALLAST_VERDICT_GREW);
  g_assert_nonnull (strstr (confidence, "300 B in run 3 of B"));
}

/* How often the whole is said to have changed, when runs vary by @spread of their size and the
 * first of each side is @cold times as large.
 */
static double
measure_alarms_of_totals (guint n_runs, double spread, double cold, double growth)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_runs);
  gint64 totals[BALLAST_N_SIDES * BALLAST_MAX_RUNS];
  guint n_alarms = 0;

  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      g_autoptr (BallastView) view = NULL;

      for (guint i = 0; i < 2 * n_runs; i++)
        totals[i] = llround (1e6 * exp (spread * draw_normal (rand)) *
                             (i % n_runs == 0 ? cold : 1) * (i < n_runs ? 1 : growth));
      view = compare_totals (totals, n_runs, n_runs);
      n_alarms += ballast_change_is_real (view->explanation->whole);
    }

  return (double) n_alarms / N_TRIALS;
}

static void
test_false_alarms_with_outliers (void)
{
  static const guint sizes[] = { 3, 4, 5, 10, 30 };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      double steady = measure_alarms_of_totals (sizes[i], 0.02, 1, 1),
             skewed = measure_alarms_of_totals (sizes[i], 0.3, 1, 1),
             cold = measure_alarms_of_totals (sizes[i], 0.02, 1.6, 1),
             found = measure_alarms_of_totals (sizes[i], 0.02, 1.6, 0.85);

      g_test_message ("%u runs: steady %.3f, skewed %.3f, cold %.3f; a gain found %.3f", sizes[i],
                      steady, skewed, cold, found);
      g_assert_cmpfloat (MAX (steady, MAX (skewed, cold)), <, 0.08);
      g_assert_cmpfloat (found, >, sizes[i] > 3 ? 0.9 : 0.1);
    }
}

/* Samples fall on the functions at random, and each weighs @period. */
static BallastCapture *
new_sampled (GRand *rand, gint64 period)
{
  gint64 values[N_NAMES] = { period };

  for (guint i = 0; i < 40 * N_NAMES; i++)
    values[g_rand_int_range (rand, 1, N_NAMES)] += period;

  return new_capture (values, N_NAMES, "samples", 0);
}

static void
test_false_alarms_of_sampling (void)
{
  for (gint64 period = 1; period <= 250000; period *= 500)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (period);
      g_autoptr (BallastCapture) a = new_sampled (rand, period);
      g_autoptr (BallastCapture) b = new_sampled (rand, period);
      g_autoptr (BallastView) view = compare (a, b, NULL);

      g_assert_cmpfloat_with_epsilon (get_share_of_real_changes (view), 0.05, 0.02);
    }
}

/* Steady work, recorded for @seconds with a sample every @interval milliseconds. */
static BallastCapture *
new_recording (GRand *rand, gint64 seconds, gint64 interval)
{
  g_autoptr (BallastBuilder) builder = NULL;
  gint64 values[N_NAMES] = { 0 };

  for (gint64 i = 0; i < seconds * 1000 / interval; i++)
    values[g_rand_int_range (rand, 0, N_NAMES)]++;

  builder = new_builder (values, N_NAMES, "samples");
  ballast_builder_get_origin (builder)->duration = seconds * 1000000000;
  ballast_builder_get_origin (builder)->interval = interval * 1000000;
  return ballast_builder_finish (builder, NULL);
}

static void
test_false_alarms_of_unequal_recordings (void)
{
  /* Seconds and milliseconds of A, then of B. */
  static const gint64 kinds[][4] = { { 70, 1, 210, 1 }, { 300, 1, 300, 10 }, { 700, 7, 90, 2 } };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (BallastCapture) a = new_recording (rand, kinds[i][0], kinds[i][1]);
      g_autoptr (BallastCapture) b = new_recording (rand, kinds[i][2], kinds[i][3]);
      g_autoptr (BallastView) view = compare (a, b, NULL);
      const BallastExplanation *explanation = view->explanation;

      g_test_message ("%.3f", get_share_of_real_changes (view));
      g_assert_cmpfloat_with_epsilon (get_share_of_real_changes (view), 0.05, 0.02);
      g_assert_false (ballast_change_is_real (explanation->whole));
      g_assert_cmpint (ABS (explanation->grew + explanation->shrank - explanation->whole.delta), <,
                       view->total / 100000 + 1);
    }
}

static void
test_what_sampling_missed_is_not_gone (void)
{
  g_autoptr (BallastCapture) exact = new_capture ((gint64[]){ 9000000, 20000 }, 2, "bytes", 0);
  g_autoptr (BallastCapture) sampled = new_capture ((gint64[]){ 9100000 }, 1, "bytes", 524288);
  g_autoptr (BallastView) view = compare (exact, sampled, NULL);

  g_assert_cmpuint (view->explanation->n_changed, ==, 2);
  g_assert_cmpfloat (get_share_of_real_changes (view), ==, 0);
}

static void
assert_badge (gint64 before, gint64 after, BallastVerdict verdict, const char *expected)
{
  g_autofree char *badge = ballast_change_dup_badge (
      (BallastChange){ { before, after }, after - before, .verdict = verdict });

  g_assert_cmpstr (badge, ==, expected);
}

static void
test_only_a_percentage_is_of_a (void)
{
  assert_badge (100, 150, BALLAST_VERDICT_GREW, "+50.0% vs A");
  assert_badge (100, 0, BALLAST_VERDICT_SHRANK, "−100% vs A");
  assert_badge (0, 150, BALLAST_VERDICT_GREW, "–");
  assert_badge (100, 0, BALLAST_VERDICT_GONE, "gone");
  assert_badge (100, 101, BALLAST_VERDICT_NOISE, "within noise");
  assert_badge (100, 100, BALLAST_VERDICT_SAME, "");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/noise/means-and-spreads", test_means_and_spreads);
  g_test_add_func ("/noise/false-alarms-of-runs", test_false_alarms_of_runs);
  g_test_add_func ("/noise/outlier-is-named", test_outlier_is_named_and_left_out);
  g_test_add_func ("/noise/what-is-an-outlier", test_what_is_an_outlier);
  g_test_add_func ("/noise/outlier-in-one-row", test_outlier_in_one_row);
  g_test_add_func ("/noise/hundreds-of-runs", test_hundreds_of_runs);
  g_test_add_func ("/noise/false-alarms-with-outliers", test_false_alarms_with_outliers);
  g_test_add_func ("/noise/false-alarms-of-sampling", test_false_alarms_of_sampling);
  g_test_add_func ("/noise/unequal-recordings", test_false_alarms_of_unequal_recordings);
  g_test_add_func ("/noise/missed-by-sampling", test_what_sampling_missed_is_not_gone);
  g_test_add_func ("/noise/badges", test_only_a_percentage_is_of_a);
  return g_test_run ();
}
