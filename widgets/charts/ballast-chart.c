#include "widgets/charts/ballast-chart.h"

#include <math.h>

#include "widgets/charts/paint/ballast-lettering.h"

#define FOOTER_PADDING 8

guint
ballast_chart_count_pictures (const BallastChart *self, const BallastView *view)
{
  return (self->kind.draws & BALLAST_DRAWS_TREE) && view->comparison != NULL &&
                 view->comparison->mode == BALLAST_MODE_SIDE_BY_SIDE
             ? BALLAST_N_SIDES
             : 1;
}

BallastViewport
ballast_chart_fit_viewport (const BallastChart *self,
                            const BallastView *view,
                            const BallastStyle *style,
                            double width,
                            double height)
{
  double n_pictures = ballast_chart_count_pictures (self, view);
  double line_height = ballast_lettering_get_line_height (style->font_size);
  double footer = self->has_footer ? line_height + FOOTER_PADDING : 0;

  return (BallastViewport){
    .width = MAX (floor ((width - BALLAST_PICTURE_GAP * (n_pictures - 1)) / n_pictures), 1),
    .height = MAX (height - footer, 1),
    .scale = 1,
    .line_height = line_height,
    .footer = footer,
  };
}

BallastViewport
ballast_viewport_magnify (BallastViewport self, double factor, double x, double y)
{
  double scale = CLAMP (self.scale * factor, 1, BALLAST_MAX_SCALE);

  self.x = (self.x + x) * scale / self.scale - x;
  self.y = (self.y + y) * scale / self.scale - y;
  self.scale = scale;
  return self;
}

BallastScene *
ballast_scene_new_for_chart (const BallastChart *chart,
                             const BallastView *view,
                             const BallastStyle *style,
                             BallastViewport viewport,
                             BallastPage *page)
{
  BallastScene *self = g_new (BallastScene, 1);

  viewport.scale = MAX (viewport.scale, 1);
  *self = (BallastScene){ chart,    ballast_view_ref (view),        *style, page,
                          viewport, .picture_width = viewport.width };
  if (chart->lay_out != NULL)
    chart->lay_out (self);

  return self;
}

void
ballast_scene_free (BallastScene *self)
{
  if (self->layout != NULL)
    self->free_layout (self->layout);

  g_clear_pointer (&self->items, g_array_unref);
  g_clear_pointer (&self->bubbles, g_array_unref);
  ballast_view_unref (self->view);
  g_free (self);
}

/* How deep rows are at another scale is known only once they are laid out. */
BallastViewport
ballast_scene_clamp (const BallastScene *self, BallastViewport viewport)
{
  viewport.x = CLAMP (viewport.x, 0, self->picture_width * (viewport.scale - 1));
  if (self->chart->form != BALLAST_FORM_ROWS)
    viewport.y = CLAMP (viewport.y, 0, viewport.height * (viewport.scale - 1));
  else if (viewport.scale == self->viewport.scale)
    viewport.y = CLAMP (viewport.y, self->min_y, self->max_y);

  return viewport;
}

BallastRect
ballast_scene_locate_whole (const BallastScene *self, BallastViewport viewport)
{
  return (BallastRect){
    -viewport.x, -viewport.y,
    (viewport.width - self->viewport.width + self->picture_width) * viewport.scale,
    viewport.height * (self->chart->form == BALLAST_FORM_ROWS ? 1 : viewport.scale)
  };
}

gboolean
ballast_scene_respond (const BallastScene *self,
                       BallastGesture gesture,
                       BallastCursor *cursor,
                       BallastReply *reply)
{
  const BallastChart *chart = self->chart;
  BallastViewport *viewport = &reply->viewport;

  /* A touchpad's small steps are smooth already. */
  reply->glides = gesture.kind == BALLAST_GESTURE_MAGNIFY ? fabs (gesture.factor - 1) > 0.2
                                                          : chart->blend != NULL;
  *viewport = cursor->viewport;
  if (chart->respond != NULL && chart->respond (self, gesture, cursor, reply))
    return TRUE;
  if (chart->form == BALLAST_FORM_FIXED)
    return FALSE;

  if (gesture.kind == BALLAST_GESTURE_MAGNIFY)
    {
      *viewport = ballast_viewport_magnify (*viewport, gesture.factor, gesture.x, gesture.y);
      if (chart->form == BALLAST_FORM_ROWS)
        viewport->y = gesture.factor == 0 ? 0 : cursor->viewport.y;
    }
  else if (gesture.kind == BALLAST_GESTURE_EXTEND)
    {
      viewport->x += gesture.dx * viewport->width / 4;
      viewport->y += gesture.dy * viewport->height / 4;
    }
  else
    return FALSE;

  return TRUE;
}

void
ballast_reply_with_subject (BallastReply *self, const char *subject)
{
  self->action = "win.subject";
  self->target = g_variant_new_string (subject);
}
