#include "widgets/charts/timeline/ballast-timeline.h"

#include <math.h>

#include "widgets/charts/paint/ballast-lettering.h"

#define NAMES_WIDTH 11 /* in font sizes */
#define AXIS_PADDING 2
#define LANE_HEIGHT 10
#define STRIP_GAP 3
#define MARKER_WIDTH 11
#define SCROLLBAR_WIDTH 10

static BallastTimeline
lay_out_rows (double line_height)
{
  return (BallastTimeline){ .lane = { .y = line_height + AXIS_PADDING, .height = LANE_HEIGHT },
                            .top = line_height + AXIS_PADDING + LANE_HEIGHT,
                            .step = line_height + STRIP_GAP };
}

double
ballast_timeline_measure (const BallastView *view, const BallastStyle *style, guint n_strips)
{
  BallastTimeline rows = lay_out_rows (ballast_lettering_get_line_height (style->font_size));

  return rows.top + rows.step * MIN (n_strips, view->activity->threads->len);
}

void
ballast_timeline_reveal_strip (BallastViewport *viewport, guint thread)
{
  BallastTimeline rows = lay_out_rows (viewport->line_height);
  double y = thread * rows.step;

  viewport->y = MIN (MAX (viewport->y, y + rows.top + rows.step - viewport->height), y);
}

static void
lay_out_scrolling (BallastScene *scene, const BallastTimeline *self)
{
  BallastViewport *viewport = &scene->viewport;
  double whole = ballast_timeline_measure (scene->view, &scene->style, G_MAXUINT);
  guint chosen = ballast_timeline_find_chosen_thread (scene->view);

  if (scene->page != NULL && !scene->page->is_fixed)
    viewport->height = scene->page->height = MIN (whole, scene->page->max_height);

  scene->max_y = MAX (whole - viewport->height, 0);
  if (scene->page == NULL)
    scene->picture_width = MAX (viewport->width - SCROLLBAR_WIDTH, 1);
  if (scene->page == NULL && scene->max_y > 0 && viewport->height > self->top)
    scene->minimap = (BallastRect){ scene->picture_width, self->top, SCROLLBAR_WIDTH,
                                    viewport->height - self->top };
  if ((viewport->is_fresh || scene->page != NULL) && chosen != BALLAST_NONE)
    ballast_timeline_reveal_strip (viewport, chosen);

  *viewport = ballast_scene_clamp (scene, *viewport);
}

void
ballast_timeline_lay_out (BallastScene *scene)
{
  BallastTimeline self = lay_out_rows (scene->viewport.line_height);
  double names = round (MIN (scene->style.font_size * NAMES_WIDTH, scene->viewport.width / 3));
  double length;

  lay_out_scrolling (scene, &self);
  self.plot =
      (BallastRect){ names, 0, MAX (scene->picture_width - names, 1), scene->viewport.height };
  self.end = ballast_capture_get_end (ballast_cut_get_whole (scene->view->cut));

  length = (double) self.end / scene->viewport.scale;
  self.shown.from =
      MIN ((gint64) (length * scene->viewport.x / scene->picture_width), self.end - 1);
  self.shown.until = self.shown.from + MAX ((gint64) length, 1);

  scene->layout = g_memdup2 (&self, sizeof self);
  scene->free_layout = g_free;
}

gint64
ballast_timeline_get_time (const BallastTimeline *self, double x)
{
  double part = CLAMP ((x - self->plot.x) / self->plot.width, 0, 1);

  return self->shown.from + (gint64) (part * (double) (self->shown.until - self->shown.from));
}

static double
get_x (const BallastTimeline *self, gint64 time)
{
  return round (self->plot.x + self->plot.width * (double) (time - self->shown.from) /
                                   (double) (self->shown.until - self->shown.from));
}

BallastRect
ballast_timeline_locate (const BallastTimeline *self,
                         BallastRange range,
                         BallastRect within,
                         double least_width)
{
  double left = get_x (self, MAX (range.from, self->shown.from));
  double width = get_x (self, MIN (range.until, self->shown.until)) - left;

  if (range.until < self->shown.from || range.from > self->shown.until)
    return (BallastRect){ 0 };

  return (BallastRect){ left - floor (MAX (least_width - width, 0) / 2), within.y,
                        MAX (width, least_width), within.height };
}

BallastRect
ballast_timeline_locate_marker (const BallastTimeline *self, const BallastHitch *hitch)
{
  return ballast_timeline_locate (self,
                                  (BallastRange){ hitch->start, hitch->start + hitch->duration },
                                  self->lane, MARKER_WIDTH);
}

BallastRect
ballast_timeline_locate_strip (const BallastScene *scene, guint thread)
{
  const BallastTimeline *self = scene->layout;

  return (BallastRect){ self->plot.x,
                        self->top + thread * self->step - round (scene->viewport.y) + 1,
                        self->plot.width, self->step - STRIP_GAP };
}

guint
ballast_timeline_find_strip (const BallastScene *scene, double y)
{
  const BallastTimeline *self = scene->layout;
  double index = (y - self->top + round (scene->viewport.y)) / self->step;

  return y >= self->top && index < scene->view->activity->threads->len ? (guint) index
                                                                       : BALLAST_NONE;
}

/* On its marker, or under that in its thread's strip. */
guint
ballast_timeline_find_hitch (const BallastScene *scene, double x, double y)
{
  const BallastTimeline *self = scene->layout;
  const GArray *hitches = scene->view->hitches->hitches;
  guint strip = ballast_timeline_find_strip (scene, y);

  for (guint i = 0; i < hitches->len; i++)
    {
      const BallastHitch *hitch = &g_array_index (hitches, BallastHitch, i);

      if (ballast_rect_contains (ballast_timeline_locate_marker (self, hitch), x, self->lane.y) &&
          (strip != BALLAST_NONE
               ? ballast_activity_get (scene->view->activity, strip)->id == hitch->thread_id
               : y < self->top && y >= self->lane.y - LANE_HEIGHT / 2.0))
        return i;
    }

  return BALLAST_NONE;
}

guint
ballast_timeline_find_chosen_thread (const BallastView *view)
{
  for (guint i = 0;
       !ballast_list_is_empty (view->state->threads) && i < view->activity->threads->len; i++)
    {
      const BallastThread *thread = ballast_activity_get (view->activity, i);

      if (ballast_cut_keeps_thread (view->cut, thread->name, thread->id))
        return i;
    }

  return BALLAST_NONE;
}
