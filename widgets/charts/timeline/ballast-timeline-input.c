#include "widgets/charts/timeline/ballast-timeline-input.h"

#include <math.h>

#define EDGE_REACH 5
#define KEY_STEPS 50  /* across what is in sight */
#define FIRST_STEPS 5 /* the length of a range that a key starts */

gboolean
ballast_timeline_get_range (const BallastCursor *cursor, BallastRange *range)
{
  const BallastCut *cut = cursor->view->cut;

  *range = cursor->place == BALLAST_NOWHERE
               ? ballast_cut_clamp (cut, &cut->excerpt)
               : (BallastRange){ (gint64) MIN (cursor->place, cursor->detail),
                                 (gint64) MAX (cursor->place, cursor->detail) };
  return cursor->place != BALLAST_NOWHERE || cut->excerpt.has_range;
}

gboolean
ballast_timeline_find_edge (const BallastScene *scene, double x, gint64 *other)
{
  const BallastTimeline *layout = scene->layout;
  const BallastCut *cut = scene->view->cut;
  BallastRange range = ballast_cut_clamp (cut, &cut->excerpt);
  BallastRect rect = ballast_timeline_locate (layout, range, layout->plot, 1);
  gboolean is_left = x < rect.x + rect.width / 2;
  gint64 edge = is_left ? range.from : range.until;

  *other = is_left ? range.until : range.from;
  return cut->excerpt.has_range && edge >= layout->shown.from && edge <= layout->shown.until &&
         fabs (x - rect.x - (is_left ? 0 : rect.width)) <= EDGE_REACH;
}

/* With no more digits than a pixel tells apart. */
static gint64
round_time (const BallastTimeline *layout, gint64 time)
{
  double pixel = (double) (layout->shown.until - layout->shown.from) / layout->plot.width;
  gint64 unit = (gint64) pow (10, floor (log10 (MAX (pixel, 1))));

  return time >= layout->end ? layout->end : MAX (time, 0) / unit * unit;
}

static void
drag (const BallastScene *scene, BallastGesture gesture, BallastCursor *cursor)
{
  const BallastTimeline *layout = scene->layout;
  gint64 anchor;

  if (!ballast_timeline_find_edge (scene, gesture.x, &anchor))
    anchor = round_time (layout, ballast_timeline_get_time (layout, gesture.x));

  cursor->detail = anchor;
  cursor->place = round_time (layout, ballast_timeline_get_time (layout, gesture.x + gesture.dx));
}

static void
reply_with_range (BallastCursor *cursor, const char *action, BallastReply *reply)
{
  BallastRange range;

  if (cursor->place == cursor->detail)
    cursor->place = cursor->detail = BALLAST_NOWHERE;
  else if (ballast_timeline_get_range (cursor, &range))
    {
      reply->action = action;
      reply->target = g_variant_new ("(xx)", range.from, range.until);
    }
}

static void
step_range (const BallastTimeline *layout, BallastGesture gesture, BallastCursor *cursor)
{
  gint64 step = MAX ((layout->shown.until - layout->shown.from) / KEY_STEPS, 1), length;
  BallastRange range;

  if (!ballast_timeline_get_range (cursor, &range))
    {
      range.from = gesture.dx > 0 ? layout->shown.from : layout->shown.until - FIRST_STEPS * step;
      range.until = range.from + FIRST_STEPS * step;
      step = 0;
    }

  /* A short range takes short steps, so that it passes over nothing. */
  length = range.until - range.from;
  step = (gint64) gesture.dx * MIN (step, length / 2);
  if (gesture.kind == BALLAST_GESTURE_STEP)
    {
      range.from = round_time (layout, MIN (range.from + step, layout->end - length));
      range.until = range.from + length;
    }
  else
    range.until = MAX (round_time (layout, range.until + step), range.from + 1);

  cursor->detail = MAX (range.from, 0);
  cursor->place = MIN (range.until, layout->end);
}

/* BALLAST_NONE is all of them. */
static void
choose_thread (const BallastView *view, guint index, BallastReply *reply)
{
  reply->action = "win.choose-thread";
  reply->target = g_variant_new_string (
      index != BALLAST_NONE
          ? ballast_capture_get_string (ballast_cut_get_whole (view->cut),
                                        ballast_activity_get (view->activity, index)->key)
          : "");
}

/* All threads come before the first. */
static void
step_thread (const BallastView *view, double dy, BallastReply *reply)
{
  guint chosen = ballast_timeline_find_chosen_thread (view);

  if (dy < 0 ? chosen != BALLAST_NONE : chosen + 1 < view->activity->threads->len)
    choose_thread (view, dy < 0 ? chosen - 1 : chosen + 1, reply);
}

static void
click (const BallastScene *scene,
       BallastGesture gesture,
       BallastCursor *cursor,
       BallastReply *reply)
{
  const BallastTimeline *layout = scene->layout;
  guint strip = ballast_timeline_find_strip (scene, gesture.y);
  guint hitch = ballast_timeline_find_hitch (scene, gesture.x, gesture.y);
  BallastRange range;

  if (hitch != BALLAST_NONE)
    {
      reply->action = "win.show-hitch";
      reply->target = g_variant_new_uint32 (hitch);
    }
  else if (gesture.x < layout->plot.x && strip != BALLAST_NONE)
    choose_thread (
        cursor->view,
        strip != ballast_timeline_find_chosen_thread (cursor->view) ? strip : BALLAST_NONE, reply);
  else if (gesture.x >= layout->plot.x && ballast_timeline_get_range (cursor, &range) &&
           !ballast_rect_contains (
               ballast_timeline_locate (layout, range, layout->plot, EDGE_REACH), gesture.x,
               gesture.y))
    {
      cursor->place = cursor->detail = BALLAST_NOWHERE;
      reply->action = "win.clear-range";
    }
}

/* The viewport is as wide as the picture, of which the plot is only a part. */
static void
magnify (const BallastScene *scene, BallastGesture gesture, BallastReply *reply)
{
  const BallastTimeline *layout = scene->layout;
  double y = reply->viewport.y;

  reply->viewport = ballast_viewport_magnify (
      reply->viewport, gesture.factor,
      MAX (gesture.x - layout->plot.x, 0) * scene->picture_width / layout->plot.width, 0);
  reply->viewport.y = y;
}

gboolean
ballast_timeline_respond (const BallastScene *scene,
                          BallastGesture gesture,
                          BallastCursor *cursor,
                          BallastReply *reply)
{
  gboolean is_key = gesture.kind == BALLAST_GESTURE_STEP || gesture.kind == BALLAST_GESTURE_EXTEND;

  reply->glides = FALSE;
  if (gesture.kind == BALLAST_GESTURE_DRAG)
    drag (scene, gesture, cursor);
  else if (gesture.kind == BALLAST_GESTURE_DROP)
    reply_with_range (cursor, "win.range", reply);
  else if (gesture.kind == BALLAST_GESTURE_CLICK || gesture.kind == BALLAST_GESTURE_DOUBLE_CLICK)
    click (scene, gesture, cursor, reply);
  else if (gesture.kind == BALLAST_GESTURE_MAGNIFY)
    magnify (scene, gesture, reply);
  else if (is_key && gesture.dy != 0)
    step_thread (cursor->view, gesture.dy, reply);
  else if (is_key)
    {
      step_range (scene->layout, gesture, cursor);
      reply_with_range (cursor, "win.nudge-range", reply);
    }
  else
    return FALSE;

  return TRUE;
}
