#include "app/window/review/ballast-finding-actions.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/window/document/ballast-view-actions.h"
#include "app/window/panes/ballast-prompt.h"
#include "model/view/ballast-pins.h"

static BallastFindings *
get_findings (gpointer window)
{
  return g_object_get_data (window, "ballast-findings");
}

static BallastDocument *
get_document (gpointer window)
{
  return ballast_findings_get_document (get_findings (window));
}

static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  BallastFindings *findings = get_findings (window);
  guint index = ballast_findings_count (findings);

  ballast_findings_add_shown (findings);
  ballast_document_offer (
      get_document (window), _ ("Finding added"),
      (BallastOffer){ _ ("Add a _Note"), "win.edit-finding", g_variant_new_uint32 (index) });
}

static void
on_show (GSimpleAction *action, GVariant *index, gpointer window)
{
  BallastFindings *findings = get_findings (window);
  const BallastFinding *finding = ballast_findings_get (findings, g_variant_get_uint32 (index));

  ballast_findings_show (findings, g_variant_get_uint32 (index));
  if (finding != NULL &&
      ballast_finding_find_capture (finding, ballast_findings_get_review (findings),
                                    BALLAST_PRESENCE_MISSING) != NULL)
    gtk_widget_activate_action (window, "win.ask-for-captures", NULL);
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  BallastFindings *findings = get_findings (window);
  guint current = ballast_findings_get_current (findings);
  guint next = ballast_action_is (action, "next-finding") ? current + 1 : current - 1;

  /* At either end this comes back from wherever a question led. */
  if (current == BALLAST_NONE)
    next = 0;
  else if (next >= ballast_findings_count (findings))
    next = current;
  ballast_findings_show (findings, next);
}

static void
on_update (GSimpleAction *action, GVariant *index, gpointer window)
{
  ballast_findings_update (get_findings (window), g_variant_get_uint32 (index));
}

static void
on_describe (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *title, *note;
  guint index;

  g_variant_get (parameter, "(u&s&s)", &index, &title, &note);
  ballast_findings_describe (get_findings (window), index, title, note);
}

/* What is typed goes into the finding at once, and so into the draft. */
typedef struct
{
  BallastFindings *findings;
  guint index;
  GObject *title;
  GObject *note;
  char *first_title;
  gboolean has_changed;
} Editor;

static void
free_editor (gpointer data)
{
  Editor *self = data;

  g_object_unref (self->findings);
  g_free (self->first_title);
  g_free (self);
}

static void
on_typed (GObject *dialog)
{
  Editor *self = g_object_get_data (dialog, "editor");
  g_autofree char *title = NULL;
  g_autofree char *note = NULL;

  g_object_get (self->title, "text", &title, NULL);
  g_object_get (self->note, "text", &note, NULL);
  (self->has_changed ? ballast_findings_amend : ballast_findings_describe) (
      self->findings, self->index, g_strstrip (title)[0] != '\0' ? title : self->first_title,
      g_strstrip (note));
  self->has_changed = TRUE;
}

static void
on_revert (GObject *dialog)
{
  Editor *self = g_object_get_data (dialog, "editor");

  if (self->has_changed)
    ballast_findings_undo (self->findings, FALSE);
}

static void
on_edit (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  guint index = g_variant_get_uint32 (parameter);
  const BallastFinding *finding = ballast_findings_get (get_findings (window), index);
  GtkBuilder *builder;
  GObject *dialog;
  Editor *self;

  if (finding == NULL)
    return;

  builder = ballast_dialog_load (window, "finding-editor", &dialog);
  self = g_new (Editor, 1);
  *self = (Editor){ g_object_ref (get_findings (window)), index,
                    gtk_builder_get_object (builder, "title"),
                    gtk_builder_get_object (builder, "note"), g_strdup (finding->title) };
  g_object_set_data_full (dialog, "editor", self, free_editor);
  g_object_set (self->title, "text", finding->title, NULL);
  g_object_set (self->note, "text", finding->note != NULL ? finding->note : "", NULL);
  g_signal_connect_object (self->title, "changed", G_CALLBACK (on_typed), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->note, "changed", G_CALLBACK (on_typed), dialog, G_CONNECT_SWAPPED);
  g_signal_connect (dialog, "response::revert", G_CALLBACK (on_revert), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (gtk_builder_get_object (builder, "note_view")));
}

static void
on_move (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  guint from, to;

  g_variant_get (parameter, "(uu)", &from, &to);
  ballast_findings_move (get_findings (window), from, to);
}

static void
on_nudge (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  guint from = g_variant_get_uint32 (parameter);
  guint to = ballast_action_is (action, "raise-finding") ? from - 1 : from + 1;

  /* Showing it keeps the keyboard on it. */
  ballast_findings_move (get_findings (window), from, to);
  ballast_findings_show (get_findings (window), to);
}

static void
on_delete (GSimpleAction *action, GVariant *index, gpointer window)
{
  if (ballast_findings_get (get_findings (window), g_variant_get_uint32 (index)) == NULL)
    return;

  ballast_findings_remove (get_findings (window), g_variant_get_uint32 (index));
  ballast_document_offer (get_document (window), _ ("Finding deleted"),
                          (BallastOffer){ _ ("_Undo"), "win.undo" });
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ballast_findings_undo (get_findings (window), ballast_action_is (action, "redo"));
}

static void
on_ask_callout (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  BallastSelection selection = ballast_document_get_selection (get_document (window));
  g_autofree char *pin = ballast_selection_dup_pin (selection);
  g_autofree char *body =
      g_strdup_printf (_ ("It follows %s through zoom and export. Leave it empty to remove it."),
                       ballast_selection_get_name (selection));

  ballast_prompt (
      window,
      (BallastPrompt){
          _ ("Pin a Callout"), body,
          ballast_remarks_find (ballast_document_get_state (get_document (window))->callouts, pin),
          NULL, _ ("_Pin"), "win.callout", pin });
}

static void
on_callout (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  guint shown = ballast_findings_get_shown (get_findings (window));
  BallastViewState *state =
      ballast_view_state_copy (ballast_document_get_state (get_document (window)));
  const char *pin, *text;

  g_variant_get (parameter, "(&s&s)", &pin, &text);
  ballast_remarks_set (&state->callouts, pin, text[0] != '\0' ? text : NULL);
  ballast_findings_set_callouts (get_findings (window), shown, state->callouts);
  ballast_document_apply (get_document (window), state);
}

static void
update (GActionMap *window)
{
  BallastFindings *findings = get_findings (window);
  BallastDocument *document = get_document (window);
  const BallastView *view = ballast_document_get_view (document);

  ballast_action_set_enabled (
      window, "ask-callout",
      view != NULL && ballast_view_draws_tree (view) &&
          ballast_selection_get_name (ballast_document_get_selection (document)) != NULL);
  ballast_action_set_enabled (window, "undo", ballast_findings_can_undo (findings, FALSE));
  ballast_action_set_enabled (window, "redo", ballast_findings_can_undo (findings, TRUE));
}

void
ballast_add_finding_actions (GtkApplicationWindow *window, BallastFindings *findings)
{
  static const GActionEntry settled_entries[] = {
    { "add-finding", on_add },
    { "update-finding", on_update, "u" },
    { "callout", on_callout, "(ss)" },
  };
  static const GActionEntry entries[] = {
    { "show-finding", on_show, "u" },
    { "next-finding", on_step },
    { "previous-finding", on_step },
    { "edit-finding", on_edit, "u" },
    { "describe-finding", on_describe, "(uss)" },
    { "move-finding", on_move, "(uu)" },
    { "raise-finding", on_nudge, "u" },
    { "lower-finding", on_nudge, "u" },
    { "delete-finding", on_delete, "u" },
    { "undo", on_undo },
    { "redo", on_undo },
    { "ask-callout", on_ask_callout },
  };
  BallastDocument *document = ballast_findings_get_document (findings);

  g_object_set_data_full (G_OBJECT (window), "ballast-findings", g_object_ref (findings),
                          g_object_unref);
  ballast_add_settled_actions (G_ACTION_MAP (window), document, settled_entries,
                               G_N_ELEMENTS (settled_entries), window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (findings, "changed", G_CALLBACK (update), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (update), window,
                           G_CONNECT_SWAPPED);
  update (G_ACTION_MAP (window));
}
