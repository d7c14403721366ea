#include "app/window/panes/ballast-start-page.h"

#include "app/window/document/ballast-examples.h"
#include "app/window/document/ballast-opening.h"
#include "importers/open/ballast-import.h"
#include "widgets/parts/ballast-children.h"
#include "widgets/parts/ballast-labels.h"

#define N_RECENT 5

struct _BallastStartPage
{
  AdwBin parent_instance;

  GtkListBox *examples;
  GtkWidget *recent_section;
  GtkListBox *recent;
  GtkListBox *commands;
  gboolean is_filled;
};

G_DEFINE_FINAL_TYPE (BallastStartPage, ballast_start_page, ADW_TYPE_BIN)

static GtkBox *
add_row (GtkListBox *list, const char *title, const char *subtitle, const char *subtitle_class)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                   TRUE, "valign", GTK_ALIGN_CENTER, "spacing", 2, NULL);

  gtk_box_append (GTK_BOX (texts), ballast_label_new (title, NULL));
  gtk_box_append (GTK_BOX (texts), ballast_label_new (subtitle, subtitle_class));
  gtk_box_append (GTK_BOX (content), texts);
  gtk_list_box_append (list, content);
  return GTK_BOX (content);
}

static void
add_link (GtkListBox *list,
          const char *title,
          const char *subtitle,
          const char *action,
          const char *target)
{
  GtkBox *content = add_row (list, title, subtitle, "detail");
  GtkActionable *row = GTK_ACTIONABLE (gtk_widget_get_parent (GTK_WIDGET (content)));

  gtk_box_append (content, gtk_image_new_from_icon_name ("go-next-symbolic"));
  gtk_actionable_set_action_target (row, "s", target);
  gtk_actionable_set_action_name (row, action);
}

static void
on_copy (GtkButton *button, const char *command)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (button)), command);
  gtk_button_set_icon_name (button, "object-select-symbolic");
}

static gboolean
can_run_here (const BallastImporter *importer)
{
#ifdef __APPLE__
  return !g_str_equal (importer->platform, "Linux");
#else
  return !g_str_equal (importer->platform, "Apple");
#endif
}

static void
add_command (BallastStartPage *self, const BallastImporter *importer)
{
  g_autofree char *title =
      g_str_equal (importer->platform, "Any")
          ? g_strdup (_ (importer->title))
          : g_strdup_printf ("%s · %s", importer->platform, _ (importer->title));
  GtkBox *content = add_row (self->commands, title, importer->command, "command");
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Copy the command"), NULL);

  gtk_widget_set_tooltip_text (GTK_WIDGET (content), importer->command);
  g_signal_connect (button, "clicked", G_CALLBACK (on_copy), (gpointer) importer->command);
  gtk_box_append (content, button);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (gtk_widget_get_parent (GTK_WIDGET (content))),
                                    FALSE);
}

static void
fill_recent (BallastStartPage *self)
{
  g_auto (GStrv) uris = ballast_dup_recent_uris (N_RECENT);

  ballast_list_box_clear (self->recent);

  for (GStrv uri = uris; *uri != NULL; uri++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (*uri);
      g_autofree char *path = g_file_get_parse_name (file);
      g_autofree char *name = g_path_get_basename (path);
      g_autofree char *folder = g_path_get_dirname (path);

      add_link (self->recent, name, folder, "win.open-uri", *uri);
    }

  gtk_widget_set_visible (self->recent_section, uris[0] != NULL);
}

/* Filled when first shown, so that opening a file does not pay for it. */
static void
ballast_start_page_map (GtkWidget *widget)
{
  BallastStartPage *self = BALLAST_START_PAGE (widget);
  guint n_examples, n_importers;
  const BallastExample *examples = ballast_get_examples (&n_examples);
  const BallastImporter *const *importers = ballast_get_importers (&n_importers);

  for (guint i = 0; i < n_examples && !self->is_filled; i++)
    if (examples[i].title != NULL)
      add_link (self->examples, _ (examples[i].title), _ (examples[i].subtitle), "win.example",
                examples[i].file);
  for (int runs_here = TRUE; runs_here >= FALSE && !self->is_filled; runs_here--)
    for (guint i = 0; i < n_importers; i++)
      if (importers[i]->command != NULL && can_run_here (importers[i]) == runs_here)
        add_command (self, importers[i]);

  self->is_filled = TRUE;
  fill_recent (self);

  GTK_WIDGET_CLASS (ballast_start_page_parent_class)->map (widget);
}

static void
ballast_start_page_class_init (BallastStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = ballast_start_page_map;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/ballast/Ballast/ui/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastStartPage, examples);
  gtk_widget_class_bind_template_child (widget_class, BallastStartPage, recent_section);
  gtk_widget_class_bind_template_child (widget_class, BallastStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, BallastStartPage, commands);
}

static void
ballast_start_page_init (BallastStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
