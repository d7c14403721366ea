/* The chart interface, driven as the canvas drives it. */

#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-chart.h"
#include "widgets/charts/ballast-charts.h"

typedef struct
{
  BallastScene *scene;
  BallastCursor cursor;
} Host;

static const BallastStyle style = { FALSE, "Sans", 13 };

static BallastView *
new_view_of (BallastCapture *capture, BallastViewState wanted)
{
  g_autoptr (BallastViewState) state = ballast_view_state_copy (&wanted);

  return new_view (capture, state);
}

static Host
show (BallastView *view)
{
  BallastScene *scene =
      ballast_scene_new (view, &style, ballast_view_fit_viewport (view, &style, 800, 300), NULL);

  return (Host){ scene, { view, scene->viewport, .place = BALLAST_NOWHERE, BALLAST_NOWHERE } };
}

static void
clear_host (Host *self)
{
  ballast_scene_free (self->scene);
  ballast_view_unref (self->cursor.view);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Host, clear_host)

static BallastReply
respond (Host *self, BallastGesture gesture)
{
  BallastReply reply = { 0 };

  g_assert_true (ballast_scene_respond (self->scene, gesture, &self->cursor, &reply));
  self->cursor.viewport = ballast_scene_clamp (self->scene, reply.viewport);
  if (reply.selects)
    self->cursor.selection = reply.selection;
  return reply;
}

static const char *
step (Host *self, int dx, int dy)
{
  return ballast_selection_get_name (
      respond (self, (BallastGesture){ BALLAST_GESTURE_STEP, .dx = dx, .dy = dy }).selection);
}

static void
test_every_chart_has_its_own_id_and_key (void)
{
  for (BallastChartKinds kind = ballast_charts; *kind != NULL; kind++)
    {
      const BallastChart *chart = (const BallastChart *) *kind;

      g_assert_true (ballast_chart_kinds_find (ballast_charts, chart->kind.id) == *kind);
      g_assert_true ((chart->title == NULL) == (chart->hint == NULL) && chart->name != NULL);
      g_assert_true (chart->paint != NULL);
      for (BallastChartKinds other = ballast_charts; other < kind && chart->key != 0; other++)
        g_assert_cmpint (((const BallastChart *) *other)->key, !=, chart->key);
    }
}

static const char *
object_to_small (const BallastView *view)
{
  return view->total < 10 ? "Too small." : NULL;
}

static void
test_a_view_chooses_from_the_charts_given (void)
{
  static const BallastChartKind pie = { "pie", 0, object_to_small };
  const BallastChartKind *charts[] = { ballast_charts[0], ballast_charts[1], &pie, NULL };
  static const char *const cases[][3] = {
    { "main 10\n", "Pie", NULL },
    { "main 9\n", "pie", "Too small." },
    { "main 9\n", "map", "There is no chart “map”. Choose treemap, flame or pie." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastCapture) capture = import_text (cases[i][0]);
      g_autoptr (BallastViewState) state =
          ballast_view_state_copy (&(BallastViewState){ .chart = (char *) cases[i][1] });
      g_autoptr (GError) error = NULL;
      g_autoptr (BallastView) view =
          ballast_view_new (capture, state, charts, BALLAST_VIEW_ALL, NULL, NULL, &error);

      g_assert_cmpstr (error != NULL ? error->message : NULL, ==, cases[i][2]);
      g_assert_true (error != NULL || view->chart == &pie);
    }
}

static void
test_arrows_cross_the_middle_of_the_callers (void)
{
  g_autoptr (BallastCapture) capture = import_text ("main;draw;copy;move 5\nload;copy;fill 3\n");

  for (int down = -1; down <= 1; down += 2)
    {
      g_auto (Host) host = show (new_view_of (
          capture,
          (BallastViewState){ .chart = "callers", .subject = "copy", .flipped = down < 0 }));

      g_assert_cmpstr (step (&host, 0, down), ==, "copy");
      g_assert_cmpstr (step (&host, 0, -down), ==, "draw");
      g_assert_cmpstr (step (&host, 1, 0), ==, "load");
      g_assert_cmpstr (step (&host, 0, down), ==, "copy");
      g_assert_cmpstr (step (&host, 0, down), ==, "move");
    }
}

static void
test_magnifying_only_widens_rows (void)
{
  g_autoptr (BallastCapture) capture = import_text ("main;draw 5\nmain;load 3\n");
  g_auto (Host) area = show (new_view_of (capture, (BallastViewState){ .chart = "treemap" }));
  g_auto (Host) rows = show (new_view_of (capture, (BallastViewState){ .chart = "flame" }));
  BallastGesture magnify = { BALLAST_GESTURE_MAGNIFY, 100, 50, .factor = 3 };

  respond (&area, magnify);
  respond (&rows, magnify);
  g_assert_cmpfloat (area.cursor.viewport.x, ==, 200);
  g_assert_cmpfloat (area.cursor.viewport.y, ==, 100);
  g_assert_cmpfloat (rows.cursor.viewport.x, ==, 200);
  g_assert_cmpfloat (rows.cursor.viewport.y, ==, 0);
}

static void
test_the_map_moves_only_to_what_was_picked_elsewhere (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("vmmap/full.txt");
  g_auto (Host) host = show (new_view_of (capture, (BallastViewState){ .chart = "map" }));
  BallastReply reply = respond (&host, (BallastGesture){ BALLAST_GESTURE_CLICK, 400, 100 });
  g_autoptr (GVariant) address = g_variant_ref_sink (reply.target);
  g_autoptr (BallastView) old = host.cursor.view;

  g_assert_cmpstr (reply.action, ==, "win.subject");
  host.cursor.view = new_view_of (
      capture, (BallastViewState){ .chart = "map",
                                   .subject = (char *) g_variant_get_string (address, NULL) });
  ballast_view_get_chart (old)->follow (old, &host.cursor, &reply);
  g_assert_cmpfloat (reply.viewport.scale, ==, 1);

  host.cursor.place = BALLAST_NOWHERE;
  ballast_view_get_chart (old)->follow (old, &host.cursor, &reply);
  g_assert_cmpfloat (reply.viewport.scale, >, 1);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/charts/table", test_every_chart_has_its_own_id_and_key);
  g_test_add_func ("/charts/choice", test_a_view_chooses_from_the_charts_given);
  g_test_add_func ("/charts/callers/arrows", test_arrows_cross_the_middle_of_the_callers);
  g_test_add_func ("/charts/magnify", test_magnifying_only_widens_rows);
  g_test_add_func ("/charts/map/follow", test_the_map_moves_only_to_what_was_picked_elsewhere);
  return g_test_run ();
}
