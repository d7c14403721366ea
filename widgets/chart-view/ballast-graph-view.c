#include "widgets/chart-view/ballast-graph-view.h"

#include <glib/gi18n.h>

#include "widgets/chart-view/ballast-painting.h"
#include "widgets/charts/owners/ballast-diagram-painter.h"
#include "widgets/parts/ballast-accessible.h"
#include "widgets/parts/ballast-controllers.h"
#include "widgets/parts/ballast-snapshot.h"
#include "widgets/parts/ballast-theme.h"
#include "widgets/parts/ballast-worker.h"

struct _BallastGraphView
{
  GtkWidget parent_instance;

  BallastNeighbourhood *neighbourhood;
  BallastWorker painter;

  /* What is on the screen, and so what a click means, until the next picture is ready. */
  GdkTexture *texture;
  BallastDiagram *diagram;
  int width, height;

  guint cursor;                /* the card that the keyboard is on */
  double pointer_x, pointer_y; /* negative when it is elsewhere */
};

G_DEFINE_FINAL_TYPE (BallastGraphView, ballast_graph_view, GTK_TYPE_WIDGET)

static void
request_paint (BallastGraphView *self)
{
  ballast_worker_request (&self->painter);
}

static guint
get_hovered (BallastGraphView *self)
{
  return self->diagram != NULL
             ? ballast_diagram_pick (self->diagram, self->pointer_x, self->pointer_y)
             : BALLAST_NONE;
}

static void
on_motion (BallastGraphView *self, double x, double y)
{
  guint card;

  self->pointer_x = x;
  self->pointer_y = y;
  card = get_hovered (self);
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self), card != BALLAST_NONE && card != self->diagram->centre ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
move_cursor (BallastGraphView *self, guint card)
{
  g_autofree char *title = NULL;
  g_autofree char *figures = NULL;

  if (card == BALLAST_NONE)
    return;

  self->cursor = card;
  title = ballast_card_dup_title (ballast_diagram_get_card (self->diagram, card),
                                  self->diagram->neighbourhood);
  figures = ballast_card_dup_figures (ballast_diagram_get_card (self->diagram, card),
                                      self->diagram->neighbourhood);
  ballast_accessible_announce (GTK_WIDGET (self), title, figures);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
paint (gpointer data)
{
  BallastPainting *painting = data;
  cairo_t *cr = ballast_painting_begin (painting);

  ballast_paint_neighbourhood (cr, painting->subject, &painting->style, painting->width,
                               painting->height);
  ballast_painting_end (painting, cr);
}

static void
show_painting (gpointer widget, gpointer data)
{
  BallastGraphView *self = widget;
  const BallastPainting *painting = data;
  g_autoptr (BallastDiagram) old = NULL;

  if (painting->subject != self->neighbourhood)
    return;

  old = self->diagram;
  g_set_object (&self->texture, painting->texture);
  self->width = painting->width;
  self->height = painting->height;
  self->diagram = ballast_diagram_new (self->neighbourhood, painting->style.font_size, self->width,
                                       self->height);
  if (old == NULL || old->neighbourhood != self->neighbourhood ||
      old->cards->len != self->diagram->cards->len)
    move_cursor (self, self->diagram->centre);
  on_motion (self, self->pointer_x, self->pointer_y);
  gtk_widget_trigger_tooltip_query (widget);
  g_signal_emit_by_name (self, "painted");
}

static gpointer
new_painting (gpointer widget)
{
  BallastGraphView *self = widget;

  if (self->neighbourhood == NULL || !ballast_widget_has_area (widget))
    return NULL;

  return ballast_painting_new (sizeof (BallastPainting), widget,
                               ballast_neighbourhood_ref (self->neighbourhood),
                               (GDestroyNotify) ballast_neighbourhood_unref);
}

static void
snapshot_ring (BallastGraphView *self, GtkSnapshot *snapshot, guint index, float alpha)
{
  const BallastCard *card = ballast_diagram_get_card (self->diagram, index);
  BallastRect rect = card->rect;

  ballast_snapshot_outline (
      snapshot, (BallastRect){ rect.x - 3, rect.y - 3, rect.width + 6, rect.height + 6 },
      (float) ballast_card_get_radius (card) + 3, 2,
      ballast_widget_get_text_colour (GTK_WIDGET (self), alpha));
}

static void
ballast_graph_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  BallastGraphView *self = BALLAST_GRAPH_VIEW (widget);

  if (self->texture == NULL)
    return;

  gtk_snapshot_append_texture (
      snapshot, self->texture,
      &GRAPHENE_RECT_INIT (0, 0, (float) self->width, (float) self->height));
  if (get_hovered (self) != BALLAST_NONE)
    snapshot_ring (self, snapshot, get_hovered (self), 0.35f);
  if (gtk_widget_has_visible_focus (widget) || self->cursor != self->diagram->centre)
    snapshot_ring (self, snapshot, self->cursor, 0.9f);
}

static void
walk (BallastGraphView *self, guint card)
{
  if (card != BALLAST_NONE)
    g_signal_emit_by_name (self, "walked",
                           ballast_diagram_get_card (self->diagram, card)->neighbour->object);
}

static void
on_leave (BallastGraphView *self)
{
  on_motion (self, -1, -1);
}

static void
on_released (BallastGraphView *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  on_motion (self, x, y);
  walk (self, get_hovered (self));
}

static gboolean
on_key (BallastGraphView *self, guint key, guint code, GdkModifierType keys)
{
  if (self->diagram == NULL || (keys & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_META_MASK)))
    return FALSE;

  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    walk (self, self->cursor);
  else if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    move_cursor (self, ballast_diagram_step (self->diagram, self->cursor,
                                             (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                                             (key == GDK_KEY_Down) - (key == GDK_KEY_Up)));
  else
    return FALSE;

  return TRUE;
}

static gboolean
ballast_graph_view_query_tooltip (GtkWidget *widget,
                                  int x,
                                  int y,
                                  gboolean by_keyboard,
                                  GtkTooltip *tooltip)
{
  BallastGraphView *self = BALLAST_GRAPH_VIEW (widget);
  guint index = by_keyboard && self->diagram != NULL ? self->cursor : get_hovered (self);
  const BallastCard *card;

  if (index == BALLAST_NONE)
    return FALSE;

  card = ballast_diagram_get_card (self->diagram, index);
  ballast_tooltip_fill (tooltip, x, y, ballast_card_dup_title (card, self->diagram->neighbourhood),
                        ballast_card_dup_figures (card, self->diagram->neighbourhood));
  gtk_tooltip_set_tip_area (tooltip,
                            &(GdkRectangle){ (int) card->rect.x, (int) card->rect.y,
                                             (int) card->rect.width, (int) card->rect.height });
  return TRUE;
}

static void
ballast_graph_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  BallastGraphView *self = BALLAST_GRAPH_VIEW (widget);

  if (self->painter.is_stale || self->painter.job != NULL || width != self->width ||
      height != self->height)
    request_paint (self);
}

static void
ballast_graph_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (ballast_graph_view_parent_class)->css_changed (widget, change);
  request_paint (BALLAST_GRAPH_VIEW (widget));
}

static void
forget (BallastGraphView *self)
{
  g_clear_pointer (&self->neighbourhood, ballast_neighbourhood_unref);
  g_clear_pointer (&self->diagram, ballast_diagram_free);
  g_clear_object (&self->texture);
}

static void
ballast_graph_view_dispose (GObject *object)
{
  forget (BALLAST_GRAPH_VIEW (object));
  G_OBJECT_CLASS (ballast_graph_view_parent_class)->dispose (object);
}

static void
ballast_graph_view_class_init (BallastGraphViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_graph_view_dispose;
  widget_class->snapshot = ballast_graph_view_snapshot;
  widget_class->size_allocate = ballast_graph_view_size_allocate;
  widget_class->css_changed = ballast_graph_view_css_changed;
  widget_class->query_tooltip = ballast_graph_view_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "graphview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("walked", BALLAST_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("painted", BALLAST_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
ballast_graph_view_init (BallastGraphView *self)
{
  static const BallastWork work = { new_painting, paint, show_painting, ballast_painting_free,
                                    TRUE };
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->painter = (BallastWorker){ &work, self };
  self->pointer_x = self->pointer_y = -1;
  ballast_widget_watch (self, motion, "motion", G_CALLBACK (on_motion));
  ballast_widget_watch (self, motion, "leave", G_CALLBACK (on_leave));
  ballast_widget_watch (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  ballast_widget_watch (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (request_paint), NULL);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);

  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Graph of owners"), -1);
}

void
ballast_graph_view_set_neighbourhood (BallastGraphView *self,
                                      const BallastNeighbourhood *neighbourhood)
{
  if (neighbourhood == self->neighbourhood)
    return;

  /* The old picture stays for a walk, but that of another capture would mean other blocks. */
  if (neighbourhood == NULL || self->neighbourhood == NULL ||
      neighbourhood->capture != self->neighbourhood->capture)
    forget (self);

  g_clear_pointer (&self->neighbourhood, ballast_neighbourhood_unref);
  self->neighbourhood = neighbourhood != NULL ? ballast_neighbourhood_ref (neighbourhood) : NULL;
  request_paint (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
ballast_graph_view_is_current (BallastGraphView *self)
{
  return self->neighbourhood == (self->diagram != NULL ? self->diagram->neighbourhood : NULL);
}
