#include "app/window/review/ballast-finding-list.h"

#include <glib/gi18n.h>

#include "widgets/parts/ballast-children.h"
#include "widgets/parts/ballast-labels.h"
#include "widgets/parts/ballast-worker.h"

/* What can be done to one finding. Each action takes its index. */
static const struct
{
  const char *label;
  const char *action;
  const char *key;
} commands[] = {
  { N_ ("_Edit…"), "win.edit-finding", "F2" },
  { N_ ("_Update to This View"), "win.update-finding" },
  { N_ ("Move U_p"), "win.raise-finding", "<Alt>Up" },
  { N_ ("Move _Down"), "win.lower-finding", "<Alt>Down" },
  { N_ ("De_lete"), "win.delete-finding", "Delete" },
};

static guint
get_index (gpointer controller)
{
  return gtk_list_box_row_get_index (
      GTK_LIST_BOX_ROW (gtk_event_controller_get_widget (controller)));
}

static GdkContentProvider *
on_drag (GtkDragSource *source)
{
  g_autoptr (GdkPaintable) icon =
      gtk_widget_paintable_new (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (source)));

  gtk_drag_source_set_icon (source, icon, 20, 10);
  return gdk_content_provider_new_typed (G_TYPE_UINT, get_index (source));
}

static gboolean
on_drop (GtkEventController *target, const GValue *from)
{
  return gtk_widget_activate_action (gtk_event_controller_get_widget (target), "win.move-finding",
                                     "(uu)", g_value_get_uint (from), get_index (target));
}

static void
make_movable (GtkWidget *row)
{
  gpointer source = g_object_new (GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE, NULL);
  gpointer target = gtk_drop_target_new (G_TYPE_UINT, GDK_ACTION_MOVE);

  g_signal_connect (source, "prepare", G_CALLBACK (on_drag), NULL);
  g_signal_connect (target, "drop", G_CALLBACK (on_drop), NULL);
  gtk_widget_add_controller (row, source);
  gtk_widget_add_controller (row, target);
}

static GtkWidget *
new_menu_button (GtkWidget *row, guint index)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (commands[i].label), NULL);

      g_menu_item_set_action_and_target (item, commands[i].action, "u", index);
      if (commands[i].key != NULL)
        {
          g_menu_item_set_attribute (item, "accel", "s", commands[i].key);
          gtk_shortcut_controller_add_shortcut (
              GTK_SHORTCUT_CONTROLLER (keys),
              gtk_shortcut_new_with_arguments (gtk_shortcut_trigger_parse_string (commands[i].key),
                                               gtk_named_action_new (commands[i].action), "u",
                                               index));
        }
      g_menu_append_item (menu, item);
    }
  gtk_widget_add_controller (row, keys);

  return g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", menu, "icon-name", "view-more-symbolic",
                       "has-frame", FALSE, "valign", GTK_ALIGN_START, "tooltip-text",
                       _ ("Edit, move or delete"), NULL);
}

static GtkWidget *
new_row (BallastFindings *findings, guint index)
{
  const BallastFinding *finding = ballast_findings_get (findings, index);
  g_autofree char *number = g_strdup_printf ("%u", index + 1);
  g_autofree char *caution = ballast_findings_dup_caution (findings, index);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                   TRUE, "spacing", 2, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);

  ballast_box_append_text (GTK_BOX (words), finding->title, "claim", 3);
  ballast_box_append_text (GTK_BOX (words), finding->note, "detail", 2);
  ballast_box_append_text (GTK_BOX (words), caution, "warning", 3);
  gtk_box_append (GTK_BOX (line),
                  g_object_new (GTK_TYPE_LABEL, "label", number, "valign", GTK_ALIGN_START,
                                "css-classes", (const char *[]){ "number", NULL }, NULL));
  gtk_box_append (GTK_BOX (line), words);
  gtk_box_append (GTK_BOX (line), new_menu_button (row, index));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.show-finding");
  make_movable (row);
  return row;
}

static void
mark_shown (GtkListBox *list)
{
  guint shown = ballast_findings_get_shown (g_object_get_data (G_OBJECT (list), "findings"));

  gtk_list_box_select_row (
      list, shown != BALLAST_NONE ? gtk_list_box_get_row_at_index (list, (int) shown) : NULL);
}

/* Not at once: the change may have come from a row's own menu or gesture. */
static void
refill (gpointer data)
{
  g_autoptr (GtkListBox) list = data;
  BallastFindings *findings = g_object_get_data (data, "findings");
  GtkWidget *focus = gtk_widget_get_focus_child (data);
  guint count = ballast_findings_count (findings);
  guint focused =
      focus != NULL ? (guint) gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (focus)) : BALLAST_NONE;

  g_object_set_data (data, "is-due", NULL);
  if (gtk_widget_get_root (data) == NULL)
    return;

  ballast_list_box_clear (list);
  for (guint i = 0; i < count; i++)
    gtk_list_box_append (list, new_row (findings, i));

  if (focused != BALLAST_NONE && ballast_findings_get_current (findings) != BALLAST_NONE)
    focused = ballast_findings_get_current (findings);
  if (focused != BALLAST_NONE && count > 0)
    gtk_widget_grab_focus (
        GTK_WIDGET (gtk_list_box_get_row_at_index (list, (int) MIN (focused, count - 1))));
  mark_shown (list);
}

static void
on_changed (GtkListBox *list)
{
  if (g_object_get_data (G_OBJECT (list), "is-due") != NULL)
    return;

  g_object_set_data (G_OBJECT (list), "is-due", list);
  ballast_call_soon (refill, g_object_ref (list));
}

void
ballast_finding_list_bind (GtkListBox *list, BallastFindings *findings)
{
  g_object_set_data_full (G_OBJECT (list), "findings", g_object_ref (findings), g_object_unref);
  g_signal_connect_object (findings, "changed", G_CALLBACK (on_changed), list, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_findings_get_document (findings), "changed",
                           G_CALLBACK (mark_shown), list, G_CONNECT_SWAPPED);
}
