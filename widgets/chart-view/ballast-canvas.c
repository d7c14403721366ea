#include "widgets/chart-view/ballast-canvas-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/capture/ballast-releasing.h"
#include "widgets/chart-view/ballast-painting.h"
#include "widgets/charts/paint/ballast-lettering.h"
#include "widgets/parts/ballast-accessible.h"
#include "widgets/parts/ballast-snapshot.h"
#include "widgets/parts/ballast-theme.h"

#define ANIMATION_MICROSECONDS 240000.0
#define MAX_SCALE 1e7

G_DEFINE_FINAL_TYPE (BallastCanvas, ballast_canvas, GTK_TYPE_WIDGET)

typedef struct
{
  BallastPainting base;
  BallastViewport viewport;
  BallastScene *scene;
  GPtrArray *textures;
  GArray *bubbles;
} Painting;

static void
request_paint (BallastCanvas *self)
{
  ballast_worker_request (&self->painter);
}

/* A scene may be the last to hold its view. */
static void
release_scene (BallastScene *scene)
{
  ballast_release_later (scene, (GDestroyNotify) ballast_scene_free);
}

static void
free_painting (gpointer data)
{
  Painting *painting = data;

  release_scene (painting->scene);
  g_ptr_array_unref (painting->textures);
  g_clear_pointer (&painting->bubbles, g_array_unref);
  ballast_painting_free (painting);
}

static void
paint (gpointer data)
{
  Painting *painting = data;

  painting->scene = ballast_scene_new (painting->base.subject, painting->viewport);
  for (guint picture = 0; picture < ballast_view_count_pictures (painting->base.subject); picture++)
    {
      cairo_t *cr = ballast_painting_begin (&painting->base);

      ballast_paint_scene (cr, painting->scene, &painting->base.style, picture);
      g_clear_pointer (&painting->bubbles, g_array_unref);
      painting->bubbles =
          ballast_paint_callouts (cr, painting->scene, &painting->base.style, picture);
      ballast_painting_end (&painting->base, cr);
      if (painting->base.texture != NULL)
        g_ptr_array_add (painting->textures, g_steal_pointer (&painting->base.texture));
    }
}

const BallastTile *
ballast_canvas_pick (BallastCanvas *self, double x, double y)
{
  return self->scene != NULL && x >= 0
             ? ballast_scene_pick (self->scene, ballast_canvas_to_picture_x (self, x), y)
             : NULL;
}

void
ballast_canvas_update_hover (BallastCanvas *self)
{
  const BallastTile *tile =
      self->is_dragging ? NULL : ballast_canvas_pick (self, self->pointer_x, self->pointer_y);

  if (tile != self->hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = tile;
}

static void
update_outlines (BallastCanvas *self)
{
  g_array_set_size (self->outlines, 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->scene != NULL)
    self->outlines_are_exact = ballast_scene_outline (self->scene, self->selection, self->outlines);
}

static void
stop_animation (BallastCanvas *self)
{
  if (self->animation.tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->animation.tick);

  self->animation.tick = 0;
  g_clear_pointer (&self->animation.textures, g_ptr_array_unref);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  BallastCanvas *self = BALLAST_CANVAS (widget);
  double time = (double) (g_get_monotonic_time () - self->animation.start) / ANIMATION_MICROSECONDS;

  self->animation.progress = 1 - pow (1 - MIN (time, 1), 3);
  gtk_widget_queue_draw (widget);
  if (time >= 1)
    stop_animation (self);

  return G_SOURCE_CONTINUE;
}

static BallastRect
get_whole_rect (const BallastScene *scene)
{
  BallastViewport viewport = scene->viewport;

  return (BallastRect){
    -viewport.x, -viewport.y, scene->picture_width * viewport.scale,
    viewport.height * (g_str_equal (scene->view->chart->id, "treemap") ? viewport.scale : 1)
  };
}

/* Where the top of @inner lies in the picture of @outer, and in its own. */
static gboolean
find_anchors (const BallastScene *outer,
              const BallastScene *inner,
              BallastRect *in_outer,
              BallastRect *in_inner)
{
  const BallastPane *pane = &outer->view->pane;
  gboolean is_whole;
  BallastNodeId node = ballast_tree_follow_path (
      pane->tree, (const char *const *) inner->view->state->zoom, &is_whole);
  const BallastTile *tile =
      node != pane->top ? ballast_scene_find (outer, pane->tree, node, TRUE) : NULL;

  if (tile == NULL || !ballast_tree_contains (pane->tree, pane->top, node) ||
      inner->tiles->len == 0)
    return FALSE;

  *in_outer = tile->rect;
  *in_inner = g_array_index (inner->tiles, BallastTile, 0).rect;
  return TRUE;
}

static void
start_animation (BallastCanvas *self, const BallastScene *next)
{
  BallastRect *from = &self->animation.from, *to = &self->animation.to;

  if (self->scene == NULL || self->scene->view->capture != next->view->capture ||
      self->scene->view->chart != next->view->chart ||
      self->scene->viewport.width != next->viewport.width ||
      self->scene->viewport.height != next->viewport.height ||
      !ballast_widget_may_animate (GTK_WIDGET (self)))
    return;

  if (!find_anchors (self->scene, next, from, to) && !find_anchors (next, self->scene, to, from))
    {
      *from = get_whole_rect (self->scene);
      *to = self->scene->view == next->view ? get_whole_rect (next) : *from;
    }

  /* Scaling a texture further than this shows nothing but a blur. */
  if (MAX (from->width / to->width, to->width / from->width) > 300 ||
      MAX (from->height / to->height, to->height / from->height) > 300)
    *to = *from;

  stop_animation (self);
  self->animation.textures = g_ptr_array_ref (self->textures);
  self->animation.start = g_get_monotonic_time ();
  self->animation.progress = 0;
  self->animation.tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
}

static void
show_painting (gpointer widget, gpointer data)
{
  BallastCanvas *self = widget;
  Painting *painting = data;

  if (painting->base.subject != self->view ||
      painting->textures->len != ballast_view_count_pictures (painting->base.subject))
    return;

  if (self->scene == NULL || self->scene->viewport.width != painting->viewport.width)
    stop_animation (self);
  if (self->wants_animation)
    start_animation (self, painting->scene);
  self->wants_animation = FALSE;

  g_clear_pointer (&self->scene, release_scene);
  self->scene = g_steal_pointer (&painting->scene);
  g_clear_pointer (&self->textures, g_ptr_array_unref);
  self->textures = g_ptr_array_ref (painting->textures);
  g_clear_pointer (&self->bubbles, g_array_unref);
  self->bubbles = g_steal_pointer (&painting->bubbles);
  self->style = painting->base.style;
  if (!self->painter.is_stale)
    self->viewport = self->scene->viewport;

  self->hovered = NULL;
  ballast_canvas_update_hover (self);
  update_outlines (self);
  gtk_widget_trigger_tooltip_query (widget);
  g_signal_emit_by_name (self, "painted");
}

static gpointer
new_painting (gpointer widget)
{
  BallastCanvas *self = widget;
  Painting *painting;

  if (self->view != NULL)
    self->viewport.width =
        ballast_get_picture_width (self->width, ballast_view_count_pictures (self->view));
  if (self->view == NULL || self->viewport.width < 1 || self->viewport.height < 1)
    return NULL;

  painting = ballast_painting_new (sizeof (Painting), widget, ballast_view_ref (self->view),
                                   (GDestroyNotify) ballast_view_unref);
  painting->base.width = (int) self->viewport.width;
  painting->base.height = (int) self->viewport.height;
  painting->textures = g_ptr_array_new_with_free_func (g_object_unref);
  self->viewport.line_height = ballast_lettering_get_line_height (painting->base.style.font_size);
  painting->viewport = self->viewport;
  return painting;
}

void
ballast_canvas_move (BallastCanvas *self, BallastViewport viewport, gboolean animate)
{
  if (self->scene == NULL)
    return;

  viewport.x = CLAMP (viewport.x, 0, self->scene->picture_width * (viewport.scale - 1));
  if (g_str_equal (self->scene->view->chart->id, "treemap"))
    viewport.y = CLAMP (viewport.y, 0, viewport.height * (viewport.scale - 1));
  else if (viewport.scale == self->scene->viewport.scale)
    viewport.y = CLAMP (viewport.y, self->scene->min_y, self->scene->max_y);

  if (viewport.x == self->viewport.x && viewport.y == self->viewport.y &&
      viewport.scale == self->viewport.scale)
    return;

  self->viewport = viewport;
  self->wants_animation |= animate;
  request_paint (self);
}

BallastRect
ballast_canvas_locate_selection (BallastCanvas *self)
{
  BallastRect rect = { 0, 0, self->viewport.width, self->viewport.height };

  if (self->outlines->len > 0)
    {
      BallastRect tile = g_array_index (self->outlines, BallastRect, 0);
      double right = CLAMP (tile.x + tile.width, 0, rect.width);
      double bottom = CLAMP (tile.y + tile.height, 0, rect.height);

      rect.x = CLAMP (tile.x, 0, right);
      rect.y = CLAMP (tile.y, 0, bottom);
      rect.width = right - rect.x;
      rect.height = bottom - rect.y;
    }

  return rect;
}

void
ballast_canvas_magnify (BallastCanvas *self, double factor)
{
  BallastViewport viewport = self->viewport;
  BallastRect aim = ballast_canvas_locate_selection (self);
  double x = self->pointer_x >= 0 ? ballast_canvas_to_picture_x (self, self->pointer_x)
                                  : aim.x + aim.width / 2;
  double y = self->pointer_x >= 0 ? self->pointer_y : aim.y + aim.height / 2;
  double change;

  if (self->view == NULL)
    return;

  viewport.scale = CLAMP (viewport.scale * factor, 1, MAX_SCALE);
  change = viewport.scale / self->viewport.scale;
  viewport.x = (viewport.x + x) * change - x;
  if (g_str_equal (self->view->chart->id, "treemap"))
    viewport.y = (viewport.y + y) * change - y;
  else if (factor == 0)
    viewport.y = 0;

  /* A touchpad's small steps are smooth already. */
  ballast_canvas_move (self, viewport, fabs (factor - 1) > 0.2);
}

double
ballast_canvas_get_scale (BallastCanvas *self)
{
  return self->viewport.scale;
}

gboolean
ballast_canvas_is_current (BallastCanvas *self)
{
  return self->scene != NULL && self->scene->view == self->view;
}

void
ballast_canvas_set_view (BallastCanvas *self, const BallastView *view)
{
  g_autoptr (BallastView) old = self->view;

  self->view = view != NULL ? ballast_view_ref (view) : NULL;
  if (view == old)
    return;

  if (view == NULL || old == NULL || view->capture != old->capture)
    {
      stop_animation (self);
      self->hovered = NULL;
      g_clear_pointer (&self->scene, release_scene);
      g_clear_pointer (&self->textures, g_ptr_array_unref);
      update_outlines (self);
    }

  /* A search leaves every tile where it is. */
  if (view == NULL || old == NULL || view->pane.tree != old->pane.tree ||
      view->pane.top != old->pane.top || view->chart != old->chart ||
      view->state->flipped != old->state->flipped ||
      g_strcmp0 (view->state->subject, old->state->subject) != 0)
    {
      self->viewport = (BallastViewport){ self->viewport.width, self->viewport.height, 1 };
      self->wants_animation = TRUE;
    }

  if (view != NULL)
    ballast_accessible_set_name (GTK_WIDGET (self),
                                 g_str_equal (view->chart->id, "treemap") ? _ ("Treemap")
                                 : ballast_view_draws (view, BALLAST_DRAWS_CALLERS)
                                     ? _ ("Callers and callees")
                                     : _ ("Flame graph"));
  request_paint (self);
}

static const BallastPane *
find_pane (const BallastView *view, const BallastTree *tree)
{
  return tree == view->pane.tree      ? &view->pane
         : tree == view->callers.tree ? &view->callers
         : tree == view->callees.tree ? &view->callees
                                      : NULL;
}

/* In the words of a tooltip, also for a node that is too small to have a tile. */
static void
announce_selection (BallastCanvas *self)
{
  BallastNodeId node = self->selection.node;
  BallastTile tile = { .kind = BALLAST_TILE_BAR, .first = node, .last = node, .node = node };
  g_autofree char *title = NULL;
  g_autofree char *figures = NULL;

  if (self->view != NULL && self->selection.tree != NULL && node != BALLAST_NONE)
    tile.pane = find_pane (self->view, self->selection.tree);
  if (tile.pane != NULL)
    {
      tile.weight = tile.pane->tree->room[node];
      title = ballast_tile_dup_title (&tile);
      figures = ballast_tile_dup_figures (&tile, self->view);
    }

  ballast_accessible_announce (GTK_WIDGET (self),
                               title != NULL ? title : ballast_selection_get_name (self->selection),
                               figures);
}

void
ballast_canvas_set_selection (BallastCanvas *self, BallastSelection selection)
{
  ballast_selection_set (&self->selection, selection);
  update_outlines (self);
  announce_selection (self);
}

void
ballast_canvas_reveal_selection (BallastCanvas *self)
{
  BallastViewport viewport = self->viewport;

  if (!ballast_canvas_is_current (self) || self->selection.tree == NULL)
    return;

  if (self->selection.node != BALLAST_NONE)
    viewport.y =
        ballast_scene_get_y_showing (self->scene, self->selection.tree, self->selection.node);
  else
    viewport.y =
        ballast_scene_get_y_showing (self->scene, self->view->pane.tree,
                                     ballast_selection_find_node (self->selection, self->view));
  ballast_canvas_move (self, viewport, FALSE);
}

/* Draws @texture so that its @anchor lands on @target. */
static void
append_texture (BallastCanvas *self,
                GtkSnapshot *snapshot,
                GdkTexture *texture,
                BallastRect anchor,
                BallastRect target)
{
  double x_scale = target.width / anchor.width, y_scale = target.height / anchor.height;
  graphene_rect_t bounds = ballast_graphene_rect ((BallastRect){
      target.x - anchor.x * x_scale, target.y - anchor.y * y_scale,
      self->scene->viewport.width * x_scale, self->scene->viewport.height * y_scale });

  gtk_snapshot_append_texture (snapshot, texture, &bounds);
}

static void
append_animation (BallastCanvas *self, GtkSnapshot *snapshot, guint picture)
{
  GdkTexture *old = self->animation.textures->pdata[picture],
             *next = self->textures->pdata[picture];
  BallastRect from = self->animation.from, to = self->animation.to;
  double t = self->animation.progress;
  BallastRect now = { from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t,
                      from.width + (to.width - from.width) * t,
                      from.height + (to.height - from.height) * t };
  gboolean is_zooming_in = to.width * to.height >= from.width * from.height;

  /* The wider picture lies underneath, and the closer one fades over it. */
  append_texture (self, snapshot, is_zooming_in ? old : next, is_zooming_in ? from : to, now);
  gtk_snapshot_push_opacity (snapshot, is_zooming_in ? t : 1 - t);
  append_texture (self, snapshot, is_zooming_in ? next : old, is_zooming_in ? to : from, now);
  gtk_snapshot_pop (snapshot);
}

static BallastRect
keep_near (const BallastCanvas *self, BallastRect rect, double grow)
{
  double left = MAX (rect.x - grow, -8), top = MAX (rect.y - grow, -8);

  return (BallastRect){ left, top,
                        MIN (rect.x + rect.width + grow, self->scene->picture_width + 8) - left,
                        MIN (rect.y + rect.height + grow, self->viewport.height + 8) - top };
}

static void
append_highlights (BallastCanvas *self, GtkSnapshot *snapshot)
{
  BallastColour ink = ballast_style_get_palette (self->style)->page.text;

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) self->scene->picture_width,
                                                         (float) self->viewport.height));
  if (self->hovered != NULL)
    {
      BallastRect rect = keep_near (self, ballast_tile_get_painted_rect (self->hovered), 0);

      ballast_snapshot_fill (snapshot, rect, 3, ballast_rgba (ink, 0.06F));
      ballast_snapshot_outline (snapshot, rect, 3, 1, ballast_rgba (ink, 0.6F));
    }

  for (guint i = 0; i < self->outlines->len; i++)
    ballast_snapshot_outline (
        snapshot, keep_near (self, g_array_index (self->outlines, BallastRect, i), 0), 3,
        (self->outlines->len > 40 ? 1.0F : 2.0F) * (self->style.is_high_contrast ? 2.0F : 1.0F),
        ballast_rgba (ink, self->outlines_are_exact ? 1 : 0.45F));
  gtk_snapshot_pop (snapshot);
}

/* Once more, so that no outline runs through their words. */
static void
append_bubbles (BallastCanvas *self, GtkSnapshot *snapshot, GdkTexture *texture)
{
  BallastRect unit = { 0, 0, 1, 1 };

  for (guint i = 0; i < self->bubbles->len; i++)
    {
      graphene_rect_t bounds =
          ballast_graphene_rect (g_array_index (self->bubbles, BallastRect, i));

      gtk_snapshot_push_clip (snapshot, &bounds);
      append_texture (self, snapshot, texture, unit, unit);
      gtk_snapshot_pop (snapshot);
    }
}

double
ballast_canvas_to_picture_x (BallastCanvas *self, double x)
{
  double step = self->scene != NULL && self->textures->len > 1
                    ? self->scene->viewport.width + BALLAST_PICTURE_GAP
                    : G_MAXDOUBLE;

  return x >= step ? x - step : x;
}

static void
ballast_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BallastCanvas *self = BALLAST_CANVAS (widget);
  BallastRect unit = { 0, 0, 1, 1 };

  for (guint picture = 0; self->textures != NULL && picture < self->textures->len; picture++)
    {
      float width = (float) self->scene->viewport.width;

      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (
          snapshot, &GRAPHENE_POINT_INIT ((float) picture * (width + BALLAST_PICTURE_GAP), 0));
      gtk_snapshot_push_clip (
          snapshot, &GRAPHENE_RECT_INIT (0, 0, width, (float) self->scene->viewport.height));
      if (self->animation.textures != NULL && picture < self->animation.textures->len)
        append_animation (self, snapshot, picture);
      else
        {
          append_texture (self, snapshot, self->textures->pdata[picture], unit, unit);
          append_highlights (self, snapshot);
          if (picture + 1 == self->textures->len)
            append_bubbles (self, snapshot, self->textures->pdata[picture]);
        }
      gtk_snapshot_pop (snapshot);
      gtk_snapshot_restore (snapshot);
    }
}

static void
ballast_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  BallastCanvas *self = BALLAST_CANVAS (widget);

  if (width == self->width && height == self->viewport.height)
    return;

  self->width = width;
  self->viewport.height = height;
  request_paint (self);
}

static void
ballast_canvas_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  BallastCanvas *self = BALLAST_CANVAS (widget);
  BallastStyle style;

  GTK_WIDGET_CLASS (ballast_canvas_parent_class)->css_changed (widget, change);

  style = ballast_widget_get_style (widget);
  if (ballast_style_get_palette (style) != ballast_style_get_palette (self->style) ||
      style.font_family != self->style.font_family || style.font_size != self->style.font_size)
    request_paint (self);
}

static void
ballast_canvas_dispose (GObject *object)
{
  BallastCanvas *self = BALLAST_CANVAS (object);

  ballast_canvas_set_view (self, NULL);
  ballast_selection_clear (&self->selection);

  G_OBJECT_CLASS (ballast_canvas_parent_class)->dispose (object);
}

static void
ballast_canvas_finalize (GObject *object)
{
  g_array_unref (BALLAST_CANVAS (object)->outlines);
  g_clear_pointer (&BALLAST_CANVAS (object)->bubbles, g_array_unref);

  G_OBJECT_CLASS (ballast_canvas_parent_class)->finalize (object);
}

static void
ballast_canvas_class_init (BallastCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_canvas_dispose;
  G_OBJECT_CLASS (klass)->finalize = ballast_canvas_finalize;
  widget_class->snapshot = ballast_canvas_snapshot;
  widget_class->size_allocate = ballast_canvas_size_allocate;
  widget_class->css_changed = ballast_canvas_css_changed;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  g_signal_new ("picked", BALLAST_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);
  g_signal_new ("activated", BALLAST_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_signal_new ("menu", BALLAST_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new ("painted", BALLAST_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
ballast_canvas_init (BallastCanvas *self)
{
  static const BallastWork work = { new_painting, paint, show_painting, free_painting, TRUE };

  self->painter = (BallastWorker){ &work, self };
  self->outlines = g_array_new (FALSE, FALSE, sizeof (BallastRect));
  self->viewport.scale = 1;
  self->pointer_x = self->pointer_y = -1;

  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (request_paint), NULL);
}
