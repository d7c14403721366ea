/* The charts of runs and of phases, and the sheet that they draw. */

#include <math.h>

#include "model/view/ballast-resolve.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"
#include "widgets/charts/runs/ballast-run-marks.h"

#define MS G_GINT64_CONSTANT (1000000)
#define LIST(...) ((char *[]){ __VA_ARGS__, NULL })

static const BallastStyle style = { FALSE, "Sans", 13 };

/* Each launch has one of @loading, up to a 0, and 100 ms of initialisers. */
static BallastCapture *
import_log (const guint *loading)
{
  g_autoptr (GString) log = g_string_new (NULL);

  for (; *loading != 0; loading++)
    g_string_append_printf (log,
                            "Total pre-main time: %u.00 milliseconds (100.0%%)\n"
                            "dylib loading time: %u.00 milliseconds (50.0%%)\n"
                            "rebase/binding time: 0.00 milliseconds (0.0%%)\n"
                            "ObjC setup time: 0.00 milliseconds (0.0%%)\n"
                            "initializer time: 100.00 milliseconds (50.0%%)\n",
                            *loading + 100, *loading);

  return import_text (log->str);
}

/* A's first launch is cold. Without @compares, A is shown alone. */
static BallastView *
new_launches (gboolean compares, BallastViewState wanted)
{
  g_autoptr (BallastCapture) a = import_log ((guint[]){ 800, 300, 302, 304, 310, 0 });
  g_autoptr (BallastCapture) b = import_log ((guint[]){ 200, 210, 250, 0 });
  g_autoptr (BallastViewState) state = ballast_view_state_copy (&wanted);
  g_autoptr (GError) error = NULL;
  BallastView *view =
      ballast_view_new_for_runs (&(BallastRuns){ { a, b }, 1 + compares, compares }, NULL, state,
                                 ballast_charts, BALLAST_VIEW_ALL, NULL, NULL, &error);

  g_assert_no_error (error);
  return view;
}

static double
to_ms (const BallastView *view, gint64 value)
{
  return (double) value / pow (10, view->runs->metric.decimals) / MS;
}

static BallastScene *
new_scene (const BallastView *view, double width, double height)
{
  return ballast_scene_new (view, &style, ballast_view_fit_viewport (view, &style, width, height),
                            NULL);
}

static BallastRect
get_rect (const BallastScene *scene, guint index)
{
  return g_array_index (scene->items, BallastRunMark, index).rect;
}

static void
test_medians_are_of_what_counts (void)
{
  g_autoptr (BallastView) view =
      new_launches (TRUE, (BallastViewState){ .chart = "runs", .left_out = LIST ("B3") });

  g_assert_cmpuint (view->runs->entrants->len, ==, 8);
  g_assert_cmpfloat (to_ms (view, view->runs->sides[BALLAST_SIDE_A].median), ==, 403);
  g_assert_cmpfloat (to_ms (view, view->runs->sides[BALLAST_SIDE_B].median), ==, 305);
  g_assert_cmpfloat (to_ms (view, view->runs->figures[0].value), ==, 900);
  g_assert_cmpfloat (to_ms (view, view->runs->figures[7].value), ==, 350);
  g_assert_cmpfloat (to_ms (view, view->runs->budget), ==, 400);
  g_assert_cmpfloat (to_ms (view, view->explanation->whole.delta), ==, 305 - 404);
}

static void
test_dots_follow_subject_zoom_and_filters (void)
{
  const BallastViewState states[] = {
    { .chart = "runs", .subject = BALLAST_PHASE_LOADING },
    { .chart = "runs", .zoom = LIST (BALLAST_PHASE_LOADING) },
    { .chart = "runs", .drop = LIST (BALLAST_PHASE_INITIALISERS) },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (states); i++)
    {
      g_autoptr (BallastView) view = new_launches (i % 2 != 0, states[i / 2]);

      g_assert_cmpfloat (to_ms (view, view->runs->figures[0].value), ==, 800);
      g_assert_cmpfloat (to_ms (view, view->runs->figures[4].value), ==, 310);
      g_assert_cmpint (view->runs->budget, ==, 0);
    }
}

static void
test_a_single_log_is_the_mean_of_what_counts (void)
{
  g_autoptr (BallastView) whole = new_launches (FALSE, (BallastViewState){ 0 });
  g_autoptr (BallastView) warm = new_launches (FALSE, (BallastViewState){ .left_out = LIST ("1") });

  g_assert_cmpstr (whole->chart->id, ==, "phases");
  g_assert_true (ballast_run_sheet_get (whole->runs, 0)->is_outlier);
  g_assert_false (ballast_run_sheet_get (whole->runs, 0)->is_left_out);
  g_assert_cmpint (whole->total, ==, 2516 * MS / 5);
  g_assert_cmpint (warm->total, ==, 404 * MS);
  g_assert_cmpint (warm->runs->sides[BALLAST_SIDE_B].mean.phases[0], ==, 304 * MS);
  g_assert_cmpuint (warm->runs->entrants->len, ==, 5);
}

static void
test_toggling (void)
{
  g_autoptr (BallastView) view = new_launches (TRUE, (BallastViewState){ 0 });
  g_autoptr (BallastViewState) state = ballast_view_state_new ();
  GArray *entrants = view->runs->entrants;

  g_assert_true (ballast_entrants_toggle (entrants, "A1", state, NULL));
  g_assert_true (ballast_entrants_toggle (entrants, "B1", state, NULL));
  g_assert_cmpstrv (state->kept_outliers, LIST ("A1"));
  g_assert_cmpstrv (state->left_out, LIST ("B1"));

  g_assert_true (ballast_entrants_toggle (entrants, "A1", state, NULL));
  g_assert_true (ballast_entrants_toggle (entrants, "B1", state, NULL));
  g_assert_cmpint (ballast_view_state_compare (state, view->state), ==, BALLAST_STAGE_NONE);

  g_assert_true (ballast_entrants_toggle (entrants, "B1", state, NULL));
  g_assert_true (ballast_entrants_toggle (entrants, "B2", state, NULL));
  g_assert_false (ballast_entrants_toggle (entrants, "B3", state, NULL));
}

/* The run that @gesture toggles, or "". */
static BallastFigure
respond (const BallastScene *scene, BallastCursor *cursor, BallastGesture gesture)
{
  BallastReply reply = { 0 };
  BallastFigure name = { "" };

  g_assert_true (ballast_scene_respond (scene, gesture, cursor, &reply));
  if (reply.action != NULL)
    {
      g_assert_cmpstr (reply.action, ==, "win.toggle-run");
      g_strlcpy (name.text, g_variant_get_string (reply.target, NULL), sizeof name.text);
      g_variant_unref (reply.target);
    }

  return name;
}

static void
test_pointer_and_keys (void)
{
  g_autoptr (BallastView) view = new_launches (TRUE, (BallastViewState){ .chart = "runs" });
  g_autoptr (BallastScene) scene = new_scene (view, 800, 300);
  BallastCursor cursor = { view, scene->viewport, .place = BALLAST_NOWHERE };
  BallastRect dot = get_rect (scene, 6);
  g_auto (BallastTip) tip = { 0 };

  g_assert_cmpstr (respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_ENTER }).text, ==,
                   "");
  g_assert_cmpstr (respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_CLICK, 1, 1 }).text,
                   ==, "");
  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_STEP, .dx = 1 });
  tip = ballast_run_marks_describe_cursor (scene, &cursor);
  g_assert_cmpstr (tip.title, ==, "Run A1");
  g_assert_cmpstr (tip.figures, ==,
                   "Pre-main time: 900.0 ms, 500.0 ms over budget\nFrom the median: +497.0 "
                   "ms\nOutlier, left out");

  g_assert_cmpstr (
      respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_CLICK, dot.x, dot.y }).text, ==,
      "B2");
  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_STEP, .dx = -1 });
  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_STEP, .dx = -1 });
  g_assert_cmpstr (respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_ENTER }).text, ==,
                   "A5");
}

static void
test_leaving_out_moves_nothing (void)
{
  for (guint i = 0; i < 2; i++)
    {
      char *chart = i == 0 ? "runs" : "phases";
      g_autoptr (BallastView) all =
          new_launches (TRUE, (BallastViewState){ .chart = chart, .kept_outliers = LIST ("A1") });
      g_autoptr (BallastView) some =
          new_launches (TRUE, (BallastViewState){ .chart = chart, .left_out = LIST ("B1") });
      g_autoptr (BallastScene) before = new_scene (all, 800, 300);
      g_autoptr (BallastScene) after = new_scene (some, 800, 300);

      for (guint item = before->items->len - 8; item < before->items->len; item++)
        g_assert_true (ballast_rect_equal (get_rect (before, item), get_rect (after, item)));
    }
}

static void
test_bars_share_one_scale (void)
{
  g_autoptr (BallastView) view = new_launches (TRUE, (BallastViewState){ 0 });
  g_autoptr (BallastScene) roomy = new_scene (view, 800, 300);
  g_autoptr (BallastScene) low = new_scene (view, 800, 150);

  g_assert_cmpuint (roomy->items->len, ==, 2 + 8);
  g_assert_cmpfloat_with_epsilon (get_rect (roomy, 0).width, get_rect (roomy, 2).width * 404 / 900,
                                  1);
  g_assert_cmpfloat_with_epsilon (get_rect (roomy, 1).width, get_rect (roomy, 2).width * 320 / 900,
                                  1);
  g_assert_cmpuint (low->items->len, ==, 2);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runs/medians", test_medians_are_of_what_counts);
  g_test_add_func ("/runs/scope", test_dots_follow_subject_zoom_and_filters);
  g_test_add_func ("/runs/single-log", test_a_single_log_is_the_mean_of_what_counts);
  g_test_add_func ("/runs/toggle", test_toggling);
  g_test_add_func ("/runs/gestures", test_pointer_and_keys);
  g_test_add_func ("/runs/steady", test_leaving_out_moves_nothing);
  g_test_add_func ("/phases/scale", test_bars_share_one_scale);
  return g_test_run ();
}
