#include "app/window/panes/ballast-charts.h"

#include "app/window/document/ballast-navigation.h"
#include "app/window/document/ballast-trends.h"
#include "widgets/chart-view/ballast-canvas.h"
#include "widgets/chart-view/ballast-graph-view.h"
#include "widgets/chart-view/ballast-map-view.h"
#include "widgets/chart-view/ballast-trend-view.h"

static gpointer
get_chart (GtkStack *charts, const char *chart)
{
  return gtk_stack_get_child_by_name (charts, chart);
}

/* The map already shows what was picked on it, and must not move under the pointer. */
static void
show_spot (BallastMapView *map, const BallastView *view)
{
  g_autofree char *address = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", view->spot.address);

  if (!view->spot.has_address)
    ballast_map_view_unselect (map);
  else if (g_strcmp0 (address, g_object_get_data (G_OBJECT (map), "address")) != 0)
    ballast_map_view_select (map, view->spot.address, TRUE);

  g_object_set_data_full (G_OBJECT (map), "address", g_steal_pointer (&address), g_free);
}

static void
on_view_changed (GtkStack *charts, BallastDocument *document)
{
  const BallastView *view = ballast_document_get_view (document);
  const char *chart = view != NULL && !ballast_view_draws_tree (view) ? view->chart->id : "tree";
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (charts)) != NULL;

  gtk_stack_set_visible_child_name (charts, chart);
  if (had_focus)
    gtk_widget_grab_focus (gtk_stack_get_visible_child (charts));

  ballast_map_view_set_map (get_chart (charts, "map"), view != NULL ? view->map : NULL);
  ballast_graph_view_set_neighbourhood (get_chart (charts, "owners"),
                                        view != NULL ? view->neighbourhood : NULL);
  ballast_trend_view_set_view (get_chart (charts, "trend"),
                               g_str_equal (chart, "trend") ? view : NULL);
  if (g_str_equal (chart, "map"))
    show_spot (get_chart (charts, chart), view);
  else
    g_object_set_data (get_chart (charts, "map"), "address", NULL);
}

static void
on_address_picked (BallastDocument *document, guint64 address, GObject *map)
{
  char *text = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", address);

  g_object_set_data_full (map, "address", text, g_free);
  ballast_go_to_subject (document, "map", text);
}

static void
on_band_picked (BallastDocument *document, const char *name)
{
  ballast_go_to_subject (document, "trend", name);
}

static GtkWidget *
add_chart (GtkStack *charts, const char *chart, GType type)
{
  GtkWidget *widget = g_object_new (type, NULL);

  gtk_stack_add_named (charts, widget, chart);
  return widget;
}

void
ballast_charts_bind (GtkStack *charts, BallastDocument *document)
{
  GtkWidget *map = add_chart (charts, "map", BALLAST_TYPE_MAP_VIEW);
  GtkWidget *owners = add_chart (charts, "owners", BALLAST_TYPE_GRAPH_VIEW);
  GtkWidget *trend = add_chart (charts, "trend", BALLAST_TYPE_TREND_VIEW);

  ballast_map_view_add_input (BALLAST_MAP_VIEW (map));
  g_signal_connect_object (map, "picked", G_CALLBACK (on_address_picked), document,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (owners, "walked", G_CALLBACK (ballast_go_to_object), document,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (trend, "picked", G_CALLBACK (on_band_picked), document,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (trend, "spanned", G_CALLBACK (ballast_compare_points), document,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "view-changed", G_CALLBACK (on_view_changed), charts,
                           G_CONNECT_SWAPPED);
}

gboolean
ballast_charts_are_current (GtkStack *charts)
{
  gpointer chart = gtk_stack_get_visible_child (charts);

  if (BALLAST_IS_MAP_VIEW (chart))
    return ballast_map_view_is_current (chart);
  if (BALLAST_IS_GRAPH_VIEW (chart))
    return ballast_graph_view_is_current (chart);

  return BALLAST_IS_TREND_VIEW (chart) ? ballast_trend_view_is_current (chart)
                                       : ballast_canvas_is_current (chart);
}
