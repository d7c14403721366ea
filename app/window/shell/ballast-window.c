#include "app/window/shell/ballast-window.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-opening.h"
#include "app/window/document/ballast-view-actions.h"
#include "app/window/panes/ballast-capture-list.h"
#include "app/window/panes/ballast-choosers.h"
#include "app/window/panes/ballast-inspector.h"
#include "app/window/panes/ballast-prompt.h"
#include "app/window/panes/ballast-start-page.h"
#include "app/window/panes/ballast-toast.h"
#include "app/window/panes/ballast-viewer.h"
#include "app/window/review/ballast-exporting.h"
#include "app/window/review/ballast-finding-actions.h"
#include "app/window/review/ballast-finding-list.h"
#include "app/window/review/ballast-presenting.h"
#include "app/window/review/ballast-review-dialogs.h"
#include "app/window/review/ballast-review-presence.h"
#include "app/window/review/ballast-sharing.h"
#include "app/window/shell/ballast-focus.h"
#include "app/window/shell/ballast-preferences.h"
#include "app/window/shell/ballast-shortcuts.h"
#include "app/window/shell/ballast-status.h"

#define N_RECENT 8
#define SPINNER_DELAY_MS 200

struct _BallastWindow
{
  AdwApplicationWindow parent_instance;

  BallastDocument *document;
  BallastFindings *findings;
  BallastReviewStore *store;
  GSignalGroup *source_signals;
  guint spinner_timer;

  GtkWidget *header;
  GtkBox *caption;
  AdwWindowTitle *title;
  GMenu *recent_menu;
  GtkMenuButton *metric_button;
  GtkSpinner *spinner;
  BallastToast *toast;
  GtkStack *outer_pages;
  GtkStack *pages;
  GtkRevealer *captures_revealer;
  GtkRevealer *inspector_revealer;
  GtkListBox *captures;
  GtkListBox *finding_list;
  GtkLabel *review_name;
  GtkWidget *findings_hint;
  BallastViewer *viewer;
  BallastInspector *inspector;
  GtkLabel *loading_title;
  GtkProgressBar *progress;
  GtkLabel *error_title;
  GtkLabel *error_text;
};

G_DEFINE_FINAL_TYPE (BallastWindow, ballast_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_status (BallastWindow *self)
{
  char *status =
      ballast_dup_status (self->findings, self->store, ballast_viewer_is_current (self->viewer),
                          ballast_viewer_get_magnification (self->viewer));

  ballast_action_set_state (G_ACTION_MAP (self), "status", g_variant_new_take_string (status));
}

static void
update_title (BallastWindow *self, BallastSource *source)
{
  BallastCapture *capture = source != NULL ? ballast_source_get_capture (source) : NULL;
  g_autofree char *label =
      g_strdup (source != NULL ? ballast_source_get_label (source) : _ ("Ballast"));
  const BallastPlace *place = ballast_document_get_place (self->document);
  g_autofree char *subtitle = NULL;
  g_autofree char *window_title = NULL;

  if (ballast_document_is_comparing (self->document))
    {
      g_free (label);
      label = g_strjoin (" → ",
                         ballast_source_get_label (
                             ballast_document_get_side (self->document, BALLAST_SIDE_A)->pdata[0]),
                         ballast_source_get_label (source), NULL);
      subtitle = g_strdup (_ ("A is the baseline"));
    }
  else if (source != NULL && place->is_series)
    {
      g_free (label);
      label = g_strjoin (" … ", ballast_source_get_label (place->sides[BALLAST_SIDE_B]->pdata[0]),
                         ballast_source_get_label (source), NULL);
      subtitle = g_strdup_printf (_ ("A series of %u captures"), place->sides[BALLAST_SIDE_B]->len);
    }
  else if (capture != NULL)
    subtitle = g_strjoin (" · ", ballast_capture_get_format (capture),
                          ballast_capture_get_text (capture, BALLAST_FACT_PROCESS), NULL);

  window_title = source != NULL ? g_strdup_printf (_ ("%s – Ballast"), label) : g_strdup (label);
  adw_window_title_set_title (self->title, label);
  adw_window_title_set_subtitle (self->title, subtitle);
  gtk_window_set_title (GTK_WINDOW (self), window_title);
}

static void
on_progress (BallastWindow *self)
{
  gtk_progress_bar_set_fraction (
      self->progress, ballast_source_get_progress (ballast_document_get_source (self->document)));
}

static void
show_page (BallastWindow *self, BallastSource *source)
{
  const char *error = ballast_document_get_error (self->document);
  g_autofree char *title =
      ballast_document_is_comparing (self->document)
          ? g_strdup (error != NULL ? _ ("Could not compare") : _ ("Comparing"))
      : ballast_document_get_place (self->document)->is_series
          ? g_strdup (error != NULL ? _ ("Could not follow the series")
                                    : _ ("Looking for what grows"))
          : g_strdup_printf (error != NULL ? _ ("Could not open %s") : _ ("Reading %s"),
                             ballast_source_get_label (source));

  if (ballast_document_get_view (self->document) == NULL)
    {
      gtk_label_set_text (error != NULL ? self->error_title : self->loading_title, title);
      gtk_label_set_text (self->error_text, error);
      gtk_stack_set_visible_child_name (self->pages, error != NULL ? "error" : "loading");
      on_progress (self);
    }
  else if (g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), "view") != 0)
    {
      gtk_stack_set_visible_child_name (self->pages, "view");

      /* Stepping through the list with the arrow keys keeps the focus there. */
      if (!gtk_window_get_focus_visible (GTK_WINDOW (self)) ||
          gtk_widget_get_focus_child (GTK_WIDGET (self->captures)) == NULL)
        gtk_widget_grab_focus (GTK_WIDGET (self->viewer));
    }
}

static void
start_spinner (gpointer data)
{
  BallastWindow *self = data;

  self->spinner_timer = 0;
  gtk_spinner_start (self->spinner);
}

/* Only after a moment, or every zoom would flash it. */
static void
set_busy (BallastWindow *self, gboolean is_busy)
{
  if (!is_busy)
    {
      g_clear_handle_id (&self->spinner_timer, g_source_remove);
      gtk_spinner_stop (self->spinner);
    }
  else if (self->spinner_timer == 0)
    self->spinner_timer = g_timeout_add_once (SPINNER_DELAY_MS, start_spinner, self);
}

static void
on_changed (BallastWindow *self)
{
  BallastSource *source = ballast_document_get_source (self->document);
  const BallastView *view = ballast_document_get_view (self->document);

  /* The stack would hand the start page's focus to the capture list, where it would stay. */
  if (source != NULL && BALLAST_IS_START_PAGE (gtk_stack_get_visible_child (self->outer_pages)))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);

  g_signal_group_set_target (self->source_signals, source);
  gtk_stack_set_visible_child_name (
      self->outer_pages,
      source != NULL || ballast_findings_count (self->findings) > 0 ? "captures" : "start");
  if (source != NULL)
    show_page (self, source);
  else
    gtk_stack_set_visible_child_name (self->pages, "empty");

  ballast_action_set_enabled (G_ACTION_MAP (self), "search", view != NULL);
  ballast_action_set_enabled (G_ACTION_MAP (self), "ask-budget", view != NULL);
  ballast_action_set_enabled (G_ACTION_MAP (self), "rename", source != NULL);
  ballast_action_set_enabled (G_ACTION_MAP (self), "present",
                              source != NULL || ballast_findings_count (self->findings) > 0 ||
                                  gtk_widget_get_visible (GTK_WIDGET (self->caption)));
  ballast_fill_metric_chooser (self->metric_button, view);
  set_busy (self, view != NULL && (ballast_document_is_busy (self->document) ||
                                   ballast_document_is_loading (self->document)));
  update_title (self, source);
  update_status (self);
}

static void
on_review_changed (BallastWindow *self)
{
  GFile *file = ballast_review_store_get_file (self->store);
  g_autofree char *path = file != NULL ? g_file_get_parse_name (file) : NULL;
  g_autofree char *name = path != NULL ? g_path_get_basename (path) : NULL;

  gtk_label_set_text (self->review_name,
                      ballast_review_store_is_modified (self->store) ? _ ("not saved") : name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->review_name), path);
  gtk_widget_set_visible (self->findings_hint, ballast_findings_count (self->findings) == 0);
  on_changed (self);
}

/* One review has one window, and two reviews are never mixed. */
static void
on_review_found (BallastWindow *self, GFile *file)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  BallastWindow *window = BALLAST_WINDOW (ballast_find_review_window (application, file, NULL));

  if (window == NULL)
    window = ballast_review_store_is_vacant (self->store) ? self : ballast_window_new (application);

  gtk_window_present (GTK_WINDOW (window));
  ballast_review_store_open (window->store, file);
}

static void
on_message (BallastWindow *self, const char *text, const BallastOffer *offer)
{
  ballast_toast_show (self->toast, text, offer);
}

static void
fill_recent_menu (BallastWindow *self)
{
  g_auto (GStrv) uris = ballast_dup_recent_uris (N_RECENT);

  g_menu_remove_all (self->recent_menu);
  for (GStrv uri = uris; *uri != NULL; uri++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (*uri);
      g_autofree char *path = g_file_get_parse_name (file);
      g_autofree char *name = g_path_get_basename (path);

      ballast_menu_append (self->recent_menu, name, "win.open-uri", g_variant_new_string (*uri));
    }
}

static void
on_rename (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_revealer_set_reveal_child (BALLAST_WINDOW (self)->captures_revealer, TRUE);
  ballast_capture_list_rename (BALLAST_WINDOW (self)->captures);
}

static void
on_ask_budget (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_prompt (
      self, (BallastPrompt){ _ ("Set a Budget"),
                             _ ("Totals are held against it, as against a device's memory "
                                "limit. Leave it empty for none."),
                             ballast_workspace_get_budget (
                                 ballast_document_get_workspace (BALLAST_WINDOW (self)->document)),
                             "1.2 GiB", _ ("_Set"), "win.budget" });
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_show_shortcuts (self);
}

static void
ignore (GSimpleAction *action, GVariant *parameter, gpointer self)
{
}

BallastWindow *
ballast_window_new (GtkApplication *application)
{
  BallastWindow *self = g_object_new (BALLAST_TYPE_WINDOW, "application", application, NULL);

  /* Not in init(), after which GTK resets "maximized". */
  ballast_keep_window_preferences (GTK_APPLICATION_WINDOW (self));
  return self;
}

void
ballast_window_open (BallastWindow *self, GFile *const *files, guint n_files)
{
  /* A window that starts with files never builds its start page. */
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    {
      gtk_stack_set_visible_child_name (self->outer_pages, "captures");
      gtk_stack_set_visible_child_name (self->pages, "loading");
    }

  ballast_open_files (self->document, files, n_files);
}

static void
ballast_window_dispose (GObject *object)
{
  BallastWindow *self = BALLAST_WINDOW (object);

  /* Threads may outlive the window; this cancels them and disconnects everything. */
  if (self->document != NULL)
    {
      g_object_run_dispose (G_OBJECT (self->document));
      g_signal_handlers_disconnect_by_data (self->viewer, self);
      g_object_run_dispose (G_OBJECT (self->findings));
      g_object_run_dispose (G_OBJECT (self->store));
    }

  g_clear_handle_id (&self->spinner_timer, g_source_remove);
  g_clear_object (&self->source_signals);
  G_OBJECT_CLASS (ballast_window_parent_class)->dispose (object);
  g_clear_object (&self->store);
  g_clear_object (&self->findings);
  g_clear_object (&self->document);
}

static void
ballast_window_class_init (BallastWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_window_dispose;

  g_type_ensure (BALLAST_TYPE_INSPECTOR);
  g_type_ensure (BALLAST_TYPE_START_PAGE);
  g_type_ensure (BALLAST_TYPE_TOAST);
  g_type_ensure (BALLAST_TYPE_VIEWER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/ballast/Ballast/ui/window.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, header);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, caption);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, finding_list);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, review_name);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, findings_hint);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, title);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, metric_button);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, toast);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, outer_pages);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, captures_revealer);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, inspector_revealer);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, captures);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, viewer);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, loading_title);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, error_title);
  gtk_widget_class_bind_template_child (widget_class, BallastWindow, error_text);
}

static void
add_actions (BallastWindow *self)
{
  static const GActionEntry entries[] = {

    { "rename", on_rename },
    { "ask-budget", on_ask_budget },
    { "shortcuts", on_shortcuts },
    { "status", ignore, NULL, "'{}'", ignore },
  };
  g_autoptr (GPropertyAction) captures =
      g_property_action_new ("show-captures", self->captures_revealer, "reveal-child");
  g_autoptr (GPropertyAction) inspector =
      g_property_action_new ("show-inspector", self->inspector_revealer, "reveal-child");

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (captures));
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (inspector));
  ballast_add_view_actions (G_ACTION_MAP (self), self->document);
  ballast_add_opening (GTK_APPLICATION_WINDOW (self), self->document);
  ballast_add_exporting (GTK_APPLICATION_WINDOW (self), self->findings);
  ballast_add_finding_actions (GTK_APPLICATION_WINDOW (self), self->findings);
  ballast_add_sharing (GTK_APPLICATION_WINDOW (self), self->findings);
  ballast_add_review_dialogs (GTK_APPLICATION_WINDOW (self), self->findings, self->store);
  ballast_add_presenting (
      (BallastPresentedParts){ GTK_APPLICATION_WINDOW (self),
                               self->findings,
                               self->header,
                               self->caption,
                               self->viewer,
                               { self->captures_revealer, self->inspector_revealer } });
  ballast_add_shortcuts (GTK_WIDGET (self));
  ballast_guide_focus (GTK_WINDOW (self), GTK_WIDGET (self->viewer));
}

static void
ballast_window_init (BallastWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->document = ballast_document_new ();
  self->findings = ballast_findings_new (self->document);
  self->store = ballast_review_store_new (self->findings);
  self->source_signals = g_signal_group_new (BALLAST_TYPE_SOURCE);

  ballast_review_store_follow_sources (self->store);
  add_actions (self);
  ballast_capture_list_bind (self->captures, self->document);
  ballast_finding_list_bind (self->finding_list, self->findings);
  ballast_viewer_bind (self->viewer, self->document, G_ACTION_MAP (self));
  ballast_inspector_bind (self->inspector, self->document);

  g_signal_group_connect_swapped (self->source_signals, "progress", G_CALLBACK (on_progress), self);
  g_signal_connect_swapped (self->document, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->document, "selection-changed", G_CALLBACK (update_status), self);
  g_signal_connect_swapped (self->document, "message", G_CALLBACK (on_message), self);
  g_signal_connect_swapped (self->document, "review-found", G_CALLBACK (on_review_found), self);
  g_signal_connect_swapped (self->findings, "changed", G_CALLBACK (on_review_changed), self);
  g_signal_connect_swapped (self->store, "changed", G_CALLBACK (on_review_changed), self);
  g_signal_connect_swapped (self->viewer, "painted", G_CALLBACK (update_status), self);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed",
                           G_CALLBACK (fill_recent_menu), self, G_CONNECT_SWAPPED);

  fill_recent_menu (self);
  on_changed (self);
}
