#include "widgets/parts/ballast-accessible.h"

#include <glib/gi18n.h>

#include "model/base/ballast-names.h"
#include "widgets/parts/ballast-children.h"

#define MAX_SPOKEN_TITLE 300

static G_DEFINE_QUARK (ballast_has_own_name, has_own_name);

static void
apply_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
ballast_accessible_set_name (GtkWidget *widget, const char *name)
{
  g_object_set_qdata (G_OBJECT (widget), has_own_name_quark (), widget);
  apply_name (widget, name);
}

static void
append_text (GString *text, GtkWidget *root)
{
  for (GtkWidget *widget = gtk_widget_get_first_child (root); widget != NULL;)
    {
      const char *words = GTK_IS_LABEL (widget)   ? gtk_label_get_text (GTK_LABEL (widget))
                          : GTK_IS_IMAGE (widget) ? gtk_widget_get_tooltip_text (widget)
                                                  : NULL;

      /* The buttons in a row speak for themselves. */
      gboolean is_read = gtk_widget_get_visible (widget) && gtk_widget_get_child_visible (widget) &&
                         !GTK_IS_BUTTON (widget) && !GTK_IS_POPOVER (widget);

      if (is_read && words != NULL && words[0] != '\0')
        g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", words);
      widget = ballast_widget_walk (root, widget, is_read);
    }
}

void
ballast_accessible_name_by_text (GtkWidget *widget)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_text (text, widget);
  if (text->len > 0)
    apply_name (widget, text->str);
  else if (gtk_widget_get_tooltip_text (widget) != NULL)
    apply_name (widget, gtk_widget_get_tooltip_text (widget));
  else if (GTK_IS_BUTTON (widget) &&
           g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (widget)), "window-close-symbolic") == 0)
    apply_name (widget, _ ("Close")); /* a toast's has no tooltip */
}

void
ballast_accessible_announce (GtkWidget *widget, const char *title, const char *figures)
{
  g_autofree char *start = ballast_name_dup_start (title != NULL ? title : "", MAX_SPOKEN_TITLE);
  g_autoptr (GString) text = g_string_new (start);

  if (figures != NULL && figures[0] != '\0')
    g_string_append_printf (text, "\n%s", figures);

  g_string_replace (text, ".\n", "\n", 0);
  g_string_replace (text, "\n", ". ", 0);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text->str, -1);
}

static void
set_hidden (GtkWidget *widget, gboolean is_hidden)
{
  gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_HIDDEN, is_hidden, -1);
}

static void
hide_other_pages (GtkWidget *stack)
{
  for (GtkWidget *page = gtk_widget_get_first_child (stack); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    set_hidden (page, !gtk_widget_get_child_visible (page));
}

/* The focus goes to the button inside. */
static void
name_menu_button (GtkWidget *button)
{
  const char *tooltip = gtk_widget_get_tooltip_text (button);

  if (tooltip == NULL)
    return;

  apply_name (button, tooltip);
  if (gtk_menu_button_get_label (GTK_MENU_BUTTON (button)) == NULL)
    apply_name (gtk_widget_get_first_child (button), tooltip);
}

static gboolean
is_choice (GtkWidget *widget)
{
  return GTK_IS_LIST_VIEW (gtk_widget_get_parent (widget)) &&
         gtk_widget_get_ancestor (widget, GTK_TYPE_DROP_DOWN) != NULL;
}

static void
follow_choice (GtkWidget *drop_down)
{
  GtkWidget *button = gtk_widget_get_first_child (drop_down);

  g_signal_handlers_disconnect_by_func (drop_down, ballast_accessible_name_by_text, button);
  g_signal_connect_object (drop_down, "notify::selected-item",
                           G_CALLBACK (ballast_accessible_name_by_text), button, G_CONNECT_SWAPPED);
}

/* GTK keeps a plain label's name up to date, but reads out a mnemonic's underscore. */
static gboolean
is_named_by_gtk (GtkButton *button)
{
  return GTK_IS_MENU_BUTTON (gtk_widget_get_parent (GTK_WIDGET (button))) ||
         (gtk_button_get_label (button) != NULL && !gtk_button_get_use_underline (button));
}

static gboolean
on_map (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);

  if (GTK_IS_STACK (gtk_widget_get_parent (widget)))
    hide_other_pages (gtk_widget_get_parent (widget));

  if (g_object_get_qdata (G_OBJECT (widget), has_own_name_quark ()) != NULL)
    return TRUE;

  if (GTK_IS_MENU_BUTTON (widget))
    name_menu_button (widget);
  else if (GTK_IS_DROP_DOWN (widget))
    follow_choice (widget);
  else if (GTK_IS_IMAGE (widget))
    set_hidden (widget, TRUE);
  else if (GTK_IS_LIST_BOX_ROW (widget) || is_choice (widget) ||
           (GTK_IS_BUTTON (widget) && !is_named_by_gtk (GTK_BUTTON (widget))))
    ballast_accessible_name_by_text (widget);

  return TRUE;
}

void
ballast_accessible_follow_widgets (void)
{
  G_GNUC_UNUSED g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_map, NULL, NULL);
}
