/* The timeline, driven as the canvas drives it. */

#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/timeline/ballast-timeline.h"

#define MS G_GINT64_CONSTANT (1000000)
#define N_FRAMES 100

typedef struct
{
  BallastScene *scene;
  BallastCursor cursor;
} Host;

static const BallastStyle style = { FALSE, "Sans", 13 };

static void
add_sample (GString *text, const char *thread, int time, const char *function)
{
  g_string_append_printf (text,
                          "%s %d.%03d000: 1000000 cpu-clock:\n"
                          "\t1 %s (game)\n\t2 run (game)\n\n",
                          thread, 10 + time / 1000, time % 1000, function);
}

/* Two seconds. "main" works for 8 ms of every 20, but from 1,000 ms for 188 on end. Two threads
 * named "job" work for 2 ms and 1 ms of them.
 */
static BallastCapture *
new_recording (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int time = 0; time < N_FRAMES * 20; time++)
    {
      if (time >= 1004 && time < 1184)
        add_sample (text, "main 1", time, "load");
      else if (time % 20 < 8)
        add_sample (text, "main 1", time, time % 20 < 4 ? "update" : "draw");
      if (time % 20 >= 18)
        add_sample (text, "job 2", time, "mix");
      if (time % 20 == 9)
        add_sample (text, "job 3", time, "mix");
    }

  return import_text (text->str);
}

static Host
show (BallastViewState wanted, guint n_strips)
{
  const BallastChart *chart = &ballast_chart_timeline;
  g_autoptr (BallastCapture) capture = new_recording ();
  g_autoptr (BallastViewState) state = ballast_view_state_copy (&wanted);
  BallastView *view = new_view (capture, state);
  BallastViewport viewport = ballast_chart_fit_viewport (
      chart, view, &style, 1153, ballast_timeline_measure (view, &style, n_strips));
  BallastScene *scene = ballast_scene_new_for_chart (chart, view, &style, viewport, NULL);

  /* A pixel is 2 ms. */
  g_assert_cmpfloat (((const BallastTimeline *) scene->layout)->plot.width, ==, 1000);
  return (Host){ scene, { view, scene->viewport, .place = BALLAST_NOWHERE, BALLAST_NOWHERE } };
}

static void
clear_host (Host *self)
{
  ballast_scene_free (self->scene);
  ballast_view_unref (self->cursor.view);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Host, clear_host)

static double
at (const Host *self, double milliseconds)
{
  return ((const BallastTimeline *) self->scene->layout)->plot.x + milliseconds / 2;
}

/* The action that comes of it, as GLib prints one; or NULL. */
static const char *
respond (Host *self, BallastGesture gesture)
{
  BallastReply reply = { 0 };
  g_autoptr (GVariant) target = NULL;

  g_assert_true (ballast_scene_respond (self->scene, gesture, &self->cursor, &reply));
  target = reply.target != NULL ? g_variant_ref_sink (reply.target) : NULL;
  return reply.action != NULL
             ? free_after_test (g_action_print_detailed_name (reply.action, target))
             : NULL;
}

static const char *
click (Host *self, double x, guint strip)
{
  return respond (self, (BallastGesture){ BALLAST_GESTURE_CLICK, x,
                                          ballast_timeline_locate_strip (self->scene, strip).y });
}

static const char *
drag (Host *self, double from, double until)
{
  g_assert_null (respond (
      self, (BallastGesture){ BALLAST_GESTURE_DRAG, at (self, from), 40, (until - from) / 2 }));
  return respond (self, (BallastGesture){ BALLAST_GESTURE_DROP });
}

static const char *
print_range (const char *action, gint64 from, gint64 until)
{
  g_autoptr (GVariant) target = g_variant_ref_sink (g_variant_new ("(xx)", from * MS, until * MS));

  return free_after_test (g_action_print_detailed_name (action, target));
}

static void
test_strips_hold_the_work_busiest_first (void)
{
  g_auto (Host) host = show ((BallastViewState){ 0 }, 3);
  const BallastActivity *activity = host.cursor.view->activity;
  const BallastThread *busiest = ballast_activity_get (activity, 0);

  g_assert_cmpuint (activity->threads->len, ==, 3);
  g_assert_cmpint (busiest->work, ==, (90 * 8 + 188) * MS);
  g_assert_cmpint (ballast_activity_get (activity, 1)->work, ==, 200 * MS);
  g_assert_cmpint (ballast_activity_get (activity, 2)->work, ==, 100 * MS);

  for (int frame = 0; frame < 50; frame++)
    {
      g_assert_cmpint (ballast_thread_get_work_before (busiest, MS * 20 * frame), ==,
                       MS * 8 * frame);
      g_assert_cmpint (ballast_thread_get_work_before (busiest, MS * 20 * frame + MS / 2), ==,
                       MS * 8 * frame + MS / 2);
    }
  g_assert_cmpint (ballast_thread_get_work_before (busiest, 2000 * MS), ==, busiest->work);
}

static void
test_a_drag_is_a_mark_until_it_is_dropped (void)
{
  g_auto (Host) host = show ((BallastViewState){ 0 }, 3);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (BallastMark));

  g_assert_null (
      respond (&host, (BallastGesture){ BALLAST_GESTURE_DRAG, at (&host, 500), 40, -125 }));
  ballast_chart_timeline.mark (host.scene, &host.cursor, marks);
  g_assert_cmpfloat (g_array_index (marks, BallastMark, 0).rect.x, ==, at (&host, 250));
  g_assert_cmpfloat (g_array_index (marks, BallastMark, 0).rect.width, ==, 125);

  g_assert_cmpstr (drag (&host, 500, 250), ==, print_range ("win.range", 250, 500));
  g_assert_cmpstr (drag (&host, 1500, 9000), ==, print_range ("win.range", 1500, 2000));
  g_assert_null (drag (&host, -100, -20));
}

static void
test_edges_are_dragged_and_empty_space_clears (void)
{
  g_auto (Host) host = show ((BallastViewState){ .from = "250ms", .until = "500ms" }, 3);

  g_assert_null (click (&host, at (&host, 400), 0));
  g_assert_cmpstr (drag (&host, 504, 750), ==, print_range ("win.range", 250, 750));
  g_assert_cmpstr (drag (&host, 246, 750), ==, print_range ("win.range", 500, 750));
  g_assert_cmpstr (click (&host, at (&host, 1800), 0), ==, "win.clear-range");
}

static void
test_keys_move_and_extend_ahead_of_the_view (void)
{
  g_auto (Host) host = show ((BallastViewState){ 0 }, 3);
  static const struct
  {
    BallastGestureKind kind;
    double dx;
    gint64 from, until;
  } steps[] = {
    { BALLAST_GESTURE_STEP, 1, 0, 200 },     { BALLAST_GESTURE_STEP, -1, 0, 200 },
    { BALLAST_GESTURE_STEP, 1, 40, 240 },    { BALLAST_GESTURE_EXTEND, 1, 40, 280 },
    { BALLAST_GESTURE_EXTEND, -1, 40, 240 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    g_assert_cmpstr (respond (&host, (BallastGesture){ steps[i].kind, .dx = steps[i].dx }), ==,
                     print_range ("win.nudge-range", steps[i].from, steps[i].until));
}

static void
test_a_name_chooses_its_thread_and_not_its_namesake (void)
{
  g_auto (Host) host = show ((BallastViewState){ 0 }, 3);
  g_auto (Host) chosen = show ((BallastViewState){ .threads = (char *[]){ "main", NULL } }, 3);
  const char *second = click (&host, 20, 1);

  g_assert_cmpstr (click (&host, 20, 0), ==, "win.choose-thread::main");
  g_assert_cmpstr (second, !=, click (&host, 20, 2));
  g_assert_cmpstr (click (&chosen, 20, 0), ==, "win.choose-thread('')");
  g_assert_cmpstr (respond (&chosen, (BallastGesture){ BALLAST_GESTURE_STEP, .dy = 1 }), ==,
                   second);
  g_assert_null (respond (&host, (BallastGesture){ BALLAST_GESTURE_STEP, .dy = -1 }));
}

static void
test_a_hitch_is_one_click_away_in_its_own_strip (void)
{
  g_auto (Host) host = show ((BallastViewState){ 0 }, 3);
  BallastHit hit = { at (&host, 1100), ((const BallastTimeline *) host.scene->layout)->lane.y };
  g_auto (BallastTip) tip = { 0 };

  g_assert_true (ballast_chart_timeline.pick (host.scene, &hit) && hit.is_link);
  tip = ballast_chart_timeline.describe (host.scene, &hit);
  g_assert_cmpstr (tip.figures, ==, "load ran for 180.0 ms of it, on the thread “main”.");
  g_assert_cmpstr (click (&host, hit.x, 0), ==, "win.show-hitch(uint32 0)");
  g_assert_null (click (&host, hit.x, 1));
}

static void
test_a_chosen_thread_scrolls_into_sight (void)
{
  g_auto (Host) host = show ((BallastViewState){ 0 }, 1);
  g_auto (Host) chosen = show ((BallastViewState){ .threads = (char *[]){ "job", NULL } }, 1);
  const BallastView *old = host.cursor.view;
  BallastReply reply = { host.cursor.viewport };

  ballast_chart_timeline.follow (old, &chosen.cursor, &reply);
  g_assert_cmpfloat (reply.viewport.y, ==, ((const BallastTimeline *) host.scene->layout)->step);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/strips", test_strips_hold_the_work_busiest_first);
  g_test_add_func ("/timeline/drag", test_a_drag_is_a_mark_until_it_is_dropped);
  g_test_add_func ("/timeline/edges", test_edges_are_dragged_and_empty_space_clears);
  g_test_add_func ("/timeline/keys", test_keys_move_and_extend_ahead_of_the_view);
  g_test_add_func ("/timeline/threads", test_a_name_chooses_its_thread_and_not_its_namesake);
  g_test_add_func ("/timeline/hitch", test_a_hitch_is_one_click_away_in_its_own_strip);
  g_test_add_func ("/timeline/scroll", test_a_chosen_thread_scrolls_into_sight);
  return g_test_run ();
}
