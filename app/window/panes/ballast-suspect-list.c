#include "app/window/panes/ballast-suspect-list.h"

#include <glib/gi18n.h>

#include "app/window/panes/ballast-prompt.h"
#include "model/base/ballast-names.h"
#include "model/view/ballast-pins.h"
#include "model/words/ballast-leak-words.h"
#include "widgets/charts/trend/ballast-trend-painter.h"
#include "widgets/parts/ballast-children.h"
#include "widgets/parts/ballast-labels.h"
#include "widgets/parts/ballast-theme.h"

#define MAX_SUSPECTS 100

static const BallastView *
get_view (GtkWidget *inside)
{
  return g_object_get_data (G_OBJECT (gtk_widget_get_ancestor (inside, GTK_TYPE_LIST_BOX)), "view");
}

static void
draw_sparkline (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer trend)
{
  BallastStyle style = ballast_widget_get_style (GTK_WIDGET (area));

  ballast_paint_sparkline (cr, get_view (GTK_WIDGET (area)), trend, &style,
                           (BallastRect){ 1, 1, width - 2, height - 2 });
}

static void
on_mark (GtkWidget *button, const BallastTrend *trend)
{
  g_autofree char *name = ballast_name_shorten (trend->name, BALLAST_NAME_BRIEF);
  g_autofree char *body = g_strdup_printf (
      _ ("Why is the growth of %s expected? Without a reason it stays a suspect."), name);

  ballast_prompt (button,
                  (BallastPrompt){ _ ("Mark as Known"), body,
                                   ballast_view_get_known_reason (get_view (button), trend->name),
                                   _ ("The engine frees its pool on level change"), _ ("_Mark"),
                                   "win.mark-known", trend->name });
}

static void
add_verdict (GtkBox *content, const BallastView *view, const BallastTrend *trend)
{
  gboolean is_known = ballast_view_get_known_reason (view, trend->name) != NULL;
  GtkWidget *verdict = g_object_new (
      GTK_TYPE_LABEL, "label", ballast_trend_get_verdict (view, trend), "valign", GTK_ALIGN_CENTER,
      "css-classes", (const char *[]){ "verdict", is_known ? NULL : "accused", NULL }, NULL);
  GtkWidget *mark =
      g_object_new (GTK_TYPE_BUTTON, "label", is_known ? _ ("Edit Reason…") : _ ("Mark as Known…"),
                    "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  g_signal_connect (mark, "clicked", G_CALLBACK (on_mark), (gpointer) trend);
  gtk_box_append (content, verdict);
  gtk_box_append (content, mark);
}

static void
add_row (GtkListBox *list, const BallastView *view, const BallastTrend *trend)
{
  g_autofree char *name = ballast_name_shorten (trend->name, BALLAST_NAME_BRIEF);
  g_autofree char *summary = ballast_trend_dup_summary (trend, view->series);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *sparkline = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 96, "content-height",
                                       30, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *texts =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (sparkline), draw_sparkline, (gpointer) trend,
                                  NULL);
  gtk_box_append (GTK_BOX (texts), ballast_label_new (name, trend->is_suspect ? "heading" : NULL));
  gtk_box_append (GTK_BOX (texts), ballast_label_new (summary, "detail"));
  gtk_box_append (GTK_BOX (content), sparkline);
  gtk_box_append (GTK_BOX (content), texts);
  if (trend->is_suspect)
    add_verdict (GTK_BOX (content), view, trend);

  g_object_set_data (G_OBJECT (row), "trend", (gpointer) trend);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", trend->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.subject");
  gtk_list_box_append (list, row);
}

static void
add_heading (GtkListBox *list, const char *text)
{
  gtk_list_box_append (list, g_object_new (GTK_TYPE_LIST_BOX_ROW, "child",
                                           ballast_label_new (text, "section"), "activatable",
                                           FALSE, "selectable", FALSE, NULL));
}

static void
add_rows (GtkListBox *list, const BallastView *view)
{
  const GPtrArray *suspects = view->series->suspects, *cleared = view->series->cleared;
  guint n_suspects = MIN (suspects->len, MAX_SUSPECTS);

  if (suspects->len > 0)
    add_heading (list, suspects->len > n_suspects
                           ? _ ("The likeliest suspects; “ballast leaks” lists all")
                           : _ ("Suspects, likeliest first"));
  for (int known = FALSE; known <= TRUE; known++)
    for (guint i = 0; i < n_suspects; i++)
      if ((ballast_view_get_known_reason (view, ((BallastTrend *) suspects->pdata[i])->name) !=
           NULL) == known)
        add_row (list, view, suspects->pdata[i]);

  if (cleared->len > 0)
    add_heading (list, _ ("Large or grown, but not suspected"));
  for (guint i = 0; i < cleared->len; i++)
    add_row (list, view, cleared->pdata[i]);
}

void
ballast_suspect_list_fill (GtkListBox *list, const BallastView *view)
{
  const BallastView *old = g_object_get_data (G_OBJECT (list), "view");
  const char *const none[] = { NULL };
  gboolean is_stale =
      view == NULL || old == NULL || old->series != view->series ||
      !g_strv_equal (old->state->known != NULL ? (const char *const *) old->state->known : none,
                     view->state->known != NULL ? (const char *const *) view->state->known : none);
  const BallastTrend *lead = view != NULL ? ballast_view_get_lead (view) : NULL;
  GtkListBoxRow *row;

  if (is_stale)
    ballast_list_box_clear (list);

  g_object_set_data_full (G_OBJECT (list), "view", view != NULL ? ballast_view_ref (view) : NULL,
                          (GDestroyNotify) ballast_view_unref);
  if (view == NULL)
    return;
  if (is_stale)
    add_rows (list, view);

  gtk_list_box_unselect_all (list);
  for (int i = 0; lead != NULL && (row = gtk_list_box_get_row_at_index (list, i)) != NULL; i++)
    if (g_object_get_data (G_OBJECT (row), "trend") == lead)
      gtk_list_box_select_row (list, row);
}

void
ballast_suspect_list_follow_cursor (GtkListBox *list)
{
  GtkWidget *row = gtk_widget_get_focus_child (GTK_WIDGET (list));
  const BallastTrend *trend = row != NULL ? g_object_get_data (G_OBJECT (row), "trend") : NULL;

  if (trend != NULL)
    gtk_widget_activate_action (row, "win.subject", "s", trend->name);
}
