#include <math.h>

#include "model/words/ballast-view-words.h"
#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"
#include "widgets/charts/time-order/ballast-time-order-layout.h"
#include "widgets/export/ballast-export.h"

#define US 1000
#define MS 1000000
#define MAX_ROWS 6

static const BallastStyle style = { FALSE, "Sans", 13 };

/* A call of a trace, in microseconds. */
typedef struct
{
  const char *name;
  guint row;
  int start, end;
} Event;

static BallastView *
new_chart (BallastCapture *capture, BallastViewState wanted)
{
  g_autoptr (BallastViewState) state = NULL;

  wanted.chart = "time-order";
  state = ballast_view_state_copy (&wanted);
  return new_view (capture, state);
}

static BallastScene *
lay_out (const BallastView *view, double scale, double x)
{
  BallastViewport viewport = ballast_view_fit_viewport (view, &style, 800, 400);

  viewport.scale = scale;
  viewport.x = x;
  return ballast_scene_new (view, &style, viewport, NULL);
}

static const BallastTile *
get_tile (const BallastScene *scene, guint i)
{
  return &g_array_index (scene->items, BallastTile, i);
}

static const char *
get_name (const BallastTile *tile)
{
  return ballast_tree_get_name (tile->pane->tree, tile->node);
}

/* Half of the calls touch the one before, which often has the same name. */
static GArray *
new_random_events (GRand *rand)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (Event));

  g_array_append_vals (events, &(Event){ "main", 0, 0, 100000 }, 1);
  for (guint i = 0; i < events->len; i++)
    {
      Event outer = g_array_index (events, Event, i);

      for (int time = outer.start; outer.row + 1 < MAX_ROWS;)
        {
          int most = (outer.end - outer.start) / (g_rand_boolean (rand) ? 2 : 40);
          Event inner = { g_rand_boolean (rand) ? "load" : "draw", outer.row + 1 };

          inner.start = time + (g_rand_boolean (rand) ? 0 : g_rand_int_range (rand, 0, most + 1));
          inner.end = time = inner.start + g_rand_int_range (rand, 1, most + 2);
          if (most == 0 || inner.end > outer.end)
            break;
          g_array_append_val (events, inner);
        }
    }

  return events;
}

static BallastCapture *
import_events (const GArray *events)
{
  g_autoptr (GString) text = g_string_new ("{\"traceEvents\": [");

  for (guint i = 0; i < events->len; i++)
    {
      Event event = g_array_index (events, Event, i);

      g_string_append_printf (
          text,
          "%s{\"ph\": \"X\", \"name\": \"%s\", \"pid\": 1, \"tid\": 1, \"ts\": %d, \"dur\": %d}",
          i > 0 ? ",\n" : "", event.name, event.start, event.end - event.start);
    }

  return import_text (g_string_append (text, "]}")->str);
}

/* In a row, each tile starts where the one before has ended, or later. */
static void
assert_in_order (const BallastScene *scene)
{
  double ends[MAX_ROWS] = { 0 };

  for (guint i = 0; i < scene->items->len; i++)
    {
      const BallastTile *tile = get_tile (scene, i);
      BallastRect rect = ballast_scene_crop (scene, ballast_tile_get_painted_rect (tile), 0);

      g_assert_cmpfloat (rect.x, >=, ends[tile->depth]);
      ends[tile->depth] = rect.x + rect.width;
    }
}

/* Gives whether it is a bar. */
static gboolean
assert_drawn (const BallastScene *scene, Event event)
{
  BallastRange range = scene->view->calls->range;
  gint64 from = MAX ((gint64) event.start * US, range.from);
  gint64 until = MIN ((gint64) event.end * US, range.until);
  double pixels = 800 * scene->viewport.scale / (double) (range.until - range.from);
  double left = (double) (from - range.from) * pixels - scene->viewport.x;
  double right = left + (double) (until - from) * pixels;
  gboolean is_bar = right - left >= BALLAST_MIN_BAR_WIDTH;

  if (until <= from || right <= 0.5 || left >= 799.5)
    return FALSE;

  for (guint i = 0; i < scene->items->len; i++)
    {
      const BallastTile *tile = get_tile (scene, i);

      if (tile->depth == event.row && !is_bar && tile->rect.x < right + 1.5 &&
          tile->rect.x + tile->rect.width > left - 1.5)
        return FALSE;
      if (tile->depth == event.row && tile->kind == BALLAST_TILE_BAR &&
          fabs (tile->rect.x - left) < 1e-6)
        {
          g_assert_cmpfloat_with_epsilon (tile->rect.width, right - left, 1e-6);
          g_assert_cmpint (tile->weight, ==, until - from);
          g_assert_cmpstr (get_name (tile), ==, event.name);
          return TRUE;
        }
    }

  g_error ("Nothing stands for the call at %d in row %u", event.start, event.row);
}

static void
test_bars_are_the_calls_of_a_trace (void)
{
  for (guint seed = 0; seed < 30; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GArray) events = new_random_events (rand);
      g_autoptr (BallastCapture) capture = import_events (events);
      g_autofree char *from = g_strdup_printf ("%dms", g_rand_int_range (rand, 0, 60));
      g_autoptr (BallastView) view =
          new_chart (capture, seed % 2 == 0 ? (BallastViewState){ 0 }
                                            : (BallastViewState){ .from = from, .until = "70ms" });
      double scale = seed % 3 == 0 ? 1 : g_rand_double_range (rand, 1, 200);
      g_autoptr (BallastScene) scene = lay_out (view, scale, g_rand_double (rand) * 800 * scale);
      guint n_bars = 0, n_expected = 0;

      assert_in_order (scene);
      for (guint i = 0; i < events->len; i++)
        n_expected += assert_drawn (scene, g_array_index (events, Event, i));
      for (guint i = 0; i < scene->items->len; i++)
        n_bars += get_tile (scene, i)->kind == BALLAST_TILE_BAR;
      g_assert_cmpuint (n_bars, ==, n_expected);
      g_assert_cmpuint (n_bars, >, 0);
    }
}

/* @n samples, a millisecond apart. @stack has a letter for each frame. */
static void
add_samples (GString *text, const char *thread, guint start, guint n, const char *stack)
{
  for (guint time = start; time < start + n; time++)
    {
      g_string_append_printf (text, "%s %d %u.%03u000: 1000000 cpu-clock:\n", thread, thread[0],
                              time / 1000 + 1, time % 1000);
      for (gsize i = strlen (stack); i-- > 0;)
        g_string_append_printf (text, "\t1000 %c+0x1 (/opt/game)\n", stack[i]);
      g_string_append_c (text, '\n');
    }
}

static BallastCapture *
import_two_threads (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  add_samples (text, "game", 0, 10, "mab");
  add_samples (text, "game", 10, 20, "mac");
  add_samples (text, "game", 30, 10, "md");
  add_samples (text, "game", 60, 40, "mab");
  add_samples (text, "baker", 0, 30, "w");
  return import_text (text->str);
}

/* "name start-end", in milliseconds, row by row. */
static void
assert_bars (BallastCapture *capture, BallastViewState state, const char *expected)
{
  g_autoptr (BallastView) view = new_chart (capture, state);
  g_autoptr (BallastScene) scene = lay_out (view, 1, 0);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint row = 0; row < view->calls->depth; row++)
    {
      g_string_append (text, row > 0 ? " /" : "");
      for (guint i = 0; i < scene->items->len; i++)
        {
          const BallastTile *tile = get_tile (scene, i);
          gint64 start = (ballast_time_order_get_time (scene, tile->rect.x) + MS / 2) / MS;

          if (tile->depth == row)
            g_string_append_printf (text, " %s %d-%d", get_name (tile), (int) start,
                                    (int) (start + tile->weight / MS));
        }
    }

  g_assert_cmpstr (g_strchug (text->str), ==, expected);
}

static void
test_samples_merge_and_follow_the_state (void)
{
  g_autoptr (BallastCapture) capture = import_two_threads ();

  assert_bars (capture, (BallastViewState){ 0 },
               "m 0-40 m 60-100 / a 0-30 d 30-40 a 60-100 / b 0-10 c 10-30 b 60-100");
  assert_bars (capture, (BallastViewState){ .from = "20ms", .until = "70ms" },
               "m 20-40 m 60-70 / a 20-30 d 30-40 a 60-70 / c 20-30 b 60-70");
  assert_bars (capture, (BallastViewState){ .merge = (char *[]){ "a", NULL } },
               "m 0-40 m 60-100 / b 0-10 c 10-30 d 30-40 b 60-100");
  assert_bars (capture, (BallastViewState){ .drop = (char *[]){ "a", NULL } }, "w 0-30");
  assert_bars (capture,
               (BallastViewState){ .grouping = "stack", .zoom = (char *[]){ "m", "a", NULL } },
               "a 0-30 a 60-100 / b 0-10 c 10-30 b 60-100");
  assert_bars (capture, (BallastViewState){ .threads = (char *[]){ "baker", NULL } }, "w 0-30");
}

static void
test_a_short_pause_ends_no_call (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;

  add_samples (text, "game", 0, 10, "mab");
  add_samples (text, "game", 14, 10, "mac");
  add_samples (text, "game", 29, 10, "mac");
  capture = import_text (text->str);
  assert_bars (capture, (BallastViewState){ 0 },
               "m 0-24 m 29-39 / a 0-24 a 29-39 / b 0-10 c 14-24 c 29-39");
}

static void
test_waiting_is_merged_in (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("{\"nodes\": [{\"id\": 1, \"callFrame\": {\"functionName\": \"(root)\"}, "
                   "\"children\": [2, 3]},"
                   "{\"id\": 2, \"callFrame\": {\"functionName\": \"run\"}},"
                   "{\"id\": 3, \"callFrame\": {\"functionName\": \"(idle)\"}}],"
                   "\"startTime\": 0, \"endTime\": 5000, \"samples\": [2, 2, 3, 3, 2],"
                   "\"timeDeltas\": [0, 1000, 1000, 1000, 1000]}");

  assert_bars (capture, (BallastViewState){ 0 }, "run 0-2 (idle) 2-4 run 4-5");
}

static void
test_the_thread_with_a_hitch_is_chosen (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;

  for (guint frame = 0; frame < 200; frame += frame == 100 ? 7 : 1)
    {
      add_samples (text, "game", frame * 16, 3, "ma");
      add_samples (text, "game", frame * 16 + 3, frame == 100 ? 100 : 3, "mb");
    }
  add_samples (text, "baker", 0, 3000, "w");
  capture = import_text (text->str);

  for (int is_early = 0; is_early < 2; is_early++)
    {
      g_autoptr (BallastView) view =
          new_chart (capture, (BallastViewState){ .until = is_early ? "1s" : NULL });
      g_autoptr (GPtrArray) notes = ballast_view_list_notes (view);

      g_assert_cmpstr (ballast_capture_get_string (capture, view->calls->thread), ==,
                       is_early ? "baker" : "game");
      g_assert_nonnull (strstr (notes->pdata[notes->len - 1],
                                is_early ? "busiest thread, “baker" : "hitch, “game"));
    }
}

static void
test_a_spike_is_a_pale_hairline (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;

  add_samples (text, "game", 0, 10003, "ma");
  add_samples (text, "game", 10003, 1, "mabcd");
  add_samples (text, "game", 10004, 1, "mx");
  add_samples (text, "game", 10005, 9995, "ma");
  capture = import_text (text->str);

  /* What a search finds is drawn rather than a deeper stack in the same pixel. */
  for (int searches = 0; searches < 2; searches++)
    {
      g_autoptr (BallastView) view =
          new_chart (capture, (BallastViewState){ .search = searches ? "x" : NULL });
      g_autoptr (BallastScene) scene = lay_out (view, 1, 0);
      g_auto (BallastTip) tip = { 0 };
      guint i = 0;

      while (i < scene->items->len &&
             !g_str_equal (get_name (get_tile (scene, i)), searches ? "x" : "d"))
        i++;

      g_assert_cmpuint (i, <, scene->items->len);
      g_assert_cmpuint (scene->items->len, <=, 6);
      g_assert_cmpint (get_tile (scene, i)->kind, ==, BALLAST_TILE_SPIKE);
      g_assert_cmpfloat (get_tile (scene, i)->rect.width, ==, 1);
      g_assert_cmpfloat_with_epsilon (get_tile (scene, i)->rect.x, 400, 1.5);
      tip = ballast_view_get_chart (view)->describe (scene, &(BallastHit){ .index = i });
      g_assert_nonnull (strstr (tip.figures, searches ? "1.0 ms at 10.0040 s, from 1 sample\n"
                                                      : "1.0 ms at 10.0030 s, from 1 sample\n"));
    }
}

static void
respond (const BallastScene *scene, BallastCursor *cursor, BallastGesture gesture)
{
  BallastReply reply = { 0 };

  g_assert_true (ballast_scene_respond (scene, gesture, cursor, &reply));
  g_assert_false (reply.activates);
  cursor->viewport = ballast_scene_clamp (scene, reply.viewport);
  if (reply.selects)
    cursor->selection = reply.selection;
}

static void
test_gestures (void)
{
  static const struct
  {
    int dx, dy;
    const char *name, *call;
  } steps[] = {
    { 0, 1, "m", "40.0 ms at 0 ms" },   { 0, -1, "m", "40.0 ms at 0 ms" },
    { 0, 1, "a", "30.0 ms at 0 ms" },   { 0, 1, "b", "10.0 ms at 0 ms" },
    { 0, 1, "b", "10.0 ms at 0 ms" },   { -1, 0, "b", "10.0 ms at 0 ms" },
    { 1, 0, "c", "20.0 ms at 10 ms" },  { 1, 0, "b", "40.0 ms at 60 ms" },
    { 1, 0, "b", "40.0 ms at 60 ms" },  { 0, -1, "a", "40.0 ms at 60 ms" },
    { -1, 0, "d", "10.0 ms at 30 ms" }, { 0, 1, "d", "10.0 ms at 30 ms" },
  };
  g_autoptr (BallastCapture) capture = import_two_threads ();
  g_autoptr (BallastView) view = new_chart (capture, (BallastViewState){ 0 });
  g_autoptr (BallastScene) scene = lay_out (view, 1, 0);
  BallastCursor cursor = { view, scene->viewport, .place = BALLAST_NOWHERE };
  double row = ballast_viewport_get_row_height (&scene->viewport);

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_auto (BallastTip) tip = { 0 };

      respond (scene, &cursor,
               (BallastGesture){ BALLAST_GESTURE_STEP, .dx = steps[i].dx, .dy = steps[i].dy });
      tip = ballast_view_get_chart (view)->describe_cursor (scene, &cursor);
      g_assert_cmpstr (tip.title, ==, steps[i].name);
      g_assert_nonnull (strstr (tip.figures, steps[i].call));
    }

  /* 30 to 40 ms of 100, then its caller's 0 to 40, each in the middle. */
  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_ENTER });
  g_assert_cmpfloat_with_epsilon (cursor.viewport.scale, 9.2, 1e-6);
  g_assert_cmpfloat_with_epsilon (cursor.viewport.x + 400, 0.35 * 800 * 9.2, 1e-6);
  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_BACK });
  g_assert_cmpfloat_with_epsilon (cursor.viewport.scale, 2.3, 1e-6);
  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_BACK });
  g_assert_cmpfloat (cursor.viewport.scale, ==, 1);

  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_CLICK, 160, 2.5 * row });
  g_assert_cmpstr (ballast_selection_get_name (cursor.selection), ==, "c");
  g_assert_cmpfloat (cursor.viewport.scale, ==, 1);
  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_DOUBLE_CLICK, 160, 2.5 * row });
  g_assert_cmpfloat_with_epsilon (cursor.viewport.scale, 4.6, 1e-6);

  /* It stops at three samples. */
  respond (scene, &cursor, (BallastGesture){ BALLAST_GESTURE_MAGNIFY, .factor = 1000 });
  g_assert_cmpfloat_with_epsilon (cursor.viewport.scale, 100.0 / 3, 1e-6);
}

static void
test_refusals (void)
{
  g_autoptr (BallastCapture) timed = import_two_threads ();
  g_autoptr (BallastCapture) folded = import_text ("main;draw 5\n");
  const struct
  {
    BallastCapture *capture;
    BallastViewState state;
    const char *message;
  } cases[] = {
    { folded, { .chart = "time-order" }, "with the time of each sample" },
    { timed, { .chart = "time-order", .inverted = TRUE }, "cannot be inverted" },
    { timed,
      { .chart = "time-order", .from = "50ms", .against = "rest" },
      "cannot show a comparison" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastViewState) state = ballast_view_state_copy (&cases[i].state);
      g_autoptr (GError) error = NULL;

      g_assert_null (ballast_view_new (cases[i].capture, state, ballast_charts, BALLAST_VIEW_ALL,
                                       NULL, NULL, &error));
      g_assert_nonnull (strstr (error->message, cases[i].message));
    }
}

static void
test_export (void)
{
  static const char *const texts[] = { "in time order", "busiest thread", ">50 ms<",
                                       "This call: 20.0 ms at 10 ms, from 20 samples" };
  g_autoptr (BallastCapture) capture = import_two_threads ();
  g_autoptr (BallastView) view = new_chart (capture, (BallastViewState){ 0 });
  g_autoptr (GBytes) svg = ballast_export (
      view,
      &(BallastExportOptions){ BALLAST_EXPORT_SVG, .width = 1000, .scale = 1, .style = style },
      NULL);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_nonnull (
        g_strstr_len (g_bytes_get_data (svg, NULL), (gssize) g_bytes_get_size (svg), texts[i]));
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/time-order/trace", test_bars_are_the_calls_of_a_trace);
  g_test_add_func ("/time-order/samples", test_samples_merge_and_follow_the_state);
  g_test_add_func ("/time-order/waiting", test_waiting_is_merged_in);
  g_test_add_func ("/time-order/thread", test_the_thread_with_a_hitch_is_chosen);
  g_test_add_func ("/time-order/spike", test_a_spike_is_a_pale_hairline);
  g_test_add_func ("/time-order/gestures", test_gestures);
  g_test_add_func ("/time-order/refusals", test_refusals);
  g_test_add_func ("/time-order/export", test_export);
  g_test_add_func ("/time-order/short-pause", test_a_short_pause_ends_no_call);
  return g_test_run ();
}
