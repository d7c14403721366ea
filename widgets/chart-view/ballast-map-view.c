#include <math.h>

#include "widgets/chart-view/ballast-map-view-private.h"
#include "widgets/chart-view/ballast-painting.h"
#include "widgets/charts/map/ballast-map-zoom.h"
#include "widgets/parts/ballast-accessible.h"
#include "widgets/parts/ballast-snapshot.h"
#include "widgets/parts/ballast-theme.h"

#define ANIMATION_MICROSECONDS 280000.0

/* Stretching a picture further than this shows nothing but a blur. */
#define MAX_STRETCH 200

G_DEFINE_FINAL_TYPE (BallastMapView, ballast_map_view, GTK_TYPE_WIDGET)

typedef struct
{
  BallastPainting base;
  BallastMapViewport viewport;
} Painting;

static void
request_paint (BallastMapView *self)
{
  ballast_worker_request (&self->painter);
}

static void
paint (gpointer data)
{
  Painting *painting = data;
  cairo_t *cr = ballast_painting_begin (&painting->base);

  ballast_paint_map_viewport (cr, painting->base.subject, &painting->base.style,
                              painting->viewport);
  ballast_painting_end (&painting->base, cr);
}

static void
show_painting (gpointer widget, gpointer data)
{
  BallastMapView *self = widget;
  const Painting *painting = data;

  if (painting->base.subject != self->map)
    return;

  g_set_object (&self->texture, painting->base.texture);
  self->painted = painting->viewport;
  gtk_widget_queue_draw (widget);
  gtk_widget_trigger_tooltip_query (widget);
  g_signal_emit_by_name (self, "painted");
}

static gpointer
new_painting (gpointer widget)
{
  BallastMapView *self = widget;
  Painting *painting;

  if (self->map == NULL || self->viewport.width < 1 || gtk_widget_get_height (widget) < 1)
    return NULL;

  painting = ballast_painting_new (sizeof (Painting), widget, ballast_map_ref (self->map),
                                   (GDestroyNotify) ballast_map_unref);
  painting->base.width = (int) self->viewport.width;
  painting->viewport = self->viewport;
  return painting;
}

static void
stop_animation (BallastMapView *self)
{
  if (self->animation.tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->animation.tick);

  self->animation.tick = 0;
}

static void
show_viewport (BallastMapView *self, BallastMapViewport viewport)
{
  self->viewport = viewport;
  request_paint (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  BallastMapView *self = BALLAST_MAP_VIEW (widget);
  double time = (double) (g_get_monotonic_time () - self->animation.start) / ANIMATION_MICROSECONDS;

  if (time >= 1)
    ballast_map_view_move (self, self->animation.to, FALSE);
  else
    show_viewport (self, ballast_map_viewport_blend (self->animation.from, self->animation.to,
                                                     1 - pow (1 - time, 3)));

  return G_SOURCE_CONTINUE;
}

void
ballast_map_view_move (BallastMapView *self, BallastMapViewport viewport, gboolean animate)
{
  GtkWidget *widget = GTK_WIDGET (self);

  stop_animation (self);
  viewport = ballast_map_viewport_clamp (viewport);
  if (!animate || self->texture == NULL || !gtk_widget_get_mapped (widget) ||
      !ballast_widget_may_animate (widget))
    {
      show_viewport (self, viewport);
      return;
    }

  self->animation.from = self->viewport;
  self->animation.to = viewport;
  self->animation.start = g_get_monotonic_time ();
  self->animation.tick = gtk_widget_add_tick_callback (widget, on_tick, NULL, NULL);
}

BallastMapViewport
ballast_map_view_get_goal (BallastMapView *self)
{
  return self->animation.tick != 0 ? self->animation.to : self->viewport;
}

BallastMapSpot
ballast_map_view_get_hovered (BallastMapView *self)
{
  return self->map != NULL && !self->is_dragging
             ? ballast_map_pick (self->map, self->viewport, self->pointer_x, self->pointer_y)
             : (BallastMapSpot){ 0 };
}

static void
snapshot_outline (BallastMapView *self,
                  GtkSnapshot *snapshot,
                  BallastMapSpot spot,
                  float width,
                  float alpha)
{
  BallastRect rect = ballast_map_viewport_crop (self->viewport, spot.rect);
  double margin = MIN (rect.width, rect.height) < 16 ? width : 0;

  if (spot.kind != BALLAST_SPOT_NOTHING && rect.width > 0)
    ballast_snapshot_outline (snapshot,
                              (BallastRect){ rect.x - margin, rect.y - margin,
                                             rect.width + 2 * margin, rect.height + 2 * margin },
                              spot.kind == BALLAST_SPOT_CARD ? 3 : 1, width,
                              ballast_widget_get_text_colour (GTK_WIDGET (self), alpha));
}

static void
snapshot_part (GtkSnapshot *snapshot, GdkTexture *texture, BallastRect whole, BallastRect part)
{
  graphene_rect_t bounds = ballast_graphene_rect (whole), clip = ballast_graphene_rect (part);

  gtk_snapshot_push_clip (snapshot, &clip);
  gtk_snapshot_append_texture (snapshot, texture, &bounds);
  gtk_snapshot_pop (snapshot);
}

static void
ballast_map_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BallastMapView *self = BALLAST_MAP_VIEW (widget);
  BallastMapViewport now = self->viewport, then = self->painted;
  double legend = gtk_widget_get_height (widget) - now.height, x_stretch, y_stretch;
  BallastRect picture, whole;

  if (self->texture == NULL)
    return;

  x_stretch = now.scale * now.width / (then.scale * then.width);
  y_stretch = now.scale * now.height / (then.scale * then.height);
  picture = (BallastRect){ then.x * x_stretch - now.x, then.y * y_stretch - now.y,
                           then.width * x_stretch, then.height * y_stretch };
  whole = picture;
  whole.height += legend * y_stretch;

  gtk_snapshot_push_clip (snapshot,
                          &GRAPHENE_RECT_INIT (0, 0, (float) now.width, (float) now.height));
  if (x_stretch < MAX_STRETCH)
    snapshot_part (snapshot, self->texture, whole, picture);
  if (self->animation.tick == 0)
    snapshot_outline (self, snapshot, ballast_map_view_get_hovered (self), 1, 0.8f);
  if (self->has_selection)
    snapshot_outline (self, snapshot,
                      ballast_map_locate (self->map, now, self->selection, self->selects_area),
                      ballast_widget_get_style (widget).is_high_contrast ? 4 : 2, 1);
  gtk_snapshot_pop (snapshot);

  snapshot_part (snapshot, self->texture,
                 (BallastRect){ 0, now.height - then.height, then.width, then.height + legend },
                 (BallastRect){ 0, now.height, now.width, legend });
}

void
ballast_map_view_announce (BallastMapView *self)
{
  BallastMapSpot spot = { 0 };
  g_autofree char *title = NULL;
  g_autofree char *figures = NULL;

  if (self->has_selection && self->viewport.width >= 1)
    spot = ballast_map_locate (self->map, ballast_map_view_get_goal (self), self->selection,
                               self->selects_area);
  if (spot.kind != BALLAST_SPOT_NOTHING)
    {
      title = ballast_map_spot_dup_title (self->map, &spot);
      figures = ballast_map_spot_dup_figures (self->map, &spot);
    }

  ballast_accessible_announce (GTK_WIDGET (self), title, figures);
}

/* Keeps the same part of the map in sight at the present size and font. */
static void
refit (BallastMapView *self, int width, int height)
{
  BallastStyle style = ballast_widget_get_style (GTK_WIDGET (self));
  BallastMapViewport old = ballast_map_view_get_goal (self), viewport;

  if (width < 1 || height < 1)
    return;

  viewport = ballast_map_viewport_fit (&style, width, height);
  if (old.width > 0)
    {
      viewport.scale = old.scale;
      viewport.x = old.x * viewport.width / old.width;
      viewport.y = old.y * viewport.height / old.height;
    }
  if (self->wants_zoom)
    viewport = ballast_map_zoom_to (self->map, viewport, self->selection, self->selects_area);

  self->wants_zoom = FALSE;
  ballast_map_view_move (self, viewport, FALSE);
  ballast_map_view_announce (self);
}

static void
ballast_map_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  BallastMapView *self = BALLAST_MAP_VIEW (widget);
  BallastStyle style = ballast_widget_get_style (widget);
  BallastMapViewport fitted = ballast_map_viewport_fit (&style, width, height);

  if (fitted.width != self->viewport.width || fitted.height != self->viewport.height ||
      self->wants_zoom)
    refit (self, width, height);
}

static void
ballast_map_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (ballast_map_view_parent_class)->css_changed (widget, change);
  request_paint (BALLAST_MAP_VIEW (widget));
  gtk_widget_queue_allocate (widget);
}

static void
ballast_map_view_dispose (GObject *object)
{
  BallastMapView *self = BALLAST_MAP_VIEW (object);

  stop_animation (self);
  g_clear_pointer (&self->map, ballast_map_unref);
  g_clear_object (&self->texture);
  G_OBJECT_CLASS (ballast_map_view_parent_class)->dispose (object);
}

static void
ballast_map_view_class_init (BallastMapViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_map_view_dispose;
  widget_class->snapshot = ballast_map_view_snapshot;
  widget_class->size_allocate = ballast_map_view_size_allocate;
  widget_class->css_changed = ballast_map_view_css_changed;
  gtk_widget_class_set_css_name (widget_class, "mapview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("picked", BALLAST_TYPE_MAP_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT64);
  g_signal_new ("painted", BALLAST_TYPE_MAP_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
ballast_map_view_init (BallastMapView *self)
{
  static const BallastWork work = { new_painting, paint, show_painting, ballast_painting_free,
                                    TRUE };

  self->painter = (BallastWorker){ &work, self };
  self->viewport.scale = 1;
  self->pointer_x = self->pointer_y = -1;
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (request_paint), NULL);
}

void
ballast_map_view_set_map (BallastMapView *self, const BallastMap *map)
{
  if (map == self->map)
    return;

  g_clear_pointer (&self->map, ballast_map_unref);
  g_clear_object (&self->texture);
  self->map = map != NULL ? ballast_map_ref (map) : NULL;
  ballast_map_view_unselect (self);
  self->viewport.scale = 1;
  ballast_map_view_move (self, self->viewport, FALSE);
}

void
ballast_map_view_select (BallastMapView *self, guint64 address, gboolean zoom_to_it)
{
  const BallastMapArea *area =
      self->map != NULL ? ballast_map_find_area (self->map, address) : NULL;

  if (area == NULL)
    {
      ballast_map_view_unselect (self);
      return;
    }

  /* A region shares its address with its first page: what the user picked there stays picked. */
  if (!self->has_selection || address != self->selection || zoom_to_it)
    self->selects_area = address == area->start;
  self->has_selection = TRUE;
  self->selection = address;
  gtk_widget_queue_draw (GTK_WIDGET (self));

  if (zoom_to_it && self->viewport.width < 1)
    self->wants_zoom = TRUE;
  else if (zoom_to_it)
    ballast_map_view_move (
        self, ballast_map_zoom_to (self->map, self->viewport, address, self->selects_area), TRUE);
  if (zoom_to_it)
    ballast_map_view_announce (self);
}

void
ballast_map_view_unselect (BallastMapView *self)
{
  self->has_selection = self->wants_zoom = FALSE;
  ballast_map_view_announce (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ballast_map_view_magnify (BallastMapView *self, double factor)
{
  BallastMapViewport viewport = ballast_map_view_get_goal (self);
  double x = viewport.width / 2, y = viewport.height / 2;

  self->wants_zoom = FALSE;
  if (self->map == NULL || viewport.width < 1)
    return;

  if (self->pointer_x >= 0)
    {
      x = self->pointer_x;
      y = self->pointer_y;
    }
  else if (self->has_selection)
    {
      BallastRect rect =
          ballast_map_locate (self->map, viewport, self->selection, self->selects_area).rect;

      x = rect.x + rect.width / 2;
      y = rect.y + rect.height / 2;
    }

  /* A touchpad's small steps are smooth already. */
  ballast_map_view_move (self, ballast_map_magnify (self->map, viewport, factor, x, y),
                         fabs (factor - 1) > 0.2);
}

gboolean
ballast_map_view_is_zoomed (BallastMapView *self)
{
  return self->wants_zoom || ballast_map_view_get_goal (self).scale > 1;
}

gboolean
ballast_map_view_is_current (BallastMapView *self)
{
  return self->map == NULL || self->texture != NULL;
}
