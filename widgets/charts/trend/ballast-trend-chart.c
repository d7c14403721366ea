/* The cursor's place is the point under the pointer or the keys, and its detail the point where a
 * span began.
 */

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-names.h"
#include "model/words/ballast-leak-words.h"
#include "widgets/charts/ballast-chart.h"
#include "widgets/charts/trend/ballast-trend-painter.h"

#define LEAST_SPAN_WIDTH 8

static void
lay_out (BallastScene *scene)
{
  double height = scene->viewport.height;
  BallastTrendLayout layout;

  if (scene->page != NULL)
    height = ballast_trend_get_height_above_suspects (scene->view->series, &scene->style, height);
  layout = ballast_trend_lay_out (scene->view, &scene->style, scene->viewport.width, height);
  scene->layout = g_memdup2 (&layout, sizeof layout);
  scene->free_layout = g_free;
}

static char *
dup_figure (const BallastSeries *series, const char *label, gint64 value)
{
  return g_strdup_printf ("%s: %s", label, ballast_format_value (&series->metric, value).text);
}

static void
add_tips (cairo_t *cr, const BallastTrendLayout *layout)
{
  const BallastSeries *series = layout->view->series;
  BallastRect plot = layout->plot;
  double reach = plot.width / (series->n_points - 1) / 2;

  for (guint point = 0; point < series->n_points; point++)
    {
      double x = ballast_trend_get_x (layout, point), left = MAX (x - reach, plot.x);
      g_autofree char *total = dup_figure (series, series->metric.label, series->totals[point]);
      GString *figures = g_string_new (total);

      for (guint i = 0; i < series->bands->len; i++)
        {
          const BallastTrend *band = series->bands->pdata[i];
          g_autofree char *name = ballast_name_dup_start (band->name, 80);

          g_string_append_printf (figures, "\n%s: %s", name,
                                  ballast_format_value (&series->metric, band->values[point]).text);
        }

      ballast_transcript_take_tip (
          cr,
          (BallastRect){ left, plot.y, MIN (x + reach, plot.x + plot.width) - left, plot.height },
          (BallastTip){ g_strdup (series->labels[point]), g_string_free (figures, FALSE) });
    }
}

static void
paint (cairo_t *cr, BallastScene *scene, guint picture)
{
  ballast_paint_trend (cr, scene->layout);
  if (scene->page != NULL)
    ballast_paint_suspects (cr, scene->layout, scene->viewport.height);
  if (ballast_transcript_wants_tips (cr))
    add_tips (cr, scene->layout);
}

static char *
dup_caption (const BallastView *view)
{
  g_autofree char *course = ballast_series_dup_course (view->series, NULL);
  g_autofree char *caption = g_strdup_printf (_ ("%s: %s"), view->series->metric.label, course);

  return g_strconcat (caption, view->series->suspects->len == 0 ? _ (" · no steady growth") : "",
                      NULL);
}

static gboolean
pick (const BallastScene *scene, BallastHit *hit)
{
  hit->index = ballast_trend_find_point (scene->layout, hit->x);
  return TRUE;
}

static BallastTip
describe (const BallastScene *scene, const BallastHit *hit)
{
  const BallastSeries *series = scene->view->series;
  const BallastTrend *band = ballast_trend_pick (scene->layout, hit->x, hit->y);

  return (BallastTip){ dup_figure (series, series->labels[hit->index], series->totals[hit->index]),
                       band != NULL ? dup_figure (series, band->name, band->values[hit->index])
                                    : NULL };
}

/* @point, if @series has it. */
static guint
get_point (const BallastSeries *series, guint64 point, guint otherwise)
{
  return point < series->n_points ? point : otherwise;
}

static void
mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks)
{
  const BallastTrendLayout *layout = scene->layout;
  const BallastSeries *series = scene->view->series;
  guint point = get_point (series, cursor->place, 0);
  double to = round (ballast_trend_get_x (layout, point));
  double from = round (ballast_trend_get_x (layout, get_point (series, cursor->detail, point)));
  BallastMark span = { { MIN (from, to), layout->plot.y, fabs (to - from) + 1,
                         layout->plot.height },
                       .fill_opacity = from == to ? 0.5F : 0.16F };

  if (point == cursor->place)
    g_array_append_val (marks, span);
}

/* The total, or the chosen band, at the cursor; without one, at the end. */
static BallastTip
describe_cursor (const BallastScene *scene, const BallastCursor *cursor)
{
  const BallastSeries *series = cursor->view->series;
  const BallastTrend *band = cursor->view->trend;
  const gint64 *values = band != NULL ? band->values : series->totals;
  guint point = get_point (series, cursor->place, series->n_points - 1);
  guint anchor = get_point (series, cursor->detail, BALLAST_NONE);
  g_autofree char *to = dup_figure (series, series->labels[point], values[point]);
  g_autofree char *from =
      anchor != BALLAST_NONE ? dup_figure (series, series->labels[anchor], values[anchor]) : NULL;

  return (BallastTip){ g_strdup (band != NULL ? band->name : series->metric.label),
                       from != NULL ? g_strconcat (from, " → ", to, NULL) : g_strdup (to) };
}

static void
choose_band (const BallastTrend *band, BallastReply *reply)
{
  ballast_reply_with_subject (reply, band != NULL ? band->name : "");
}

static void
step (const BallastScene *scene, BallastGesture gesture, BallastCursor *cursor, BallastReply *reply)
{
  const BallastSeries *series = cursor->view->series;
  guint from = get_point (series, cursor->place, 0);

  if (gesture.dy != 0)
    {
      BallastTrendLayout layout = ballast_trend_lay_out (
          cursor->view, &scene->style, scene->viewport.width, scene->viewport.height);

      choose_band (ballast_trend_step (&layout, gesture.dy < 0), reply);
      return;
    }

  cursor->detail = gesture.kind == BALLAST_GESTURE_EXTEND ? get_point (series, cursor->detail, from)
                                                          : BALLAST_NOWHERE;
  cursor->place = gesture.dx < 0 ? MAX (from, 1) - 1 : MIN (from + 1, series->n_points - 1);
}

static void
finish_span (BallastCursor *cursor, BallastReply *reply)
{
  if (cursor->detail != BALLAST_NOWHERE && cursor->detail != cursor->place)
    {
      reply->action = "win.compare-points";
      reply->target = g_variant_new ("(uu)", (guint) cursor->detail, (guint) cursor->place);
    }

  cursor->detail = BALLAST_NOWHERE;
}

static gboolean
respond (const BallastScene *scene,
         BallastGesture gesture,
         BallastCursor *cursor,
         BallastReply *reply)
{
  const BallastTrendLayout *layout = scene->layout;
  gboolean is_spanning = cursor->detail != BALLAST_NOWHERE;

  if (gesture.kind == BALLAST_GESTURE_HOVER && (gesture.x >= 0 || !is_spanning))
    cursor->place = gesture.x >= 0 ? ballast_trend_find_point (layout, gesture.x) : BALLAST_NOWHERE;
  else if (gesture.kind == BALLAST_GESTURE_CLICK || gesture.kind == BALLAST_GESTURE_DOUBLE_CLICK)
    choose_band (ballast_trend_pick (layout, gesture.x, gesture.y), reply);
  else if (gesture.kind == BALLAST_GESTURE_DRAG &&
           (is_spanning || fabs (gesture.dx) >= LEAST_SPAN_WIDTH))
    {
      cursor->detail = ballast_trend_find_point (layout, gesture.x);
      cursor->place = ballast_trend_find_point (layout, gesture.x + gesture.dx);
    }
  else if (gesture.kind == BALLAST_GESTURE_DROP || gesture.kind == BALLAST_GESTURE_ENTER)
    finish_span (cursor, reply);
  else if (gesture.kind == BALLAST_GESTURE_STEP || gesture.kind == BALLAST_GESTURE_EXTEND)
    step (scene, gesture, cursor, reply);
  else
    return FALSE;

  return TRUE;
}

static void
follow (const BallastView *old, BallastCursor *cursor, BallastReply *reply)
{
  cursor->detail = BALLAST_NOWHERE;
  if (old != NULL && old->series != cursor->view->series)
    cursor->place = BALLAST_NOWHERE;
}

const BallastChart ballast_chart_trend = {
  .kind = { "trend", BALLAST_DRAWS_SERIES },
  .title = N_ ("Trend"),
  .hint = N_ ("Memory over time (5)"),
  .name = N_ ("Memory over time"),
  .key = '5',
  .lay_out = lay_out,
  .paint = paint,
  .dup_caption = dup_caption,
  .pick = pick,
  .describe = describe,
  .mark = mark,
  .describe_cursor = describe_cursor,
  .respond = respond,
  .follow = follow,
};
