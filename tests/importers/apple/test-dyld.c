/* The fixtures were written to a description of dyld's output. */

#include "model/capture/ballast-capture-runs.h"
#include "model/compare/ballast-change.h"
#include "model/view/ballast-view.h"
#include "model/words/ballast-insight-words.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"

#define MS G_GINT64_CONSTANT (1000000)

static void
append_launch (GString *log, const char *prefix, int loading, int initialisers)
{
  static const char *const labels[] = { "Total pre-main time",   "  dylib loading time",
                                        "  rebase/binding time", "  ObjC setup time",
                                        "  initializer time",    "  Orchard " };
  const int times[] = { loading + initialisers + 20, loading, 10, 10, initialisers, 50 };

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    g_string_append_printf (log, "%s%s: %d.00 milliseconds (%d.%d%%)\n", prefix, labels[i],
                            times[i], times[i] * 100 / times[0], times[i] * 1000 / times[0] % 10);
}

static void
test_launches_are_averaged (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("dyld/three-launches.txt");

  assert_no_warnings (capture);
  assert_records (capture, "stack", "time",
                  "ObjC setup time 20000000\ndylib loading time 200000000\n"
                  "initializer time;(unlisted) 40000000\ninitializer time;Orchard 110000000\n"
                  "initializer time;libSystem.B.dylib 10000000\nrebase/binding time 30000000\n");
  g_assert_cmpuint (ballast_capture_get_n_runs (capture), ==, 3);
  g_assert_cmpint (get_total (ballast_capture_get_run (capture, 1), "time"), ==, 430 * MS);
}

static void
test_details_lose_the_debugger (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("dyld/details.txt");

  assert_no_warnings (capture);
  assert_records (capture, "phase", "time",
                  "ObjC setup time 20000000\ndylib loading time 200000000\n"
                  "initializer time 100000000\nother time 2000000\nrebase/binding time 53000000\n");
}

static void
test_details_repeat_the_summary (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;

  append_launch (log, "09:30 dyld: ", 100, 80);
  g_string_append (log, "total time: 700.00 milliseconds (100.0%)\n"
                        "total time in initializers and ObjC +load: 80.00 milliseconds (11.4%)\n"
                        "Orchard : 50.00 milliseconds (7.1%)\nPress : 1.00 milliseconds (0.1%)\n");
  capture = import_text (log->str);

  assert_no_warnings (capture);
  assert_records (capture, "stack", "time",
                  "ObjC setup time 10000000\ndylib loading time 100000000\n"
                  "initializer time;(unlisted) 29000000\ninitializer time;Orchard 50000000\n"
                  "initializer time;Press 1000000\nrebase/binding time 10000000\n");
}

static void
test_shares_refine_seconds (void)
{
  /* Loading truly took 1,190 ms. */
  g_autoptr (BallastCapture) capture =
      import_text ("Total pre-main time: 1.5 seconds (100.0%)\n"
                   "dylib loading time: 1.1 seconds (74.8%)\n"
                   "rebase/binding time: 70.00 milliseconds (4.4%)\n"
                   "ObjC setup time: 30.00 milliseconds (1.8%)\n"
                   "initializer time: 300.00 milliseconds (18.8%)\n");

  assert_no_warnings (capture);
  g_assert_cmpint (ABS (get_total (capture, "time") - 1590 * MS), <, 2 * MS);
}

static void
test_truncation_is_no_phase (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("Total pre-main time: 40.03 milliseconds (100.0%)\n"
                   "dylib loading time: 10.00 milliseconds (25.0%)\n"
                   "rebase/binding time: 10.00 milliseconds (25.0%)\n"
                   "ObjC setup time: 10.00 milliseconds (25.0%)\n"
                   "initializer time: 10.00 milliseconds (25.0%)\n");

  assert_no_warnings (capture);
  assert_records (capture, "phase", "time",
                  "ObjC setup time 10000000\ndylib loading time 10000000\n"
                  "initializer time 10000000\nrebase/binding time 10000000\n");
}

static void
test_images_never_inflate_the_total (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;
  guint n_rows;

  append_launch (log, "", 100, 40);
  capture = import_text (log->str);

  assert_no_warnings (capture);
  g_assert_cmpint (get_total (capture, "time"), ==, 160 * MS);
  g_assert_cmpint (ballast_capture_get_stated_rows (capture, &n_rows)->total, ==, 50 * MS);
}

static void
test_broken_launch_is_left_out (void)
{
  const char *start = "Total pre-main time: 90.00 milliseconds (100.0%)\n";
  g_autoptr (GString) log = g_string_new (start);
  g_autoptr (BallastCapture) alone = import_text (start);
  g_autoptr (BallastCapture) capture = NULL;

  append_launch (log, "", 100, 80);
  capture = import_text (log->str);

  assert_warns (capture, "1 of 2");
  g_assert_cmpint (get_total (capture, "time"), ==, 200 * MS);
  assert_warns (alone, "lists less");
}

static BallastCapture *
import_launches (int n_launches, int loading)
{
  g_autoptr (GString) log = g_string_new (NULL);

  for (int i = 0; i < n_launches; i++)
    append_launch (log, "", loading + (i % 2 == 0 ? 30 : -30), 80);

  return import_text (log->str);
}

static BallastChange
compare_with_ten (int loading)
{
  g_autoptr (BallastCapture) before = import_launches (10, 300);
  g_autoptr (BallastCapture) after = import_launches (10, loading);
  g_autoptr (BallastViewState) state = ballast_view_state_new ();
  const BallastRuns runs = { { before, after }, 2, 1 };
  g_autoptr (BallastView) view =
      ballast_view_new_for_runs (&runs, NULL, state, ballast_charts, 0, NULL, NULL, NULL);
  g_autoptr (BallastView) next =
      ballast_view_new_for_runs (&runs, NULL, state, ballast_charts, 0, view, NULL, NULL);

  g_assert_cmpuint (ballast_runs_count (&view->comparison->runs, BALLAST_SIDE_A), ==, 10);
  g_assert_true (next->comparison == view->comparison);
  return ballast_change_judge (view->comparison, view->comparison->totals, TRUE);
}

static void
test_logs_compare_with_their_spread (void)
{
  BallastChange small = compare_with_ten (310), large = compare_with_ten (200);

  /* Means have two more decimals. The deviation is 30 ms times the root of 10/9. */
  g_assert_cmpint (small.verdict, ==, BALLAST_VERDICT_NOISE);
  g_assert_cmpint (small.spreads[BALLAST_SIDE_A] / MS, ==, 3162);
  g_assert_cmpint (large.verdict, ==, BALLAST_VERDICT_SHRANK);
  g_assert_cmpint (large.delta, ==, -100 * MS * 100);
}

static void
test_newly_listed_image_is_no_growth (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (BallastViewState) state = ballast_view_state_new ();
  g_autoptr (BallastCapture) before = import_launches (1, 370);
  g_autoptr (BallastCapture) after = NULL;
  g_autoptr (BallastView) view = NULL;

  append_launch (log, "", 100, 80);
  g_string_append (log, "Press : 8.00 milliseconds (4.0%)\n");
  after = import_text (log->str);
  view = ballast_view_new_for_runs (&(BallastRuns){ { before, after }, 2, 1 }, NULL, state,
                                    ballast_charts, BALLAST_VIEW_ROWS, NULL, NULL, NULL);

  g_assert_cmpint (view->explanation->grew, ==, 0);
  g_assert_cmpint (view->explanation->shrank, ==, -300 * MS);
}

static void
test_too_many_runs_are_refused (void)
{
  g_autoptr (BallastCapture) capture = import_launches (BALLAST_MAX_RUNS / 2 + 1, 300);
  g_autoptr (BallastViewState) state = ballast_view_state_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (ballast_view_new_for_runs (&(BallastRuns){ { capture, capture, capture }, 3, 1 },
                                            NULL, state, ballast_charts, 0, NULL, NULL, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
}

static void
test_insights_give_budget_and_advice (void)
{
  g_autoptr (BallastCapture) slow = import_fixture ("dyld/three-launches.txt");
  g_autoptr (BallastCapture) quick = import_fixture ("dyld/details.txt");
  g_autoptr (GPtrArray) over = ballast_list_insights (slow, 0);
  g_autoptr (GPtrArray) within = ballast_list_insights (quick, 0);
  const BallastInsight *budget = over->pdata[0], *phase = over->pdata[1], *image = over->pdata[4];
  g_autofree char *spread = ballast_insight_dup_text (budget);
  g_autofree char *advice = ballast_insight_dup_text (phase);

  g_assert_true (budget->is_warning);
  g_assert_cmpint (budget->kind, ==, BALLAST_INSIGHT_LAUNCH);
  g_assert_cmpint (budget->count, ==, 3);
  g_assert_cmpuint (budget->launch.n_over, ==, 1);
  g_assert_nonnull (strstr (spread, "with 1 over the budget"));
  g_assert_cmpstr (phase->target, ==, "dylib loading time");
  g_assert_nonnull (strstr (advice, "fewer frameworks"));
  g_assert_cmpstr (image->target, ==, "Orchard");
  g_assert_false (((BallastInsight *) within->pdata[0])->is_warning);
}

static void
test_negative_phase (void)
{
#define WRAPPED                                                                                    \
  "Total pre-main time: 200.00 milliseconds (100.0%)\n"                                            \
  "  dylib loading time: 100.00 milliseconds (50.0%)\n"                                            \
  "  rebase/binding time: 126687488.9 seconds (300000000.5%)\n"                                    \
  "  ObjC setup time:  20.00 milliseconds (10.0%)\n"                                               \
  "  initializer time: 120.00 milliseconds (60.0%)\n"
  g_autoptr (BallastCapture) capture = import_text (WRAPPED WRAPPED);

  assert_warns (capture, "below zero");
  g_assert_cmpuint (ballast_capture_get_n_runs (capture), ==, 2);
  g_assert_cmpint (get_total (capture, "time"), ==, 240 * MS);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/dyld/launches-are-averaged", test_launches_are_averaged);
  g_test_add_func ("/dyld/details-lose-the-debugger", test_details_lose_the_debugger);
  g_test_add_func ("/dyld/details-repeat-the-summary", test_details_repeat_the_summary);
  g_test_add_func ("/dyld/shares-refine-seconds", test_shares_refine_seconds);
  g_test_add_func ("/dyld/truncation-is-no-phase", test_truncation_is_no_phase);
  g_test_add_func ("/dyld/images-never-inflate-the-total", test_images_never_inflate_the_total);
  g_test_add_func ("/dyld/broken-launch-is-left-out", test_broken_launch_is_left_out);
  g_test_add_func ("/dyld/logs-compare-with-their-spread", test_logs_compare_with_their_spread);
  g_test_add_func ("/dyld/newly-listed-image-is-no-growth", test_newly_listed_image_is_no_growth);
  g_test_add_func ("/dyld/too-many-runs-are-refused", test_too_many_runs_are_refused);
  g_test_add_func ("/dyld/insights-give-budget-and-advice", test_insights_give_budget_and_advice);

  g_test_add_func ("/dyld/negative-phase", test_negative_phase);
  return g_test_run ();
}
