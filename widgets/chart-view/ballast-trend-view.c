#include "widgets/chart-view/ballast-trend-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "widgets/chart-view/ballast-painting.h"
#include "widgets/charts/trend/ballast-trend-painter.h"
#include "widgets/parts/ballast-accessible.h"
#include "widgets/parts/ballast-snapshot.h"
#include "widgets/parts/ballast-theme.h"
#include "widgets/parts/ballast-worker.h"

#define DRAG_THRESHOLD 8

struct _BallastTrendView
{
  GtkWidget parent_instance;

  BallastView *view;
  BallastWorker painter;
  GdkTexture *texture;
  graphene_rect_t bounds; /* of the texture */
  gboolean is_current;

  guint cursor; /* the point under the pointer or the keys, or BALLAST_NONE */
  guint anchor; /* where a span began, or BALLAST_NONE */
};

G_DEFINE_FINAL_TYPE (BallastTrendView, ballast_trend_view, GTK_TYPE_WIDGET)

static void
request_paint (BallastTrendView *self)
{
  ballast_worker_request (&self->painter);
}

static void
paint (gpointer data)
{
  BallastPainting *painting = data;
  BallastTrendLayout layout = ballast_trend_lay_out (painting->subject, &painting->style,
                                                     painting->width, painting->height);
  cairo_t *cr = ballast_painting_begin (painting);

  ballast_paint_trend (cr, &layout, &painting->style);
  ballast_painting_end (painting, cr);
}

static void
show_painting (gpointer widget, gpointer data)
{
  BallastTrendView *self = widget;
  const BallastPainting *painting = data;

  if (painting->subject != self->view)
    return;

  g_set_object (&self->texture, painting->texture);
  self->bounds = GRAPHENE_RECT_INIT (0, 0, (float) painting->width, (float) painting->height);
  self->is_current = TRUE;
  gtk_widget_queue_draw (widget);
  g_signal_emit_by_name (self, "painted");
}

static gpointer
new_painting (gpointer widget)
{
  BallastTrendView *self = widget;

  if (self->view == NULL || !ballast_widget_has_area (widget))
    return NULL;

  return ballast_painting_new (sizeof (BallastPainting), widget, ballast_view_ref (self->view),
                               (GDestroyNotify) ballast_view_unref);
}

static BallastTrendLayout
lay_out (BallastTrendView *self, BallastStyle *style)
{
  GtkWidget *widget = GTK_WIDGET (self);

  *style = ballast_widget_get_style (widget);
  return ballast_trend_lay_out (self->view, style, gtk_widget_get_width (widget),
                                gtk_widget_get_height (widget));
}

/* The total, or the chosen band, at the cursor; without one, at the end. */
static void
announce (BallastTrendView *self)
{
  const BallastSeries *series = self->view->series;
  const BallastTrend *band = self->view->trend;
  guint point = self->cursor != BALLAST_NONE ? self->cursor : series->n_points - 1;
  g_autoptr (GString) figures = g_string_new (NULL);

  for (guint i = self->anchor == BALLAST_NONE; i < 2; i++)
    {
      guint at = i == 0 ? self->anchor : point;
      gint64 value = band != NULL ? band->values[at] : series->totals[at];

      g_string_append_printf (figures, "%s%s: %s", figures->len > 0 ? " → " : "",
                              series->labels[at],
                              ballast_format_value (&series->metric, value).text);
    }

  ballast_accessible_announce (GTK_WIDGET (self), band != NULL ? band->name : series->metric.label,
                               figures->str);
}

static void
set_span (BallastTrendView *self, guint anchor, guint cursor)
{
  if (anchor != self->anchor || cursor != self->cursor)
    gtk_widget_queue_draw (GTK_WIDGET (self));

  self->anchor = anchor;
  self->cursor = cursor;
}

void
ballast_trend_view_set_view (BallastTrendView *self, const BallastView *view)
{
  g_autoptr (BallastView) old = self->view;

  self->view = view != NULL ? ballast_view_ref (view) : NULL;
  if (view == old)
    return;

  if (view == NULL || old == NULL || view->series != old->series)
    g_clear_object (&self->texture);
  self->is_current = FALSE;
  set_span (self, BALLAST_NONE, self->texture != NULL ? self->cursor : BALLAST_NONE);
  if (view != NULL)
    announce (self);
  request_paint (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
ballast_trend_view_is_current (BallastTrendView *self)
{
  return self->is_current;
}

static void
ballast_trend_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  request_paint (BALLAST_TREND_VIEW (widget));
}

static void
ballast_trend_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (ballast_trend_view_parent_class)->css_changed (widget, change);
  request_paint (BALLAST_TREND_VIEW (widget));
}

static void
ballast_trend_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BallastTrendView *self = BALLAST_TREND_VIEW (widget);
  BallastTrendLayout layout;
  BallastStyle style;
  double from, to;

  if (self->texture == NULL)
    return;

  gtk_snapshot_append_texture (snapshot, self->texture, &self->bounds);
  if (self->cursor == BALLAST_NONE)
    return;

  layout = lay_out (self, &style);
  to = round (ballast_trend_get_x (&layout, self->cursor));
  from = self->anchor != BALLAST_NONE ? round (ballast_trend_get_x (&layout, self->anchor)) : to;
  ballast_snapshot_fill (
      snapshot,
      (BallastRect){ MIN (from, to), layout.plot.y, fabs (to - from) + 1, layout.plot.height }, 0,
      ballast_widget_get_text_colour (widget, from == to ? 0.5F : 0.16F));
}

static gboolean
ballast_trend_view_query_tooltip (GtkWidget *widget,
                                  int x,
                                  int y,
                                  gboolean by_keyboard,
                                  GtkTooltip *tooltip)
{
  BallastTrendView *self = BALLAST_TREND_VIEW (widget);
  g_autoptr (GString) text = g_string_new (NULL);
  const BallastSeries *series = self->view != NULL ? self->view->series : NULL;
  const BallastTrend *band;
  BallastTrendLayout layout;
  BallastStyle style;
  guint point;

  if (series == NULL || self->anchor != BALLAST_NONE)
    return FALSE;

  layout = lay_out (self, &style);
  point = ballast_trend_find_point (&layout, x);
  band = ballast_trend_pick (&layout, &style, x, y);
  g_string_append_printf (text, "%s: %s", series->labels[point],
                          ballast_format_value (&series->metric, series->totals[point]).text);
  if (band != NULL)
    g_string_append_printf (text, "\n%s: %s", band->name,
                            ballast_format_value (&series->metric, band->values[point]).text);

  gtk_tooltip_set_text (tooltip, text->str);
  return TRUE;
}

static guint
find_point (BallastTrendView *self, double x)
{
  BallastStyle style;
  BallastTrendLayout layout = lay_out (self, &style);

  return ballast_trend_find_point (&layout, x);
}

static void
on_motion (BallastTrendView *self, double x)
{
  if (self->view != NULL)
    set_span (self, self->anchor, find_point (self, x));
}

static void
on_leave (BallastTrendView *self)
{
  if (self->anchor == BALLAST_NONE)
    set_span (self, BALLAST_NONE, BALLAST_NONE);
}

static void
on_drag (BallastTrendView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x;

  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  if (self->view != NULL && fabs (dx) >= DRAG_THRESHOLD)
    set_span (self, find_point (self, x), find_point (self, x + dx));
}

static void
finish_span (BallastTrendView *self)
{
  guint anchor = self->anchor, cursor = self->cursor;

  set_span (self, BALLAST_NONE, cursor);
  if (anchor != BALLAST_NONE && anchor != cursor)
    g_signal_emit_by_name (self, "spanned", anchor, cursor);
}

static void
on_drag_end (BallastTrendView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  const BallastTrend *band;
  BallastTrendLayout layout;
  BallastStyle style;
  double x, y;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->view == NULL || self->anchor != BALLAST_NONE)
    {
      finish_span (self);
      return;
    }

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  layout = lay_out (self, &style);
  band = ballast_trend_pick (&layout, &style, x, y);
  g_signal_emit_by_name (self, "picked", band != NULL ? band->name : "");
}

static void
step_to_band (BallastTrendView *self, gboolean goes_up)
{
  BallastStyle style;
  BallastTrendLayout layout = lay_out (self, &style);
  const BallastTrend *band = ballast_trend_step (&layout, &style, goes_up);

  g_signal_emit_by_name (self, "picked", band != NULL ? band->name : "");
}

static gboolean
on_key (BallastTrendView *self, guint key, guint code, GdkModifierType keys)
{
  guint from = self->cursor != BALLAST_NONE ? self->cursor : 0,
        anchor = self->anchor != BALLAST_NONE ? self->anchor : from;

  if (self->view == NULL || (keys & GDK_ALT_MASK))
    return FALSE;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    {
      set_span (self, keys & GDK_SHIFT_MASK ? anchor : BALLAST_NONE,
                key == GDK_KEY_Left ? MAX (from, 1) - 1
                                    : MIN (from + 1, self->view->series->n_points - 1));
      announce (self);
    }
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    step_to_band (self, key == GDK_KEY_Up);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    finish_span (self);
  else
    return FALSE;

  return TRUE;
}

static void
ballast_trend_view_dispose (GObject *object)
{
  g_clear_pointer (&BALLAST_TREND_VIEW (object)->view, ballast_view_unref);
  g_clear_object (&BALLAST_TREND_VIEW (object)->texture);

  G_OBJECT_CLASS (ballast_trend_view_parent_class)->dispose (object);
}

static void
ballast_trend_view_class_init (BallastTrendViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_trend_view_dispose;
  widget_class->snapshot = ballast_trend_view_snapshot;
  widget_class->size_allocate = ballast_trend_view_size_allocate;
  widget_class->css_changed = ballast_trend_view_css_changed;
  widget_class->query_tooltip = ballast_trend_view_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  g_signal_new ("picked", BALLAST_TYPE_TREND_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("spanned", BALLAST_TYPE_TREND_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  g_signal_new ("painted", BALLAST_TYPE_TREND_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
ballast_trend_view_init (BallastTrendView *self)
{
  static const BallastWork work = { new_painting, paint, show_painting, ballast_painting_free,
                                    TRUE };
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());

  self->painter = (BallastWorker){ &work, self };
  self->anchor = self->cursor = BALLAST_NONE;
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (request_paint), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Memory over the series"), -1);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), drag);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
