#include "widgets/chart-view/ballast-painting.h"

#include "model/capture/ballast-releasing.h"
#include "widgets/parts/ballast-snapshot.h"

/* Stretching a picture further than this shows nothing but a blur. */
#define MAX_STRETCH 300
#define MARK_MARGIN 16

/* With its footer. */
static BallastRect
get_bounds (const BallastPainting *self)
{
  return (BallastRect){ 0, 0, self->viewport.width, self->viewport.height + self->viewport.footer };
}

static GdkTexture *
paint_texture (BallastPainting *self, guint picture)
{
  int width = (int) get_bounds (self).width * self->device_scale;
  int height = (int) get_bounds (self).height * self->device_scale;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels = NULL;
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, self->device_scale, self->device_scale);
  cr = cairo_create (surface);
  self->chart->paint (cr, self->scene, picture);
  cairo_destroy (cr);

  cairo_surface_flush (surface);
  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                       (GDestroyNotify) cairo_surface_destroy, surface);
  return stride > 0 ? gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride)
                    : NULL;
}

void
ballast_painting_paint (BallastPainting *self)
{
  self->scene =
      ballast_scene_new_for_chart (self->chart, self->view, &self->style, self->viewport, NULL);
  self->viewport = self->scene->viewport;
  for (guint picture = 0; picture < ballast_chart_count_pictures (self->chart, self->view);
       picture++)
    self->textures[picture] = paint_texture (self, picture);
}

/* It may be the last to hold its view. */
void
ballast_painting_free (BallastPainting *self)
{
  ballast_release_later (self->scene, (GDestroyNotify) ballast_scene_free);
  ballast_release_later (self->view, (GDestroyNotify) ballast_view_unref);
  for (guint picture = 0; picture < G_N_ELEMENTS (self->textures); picture++)
    g_clear_object (&self->textures[picture]);
  g_free (self);
}

static gboolean
is_too_stretched (BallastRect a, BallastRect b)
{
  return MAX (a.width / b.width, b.width / a.width) > MAX_STRETCH ||
         MAX (a.height / b.height, b.height / a.height) > MAX_STRETCH;
}

BallastFade
ballast_painting_plan_fade (const BallastPainting *self, BallastPainting *old)
{
  const BallastChart *chart = self->chart;
  BallastFade fade = { old };

  if (chart->find_anchors == NULL ||
      (!chart->find_anchors (old->scene, self->scene, &fade.from, &fade.to) &&
       !chart->find_anchors (self->scene, old->scene, &fade.to, &fade.from)))
    {
      fade.from = ballast_scene_locate_whole (old->scene, old->viewport);
      fade.to = old->view == self->view ? ballast_scene_locate_whole (self->scene, self->viewport)
                                        : fade.from;
    }

  if (is_too_stretched (fade.from, fade.to))
    fade.to = fade.from;
  return fade;
}

/* Where @rect goes when @from goes to @to. */
static BallastRect
project (BallastRect rect, BallastRect from, BallastRect to)
{
  double x_scale = to.width / from.width, y_scale = to.height / from.height;

  return (BallastRect){ to.x + (rect.x - from.x) * x_scale, to.y + (rect.y - from.y) * y_scale,
                        rect.width * x_scale, rect.height * y_scale };
}

static void
push_clip (GtkSnapshot *snapshot, BallastRect rect)
{
  graphene_rect_t clip = ballast_graphene_rect (rect);

  gtk_snapshot_push_clip (snapshot, &clip);
}

/* The @part of the screen that shows @texture at @rect. */
static void
append_texture (GtkSnapshot *snapshot, GdkTexture *texture, BallastRect rect, BallastRect part)
{
  graphene_rect_t bounds = ballast_graphene_rect (rect);

  push_clip (snapshot, part);
  gtk_snapshot_append_texture (snapshot, texture, &bounds);
  gtk_snapshot_pop (snapshot);
}

/* The wider picture lies underneath, and the closer one fades over it. */
static void
append_fade (const BallastPainting *self,
             GtkSnapshot *snapshot,
             guint picture,
             BallastFade fade,
             double t)
{
  BallastRect from = fade.from, to = fade.to, bounds = get_bounds (self);
  BallastRect now = { from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t,
                      from.width + (to.width - from.width) * t,
                      from.height + (to.height - from.height) * t };
  gboolean is_zooming_in = to.width * to.height >= from.width * from.height;
  const BallastPainting *wider = is_zooming_in ? fade.old : self,
                        *closer = is_zooming_in ? self : fade.old;

  append_texture (snapshot, wider->textures[picture],
                  project (bounds, is_zooming_in ? from : to, now), bounds);
  gtk_snapshot_push_opacity (snapshot, is_zooming_in ? t : 1 - t);
  append_texture (snapshot, closer->textures[picture],
                  project (bounds, is_zooming_in ? to : from, now), bounds);
  gtk_snapshot_pop (snapshot);
}

static void
append_mark (const BallastPainting *self,
             GtkSnapshot *snapshot,
             BallastMark mark,
             BallastRect from,
             BallastRect to)
{
  BallastColour ink = ballast_style_get_palette (self->style)->page.text;
  BallastRect rect = ballast_scene_crop (self->scene, project (mark.rect, from, to), MARK_MARGIN);

  if (rect.width <= 0 || rect.height <= 0)
    return;

  if (mark.fill_opacity > 0)
    ballast_snapshot_fill (snapshot, rect, mark.radius, ballast_rgba (ink, mark.fill_opacity));
  ballast_snapshot_outline (snapshot, rect, mark.radius, mark.line_width,
                            ballast_rgba (ink, mark.line_opacity));
}

static void
append_still (const BallastPainting *self,
              GtkSnapshot *snapshot,
              guint picture,
              BallastOverlay overlay)
{
  const GArray *bubbles = self->scene->bubbles;
  GdkTexture *texture = self->textures[picture];
  BallastViewport now = overlay.viewport, then = self->viewport;
  BallastRect from = ballast_scene_locate_whole (self->scene, then);
  BallastRect to = ballast_scene_locate_whole (self->scene, now);
  BallastRect bounds = get_bounds (self);

  push_clip (snapshot, (BallastRect){ 0, 0, now.width, now.height });
  if (!is_too_stretched (from, to))
    append_texture (snapshot, texture, project (bounds, from, to),
                    project ((BallastRect){ 0, 0, then.width, then.height }, from, to));

  push_clip (snapshot, (BallastRect){ 0, 0, self->scene->picture_width, now.height });
  if (overlay.hovered != NULL)
    append_mark (self, snapshot, *overlay.hovered, from, to);
  for (guint i = 0; i < overlay.marks->len; i++)
    if (overlay.shows_focus || !g_array_index (overlay.marks, BallastMark, i).needs_focus)
      append_mark (self, snapshot, g_array_index (overlay.marks, BallastMark, i), from, to);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_pop (snapshot);

  /* Once more, so that no mark runs through their words. Of two pictures, only B has them. */
  if (bubbles != NULL && picture + 1 == ballast_chart_count_pictures (self->chart, self->view))
    for (guint i = 0; i < bubbles->len; i++)
      append_texture (snapshot, texture, bounds, g_array_index (bubbles, BallastRect, i));

  bounds.y = now.height - then.height;
  if (then.footer > 0)
    append_texture (snapshot, texture, bounds,
                    (BallastRect){ 0, now.height, now.width, then.footer });
}

void
ballast_painting_snapshot (const BallastPainting *self,
                           GtkSnapshot *snapshot,
                           BallastOverlay overlay,
                           BallastFade fade,
                           double progress)
{
  for (guint picture = 0;
       picture < G_N_ELEMENTS (self->textures) && self->textures[picture] != NULL; picture++)
    {
      if (fade.old != NULL && fade.old->textures[picture] != NULL)
        append_fade (self, snapshot, picture, fade, progress);
      else
        append_still (self, snapshot, picture, overlay);
      gtk_snapshot_translate (
          snapshot, &GRAPHENE_POINT_INIT ((float) self->viewport.width + BALLAST_PICTURE_GAP, 0));
    }
}
