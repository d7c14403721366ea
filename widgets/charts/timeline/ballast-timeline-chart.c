#include <glib/gi18n.h>

#include "model/view/ballast-hitch-state.h"
#include "model/words/ballast-time-words.h"
#include "widgets/charts/timeline/ballast-timeline-input.h"
#include "widgets/charts/timeline/ballast-timeline-painter.h"

static const char *
get_objection (const BallastView *view)
{
  BallastCapture *whole = ballast_cut_get_whole (view->cut);
  guint metric = ballast_capture_find_metric (whole, view->metric->name);

  if (view->cut->given.n_captures > 1 || view->series != NULL || metric == BALLAST_NONE ||
      !ballast_capture_has_times (whole, metric))
    return _ ("A timeline needs one recording that has the time of each sample.");

  return NULL;
}

static char *
dup_caption (const BallastView *view)
{
  guint n_hitches = view->hitches->hitches->len;

  return n_hitches == 0
             ? g_strdup (_ ("Activity by thread"))
             : g_strdup_printf (ngettext ("Activity by thread · %u hitch, in red",
                                          "Activity by thread · %u hitches, in red", n_hitches),
                                n_hitches);
}

/* A hit's index is that of a hitch. */
static gboolean
pick (const BallastScene *scene, BallastHit *hit)
{
  const BallastTimeline *layout = scene->layout;
  guint strip = ballast_timeline_find_strip (scene, hit->y);
  gint64 other;

  hit->index = ballast_timeline_find_hitch (scene, hit->x, hit->y);
  if (hit->index != BALLAST_NONE)
    hit->mark.rect = ballast_timeline_locate_marker (
        layout, &g_array_index (scene->view->hitches->hitches, BallastHitch, hit->index));
  else if (hit->x < layout->plot.x && strip != BALLAST_NONE)
    {
      hit->mark.rect = ballast_timeline_locate_strip (scene, strip);
      hit->mark.rect.x = 4;
      hit->mark.rect.width = layout->plot.x - 8;
    }

  hit->is_link = hit->mark.rect.width > 0;
  hit->is_edge = !hit->is_link && ballast_timeline_find_edge (scene, hit->x, &other);
  if (!hit->is_link)
    hit->mark.rect = (BallastRect){ hit->x, 0, 1, layout->plot.height };

  hit->mark.radius = hit->is_link ? 3 : 0;
  hit->mark.fill_opacity = hit->is_link ? 0.12F : 0.4F;
  return hit->is_link || ballast_rect_contains (layout->plot, hit->x, hit->y);
}

static BallastTip
describe (const BallastScene *scene, const BallastHit *hit)
{
  const BallastTimeline *layout = scene->layout;
  const BallastView *view = scene->view;
  BallastCapture *whole = ballast_cut_get_whole (view->cut);
  const BallastThread *thread;

  if (hit->index != BALLAST_NONE)
    {
      const BallastHitch *hitch = &g_array_index (view->hitches->hitches, BallastHitch, hit->index);

      return (BallastTip){ ballast_hitch_dup_summary (hitch),
                           ballast_hitch_dup_cause (hitch, whole) };
    }
  if (!hit->is_link)
    return (BallastTip){ 0 };

  thread = ballast_activity_get (view->activity, ballast_timeline_find_strip (scene, hit->y));
  return (BallastTip){ ballast_thread_dup_label (thread, whole),
                       g_strdup_printf (_ ("Ran for %s of %s"),
                                        ballast_format_time (thread->work).text,
                                        ballast_format_time (layout->end).text) };
}

/* The view's own range is painted, and its mark only says where to magnify. */
static void
mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks)
{
  const BallastTimeline *layout = scene->layout;
  BallastMark span = { 0 };
  BallastRange range;

  if (!ballast_timeline_get_range (cursor, &range))
    return;

  if (cursor->place != BALLAST_NOWHERE)
    span = (BallastMark){ .line_width = 1, .line_opacity = 0.8F, .fill_opacity = 0.14F };
  span.rect = ballast_timeline_locate (layout, range, layout->plot, 1);
  g_array_append_val (marks, span);
}

static BallastTip
describe_cursor (const BallastScene *scene, const BallastCursor *cursor)
{
  const BallastView *view = cursor->view;
  const BallastHitch *hitch = ballast_cut_find_hitch (view->cut, view->hitches);
  char *note = ballast_cut_dup_note (view->cut);

  return (BallastTip){ note != NULL ? note : g_strdup (_ ("The whole recording")),
                       hitch != NULL ? ballast_hitch_dup_summary (hitch) : dup_caption (view) };
}

/* A newly chosen thread or range comes into sight. */
static void
follow (const BallastView *old, BallastCursor *cursor, BallastReply *reply)
{
  const BallastView *view = cursor->view;
  BallastViewport *viewport = &reply->viewport;
  guint chosen = ballast_timeline_find_chosen_thread (view);
  BallastRange range = ballast_cut_clamp (view->cut, &view->cut->excerpt);
  double length = (double) ballast_capture_get_end (ballast_cut_get_whole (view->cut));
  double pixels = viewport->width * viewport->scale / length;

  cursor->place = cursor->detail = BALLAST_NOWHERE;
  if (old == NULL || old->cut == view->cut)
    return;

  if (chosen != BALLAST_NONE && chosen != ballast_timeline_find_chosen_thread (old))
    ballast_timeline_reveal_strip (viewport, chosen);
  if ((double) range.until * pixels < viewport->x ||
      (double) range.from * pixels > viewport->x + viewport->width)
    viewport->x = (double) range.from * pixels - viewport->width / 3;
}

const BallastChart ballast_chart_timeline = {
  .kind = { "timeline", 0, get_objection },
  .name = N_ ("Timeline"),
  .form = BALLAST_FORM_ROWS,
  .lay_out = ballast_timeline_lay_out,
  .paint = ballast_paint_timeline,
  .dup_caption = dup_caption,
  .pick = pick,
  .describe = describe,
  .mark = mark,
  .describe_cursor = describe_cursor,
  .respond = ballast_timeline_respond,
  .follow = follow,
};
