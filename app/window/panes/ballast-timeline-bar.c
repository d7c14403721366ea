#include "app/window/panes/ballast-timeline-bar.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-time-actions.h"
#include "model/base/ballast-observable.h"
#include "widgets/charts/timeline/ballast-timeline.h"
#include "widgets/parts/ballast-accessible.h"
#include "widgets/parts/ballast-theme.h"

#define MAX_STRIPS 4
#define MAX_STRIPS_COMPARING 2 /* the compare bar needs the room */

struct _BallastTimelineBar
{
  GtkBox parent_instance;

  const BallastView *view; /* lent until the next is set */
  gboolean shows_threads;
  BallastCanvas *canvas;
  GtkExpander *expander;
};

G_DEFINE_FINAL_TYPE (BallastTimelineBar, ballast_timeline_bar, GTK_TYPE_BOX)

static void
fit (BallastTimelineBar *self)
{
  BallastStyle style = ballast_widget_get_style (GTK_WIDGET (self));
  guint n_strips;

  if (self->view == NULL)
    return;

  n_strips = self->view->comparison != NULL ? MAX_STRIPS_COMPARING : MAX_STRIPS;
  gtk_widget_set_size_request (
      GTK_WIDGET (self->canvas), -1,
      (int) ballast_timeline_measure (self->view, &style, self->shows_threads ? n_strips : 0));
}

static void
set_view (BallastTimelineBar *self, const BallastView *view)
{
  g_autofree char *label = NULL;
  guint n_threads;

  self->view =
      ballast_view_has_timeline (view) && view->chart != &ballast_chart_timeline.kind ? view : NULL;
  ballast_canvas_set_view (self->canvas, self->view);
  gtk_widget_set_visible (GTK_WIDGET (self), self->view != NULL);
  if (self->view == NULL)
    return;

  n_threads = view->activity->threads->len;
  label = g_strdup_printf (ngettext ("%u thread", "%u threads", n_threads), n_threads);
  gtk_expander_set_label (self->expander, label);
  ballast_accessible_set_name (GTK_WIDGET (self->expander), label);
  fit (self);
}

BallastCanvas *
ballast_timeline_bar_get_canvas (BallastTimelineBar *self)
{
  return self->canvas;
}

static void
ballast_timeline_bar_class_init (BallastTimelineBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const BallastObservable properties[] = {
    { "view", G_TYPE_POINTER, offsetof (BallastTimelineBar, view), .set = set_view },
    { "shows-threads", G_TYPE_BOOLEAN, offsetof (BallastTimelineBar, shows_threads) },
    { NULL },
  };

  ballast_class_add_properties (klass, properties);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/ballast/Ballast/ui/timeline-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastTimelineBar, canvas);
  gtk_widget_class_bind_template_child (widget_class, BallastTimelineBar, expander);
  gtk_widget_class_bind_template_callback (widget_class, fit);
}

static void
ballast_timeline_bar_init (BallastTimelineBar *self)
{
  self->shows_threads = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_canvas_add_input (self->canvas);
}
