#include "app/window/review/ballast-exporting.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-view-actions.h"
#include "app/window/panes/ballast-prompt.h"
#include "app/window/review/ballast-export-job.h"
#include "widgets/parts/ballast-theme.h"

typedef enum
{
  KIND_PICTURE,
  KIND_REPORT,
  KIND_DATA,
} Kind;

/* In the order of the dialog's list. */
static const struct
{
  Kind kind;
  const char *extension;
} products[] = {
  { KIND_PICTURE, "png" }, { KIND_PICTURE, "svg" }, { KIND_PICTURE, "pdf" },
  { KIND_REPORT, "html" }, { KIND_REPORT, "md" },   { KIND_REPORT, "pdf" },
  { KIND_DATA, "csv" },    { KIND_DATA, "folded" }, { KIND_DATA, "pprof" },
  { KIND_DATA, "br" },
};

/* With the dialog's last answers, once it has been answered. */
typedef struct
{
  GtkWindow *window;
  BallastFindings *findings;
  gboolean is_answered;
  guint product;
  double width;
  double height;
  double scale;
  guint is_dark;
  gboolean strip_home;
  gboolean strip_strings;
} Exporting;

static void
on_write (GSimpleAction *action, GVariant *path, gpointer data)
{
  const Exporting *self = data;
  BallastDocument *document = ballast_findings_get_document (self->findings);
  g_autoptr (GFile) file = g_file_parse_name (g_variant_get_string (path, NULL));
  BallastExhibit *exhibit = ballast_exhibit_new (self->findings, GTK_WIDGET (self->window));

  if (self->is_answered)
    {
      exhibit->options.width = (int) self->width;
      exhibit->options.height = (int) self->height;
      exhibit->options.scale = self->scale;
      exhibit->options.style.is_dark = (gboolean) self->is_dark;
      exhibit->options.keeps_homes = !self->strip_home;
      exhibit->options.keeps_strings = !self->strip_strings;
    }

  if (ballast_action_is (action, "report-to"))
    ballast_report_in_background (document, exhibit, file);
  else
    ballast_export_in_background (document, exhibit, file);
}

static void
on_product_changed (GtkBuilder *builder)
{
  guint product =
      gtk_drop_down_get_selected (GTK_DROP_DOWN (gtk_builder_get_object (builder, "what")));
  Kind kind = products[product].kind;

  g_object_set (gtk_builder_get_object (builder, "size"), "sensitive", kind == KIND_PICTURE, NULL);
  g_object_set (gtk_builder_get_object (builder, "scale"), "sensitive", kind == KIND_PICTURE, NULL);
  g_object_set (gtk_builder_get_object (builder, "colours"), "sensitive", kind != KIND_DATA, NULL);
  g_object_set (gtk_builder_get_object (builder, "strip_home"), "visible",
                !g_str_equal (products[product].extension, "pprof"), NULL);
}

static double
read_number (GtkBuilder *builder, const char *name)
{
  GtkSpinButton *button = GTK_SPIN_BUTTON (gtk_builder_get_object (builder, name));

  gtk_spin_button_update (button);
  return gtk_spin_button_get_value (button);
}

static void
on_answered (GObject *dialog, const char *response, GtkBuilder *builder)
{
  Exporting *self = g_object_get_data (dialog, "exporting");
  BallastSource *source =
      ballast_document_get_source (ballast_findings_get_document (self->findings));
  g_autofree char *name = NULL;
  gboolean is_report;

  self->is_answered = TRUE;
  self->width = read_number (builder, "width");
  self->height = read_number (builder, "height");
  self->scale = read_number (builder, "scale");
  g_object_get (gtk_builder_get_object (builder, "what"), "selected", &self->product, NULL);
  g_object_get (gtk_builder_get_object (builder, "colours"), "selected", &self->is_dark, NULL);
  g_object_get (gtk_builder_get_object (builder, "strip_home"), "active", &self->strip_home, NULL);
  g_object_get (gtk_builder_get_object (builder, "strip_strings"), "active", &self->strip_strings,
                NULL);

  is_report = products[self->product].kind == KIND_REPORT;
  name = g_strjoin (".",
                    is_report || source == NULL ? _ ("Report") : ballast_source_get_label (source),
                    products[self->product].extension, NULL);
  ballast_choose_file (self->window, _ ("Export"), name,
                       is_report ? "win.report-to" : "win.export-to");
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Exporting *self = data;
  GObject *dialog;
  GtkBuilder *builder = ballast_dialog_load (self->window, "export-dialog", &dialog);

  if (!self->is_answered)
    self->is_dark = ballast_widget_get_style (GTK_WIDGET (self->window)).is_dark;

  g_object_set (gtk_builder_get_object (builder, "what"), "selected", self->product, NULL);
  g_object_set (gtk_builder_get_object (builder, "width"), "value", self->width, NULL);
  g_object_set (gtk_builder_get_object (builder, "height"), "value", self->height, NULL);
  g_object_set (gtk_builder_get_object (builder, "scale"), "value", self->scale, NULL);
  g_object_set (gtk_builder_get_object (builder, "colours"), "selected", self->is_dark, NULL);
  g_object_set (gtk_builder_get_object (builder, "strip_home"), "active", self->strip_home, NULL);
  g_object_set (gtk_builder_get_object (builder, "strip_strings"), "active", self->strip_strings,
                NULL);
  on_product_changed (builder);

  g_object_set_data (dialog, "exporting", self);
  g_signal_connect_object (gtk_builder_get_object (builder, "what"), "notify::selected",
                           G_CALLBACK (on_product_changed), builder, G_CONNECT_SWAPPED);
  g_signal_connect (dialog, "response::accept", G_CALLBACK (on_answered), builder);
  gtk_window_present (GTK_WINDOW (dialog));
}

static const GActionEntry entries[] = {
  { "export", on_export },
  { "export-to", on_write, "s" },
  { "report-to", on_write, "s" },
};

void
ballast_add_exporting (GtkApplicationWindow *window, BallastFindings *findings)
{
  Exporting *self = g_new (Exporting, 1);

  *self =
      (Exporting){ GTK_WINDOW (window), findings,           .width = 1920,        .height = 1080,
                   .scale = 1,          .strip_home = TRUE, .strip_strings = TRUE };
  g_object_set_data_full (G_OBJECT (window), "ballast-exporting", self, g_free);
  ballast_add_settled_actions (G_ACTION_MAP (window), ballast_findings_get_document (findings),
                               entries, G_N_ELEMENTS (entries), self);
}
