#include "app/window/panes/ballast-choosers.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-field-actions.h"
#include "model/capture/ballast-moments.h"
#include "model/words/ballast-view-words.h"
#include "widgets/parts/ballast-children.h"
#include "widgets/parts/ballast-labels.h"

void
ballast_menu_append (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  /* An underscore would be taken as a mnemonic. */
  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
append_choices (GMenu *menu, const BallastView *view)
{
  guint n_choices;
  const BallastChoice *choices = ballast_capture_get_choices (view->capture, &n_choices);

  for (guint i = 0; i < n_choices; i++)
    {
      g_autoptr (GMenu) section = g_menu_new ();

      for (GStrv value = choices[i].values; *value != NULL; value++)
        {
          g_autofree char *label =
              g_strconcat (*value, g_str_equal (*value, choices[i].chosen) ? "  ✓" : "", NULL);

          ballast_menu_append (section, label, "win.choose",
                               g_variant_new ("(ss)", choices[i].option, *value));
        }

      /* A choice goes for both sides, and two columns are the sides. Moments are picked in the
       * trend. */
      if (g_strv_length (choices[i].values) > 1 &&
          !g_str_equal (choices[i].option, BALLAST_MOMENT_OPTION) &&
          !(view->comparison != NULL && g_str_equal (choices[i].option, "column")))
        g_menu_append_section (menu, choices[i].label, G_MENU_MODEL (section));
    }
}

/* Rebuilding a menu is slow and closes it, so it is done once for each capture. */
static GMenu *
new_menu_if_stale (GtkMenuButton *button, const BallastView *view)
{
  const BallastView *old = g_object_get_data (G_OBJECT (button), "view");
  gboolean is_stale = view != NULL && (old == NULL || old->capture != view->capture ||
                                       old->comparison != view->comparison);

  g_object_set_data_full (G_OBJECT (button), "view", view != NULL ? ballast_view_ref (view) : NULL,
                          (GDestroyNotify) ballast_view_unref);
  return is_stale ? g_menu_new () : NULL;
}

static gboolean
offers_metric (const BallastView *view, const char *name)
{
  guint metrics[BALLAST_N_SIDES * BALLAST_MAX_RUNS];

  return view->comparison == NULL ||
         ballast_runs_choose_metrics (&view->comparison->runs, name, metrics, NULL);
}

void
ballast_fill_metric_chooser (GtkMenuButton *button, const BallastView *view)
{
  g_autoptr (GMenu) menu = new_menu_if_stale (button, view);

  gtk_widget_set_visible (GTK_WIDGET (button), view != NULL);
  if (view != NULL)
    gtk_menu_button_set_label (button, ballast_view_draws (view, BALLAST_DRAWS_SERIES)
                                           ? view->series->metric.label
                                           : view->metric->label);
  if (view == NULL || menu == NULL)
    return;

  for (guint i = 0; i < ballast_capture_get_n_metrics (view->capture); i++)
    if (offers_metric (view, ballast_capture_get_metric (view->capture, i)->name))
      ballast_menu_append (
          menu, ballast_capture_get_metric (view->capture, i)->label, "win.metric",
          g_variant_new_string (ballast_capture_get_metric (view->capture, i)->name));
  append_choices (menu, view);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
ballast_fill_grouping_chooser (GtkMenuButton *button, const BallastView *view)
{
  g_autoptr (GMenu) menu = new_menu_if_stale (button, view);
  guint n_groupings = 0;
  const BallastGrouping *groupings =
      view != NULL ? ballast_capture_get_groupings (view->capture, &n_groupings) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (button), n_groupings > 1);
  gtk_menu_button_set_label (button, _ ("Group"));
  for (guint i = 0; i < n_groupings; i++)
    {
      g_autofree char *label = g_strdup_printf (_ ("Group: %s"), groupings[i].label);

      if (g_str_equal (groupings[i].levels, ballast_view_get_grouping (view)) &&
          !ballast_levels_has (&view->levels, BALLAST_LEVEL_BLOCK))
        gtk_menu_button_set_label (button, label);
      if (menu != NULL &&
          (view->comparison == NULL ||
           ballast_runs_share_grouping (&view->comparison->runs, groupings[i].levels)))
        ballast_menu_append (menu, groupings[i].label, "win.grouping",
                             g_variant_new_string (groupings[i].levels));
    }

  if (menu != NULL)
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_chip_clicked (GtkWidget *chip, const char *action)
{
  gtk_widget_activate_action_variant (chip, action, g_object_get_data (G_OBJECT (chip), "target"));
}

static void
add_chip (GtkBox *box, const char *text, const char *action, GVariant *target)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *label = ballast_label_new (text, NULL);
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", content, "tooltip-text", _ ("Remove"),
                                  "focus-on-click", FALSE, NULL);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 60, NULL);
  gtk_box_append (GTK_BOX (content), label);
  gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("window-close-symbolic"));
  if (target != NULL)
    g_object_set_data_full (G_OBJECT (chip), "target", g_variant_ref_sink (target),
                            (GDestroyNotify) g_variant_unref);
  g_signal_connect (chip, "clicked", G_CALLBACK (on_chip_clicked), (gpointer) action);
  gtk_box_append (box, chip);
}

void
ballast_fill_chips (GtkBox *box, const BallastView *view)
{
  ballast_box_clear (box);
  if (ballast_view_shows_growth (view))
    {
      g_autofree char *label = view->trend != NULL
                                   ? g_strdup_printf (_ ("Only what %s gained"), view->trend->name)
                                   : g_strdup (_ ("Only what grew"));

      add_chip (box, label, "win.chart", g_variant_new_string ("trend"));
    }

  for (guint i = 0; i < view->filtered->filters->len; i++)
    {
      const BallastFilter *filter = &g_array_index (view->filtered->filters, BallastFilter, i);
      g_autofree char *label = ballast_filter_dup_label (filter, view->metric);

      add_chip (box, label, "win.remove-filter",
                g_variant_new ("(ss)", ballast_filter_kind_get_name (filter->kind), filter->name));
    }

  if (view->state->only_mine)
    add_chip (box, _ ("Only my code"), "win.only-mine", NULL);
  if (view->state->hide_interpreter)
    add_chip (box, _ ("Interpreter frames hidden"), "win.hide-interpreter", NULL);
  if (view->state->collapse_recursion)
    add_chip (box, _ ("Recursion collapsed"), "win.collapse-recursion", NULL);
  if (view->comparison != NULL && view->state->shares)
    add_chip (box, _ ("Shares of each side's total"), "win.shares", NULL);
  if (view->state->inverted)
    add_chip (box, _ ("Inverted"), "win.invert", NULL);

  gtk_widget_set_visible (GTK_WIDGET (box), gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL);
}
