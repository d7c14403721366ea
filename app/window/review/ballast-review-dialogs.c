#include "app/window/review/ballast-review-dialogs.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/window/document/ballast-opening.h"
#include "app/window/document/ballast-view-actions.h"
#include "app/window/panes/ballast-prompt.h"
#include "app/window/review/ballast-review-presence.h"

typedef struct
{
  GtkWindow *window;
  BallastFindings *findings;
  BallastReviewStore *store;
  gboolean closes_once_saved;

  /* The save that a question holds up. */
  GFile *asked_file;
  BallastSaveFlags asked_flags;
  gboolean closes_once_answered;
} Dialogs;

static Dialogs *
get_dialogs (gpointer window)
{
  return g_object_get_data (window, "ballast-review-dialogs");
}

static void
free_dialogs (gpointer data)
{
  Dialogs *self = data;

  g_object_unref (self->findings);
  g_object_unref (self->store);
  g_clear_object (&self->asked_file);
  g_free (self);
}

static const BallastReviewCapture *
find_capture (Dialogs *self, BallastPresence presence)
{
  GPtrArray *captures = ballast_findings_get_review (self->findings)->captures;

  for (guint i = 0; i < captures->len; i++)
    if (((BallastReviewCapture *) captures->pdata[i])->presence == presence)
      return captures->pdata[i];

  return NULL;
}

GtkWindow *
ballast_find_review_window (GtkApplication *application, GFile *file, GtkWindow *except)
{
  for (GList *window = application != NULL ? gtk_application_get_windows (application) : NULL;
       window != NULL; window = window->next)
    if (window->data != except && get_dialogs (window->data) != NULL &&
        ballast_review_store_has_file (get_dialogs (window->data)->store, file))
      return window->data;

  return NULL;
}

static GtkWindow *
find_other_window (Dialogs *self, GFile *file)
{
  return ballast_find_review_window (gtk_window_get_application (self->window), file, self->window);
}

static void
on_failed (GtkWindow *window, const char *heading, const char *reason)
{
  get_dialogs (window)->closes_once_saved = FALSE;
  ballast_ask (window, heading, reason, (BallastAnswer[]){ { _ ("_Close") }, { NULL } });
}

static void
on_save_to (GSimpleAction *action, GVariant *path, gpointer data)
{
  Dialogs *self = data;
  g_autoptr (GFile) file = g_file_parse_name (g_variant_get_string (path, NULL));

  if (find_other_window (self, file) != NULL)
    on_failed (self->window, _ ("Could Not Save"),
               _ ("That review is open in another window. Close it, or choose another name."));
  else
    ballast_review_store_save (
        self->store, file,
        ballast_action_is (action, "save-with-captures-to") ? BALLAST_SAVE_WITH_CAPTURES : 0);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Dialogs *self = data;
  GFile *file = ballast_review_store_get_file (self->store);
  gboolean with_captures = ballast_action_is (action, "save-with-captures");
  g_autofree char *name = file != NULL ? g_file_get_basename (file)
                                       : g_strconcat (_ ("Review"), BALLAST_REVIEW_SUFFIX, NULL);

  self->closes_once_saved = ballast_action_is (action, "save-and-close");
  if (file != NULL && (self->closes_once_saved || ballast_action_is (action, "save")))
    ballast_review_store_save (self->store, file, 0);
  else
    ballast_choose_file (self->window,
                         with_captures ? _ ("Save the Review with Its Captures")
                                       : _ ("Save the Review"),
                         name, with_captures ? "win.save-with-captures-to" : "win.save-to");
}

static void
on_saved (GtkWindow *window, const char *left_out)
{
  Dialogs *self = get_dialogs (window);
  BallastDocument *document = ballast_findings_get_document (self->findings);
  g_autofree char *name = g_file_get_basename (ballast_review_store_get_file (self->store));

  ballast_remember_recent (ballast_review_store_get_file (self->store));
  if (left_out != NULL)
    ballast_document_say (document, _ ("Saved %s without %s"), name, left_out);
  else
    ballast_document_say (document, _ ("Saved %s"), name);
  if (self->closes_once_saved)
    gtk_window_close (window);
}

static void
on_save_refused (GtkWindow *window, GFile *file, guint flags, const GError *error)
{
  Dialogs *self = get_dialogs (window);
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *body = NULL;

  g_set_object (&self->asked_file, file);
  self->asked_flags = flags;
  self->closes_once_answered = self->closes_once_saved;
  self->closes_once_saved = FALSE;

  if (error->code == G_IO_ERROR_WRONG_ETAG)
    {
      body = g_strdup_printf (_ ("Something else has written to %s. Keep both to leave it as it is "
                                 "and save yours beside it."),
                              shown);
      ballast_ask (window, _ ("The Review Has Changed on Disk"), body,
                   (BallastAnswer[]){ { _ ("_Cancel") },
                                      { _ ("_Replace"), "win.save-over-changes", TRUE },
                                      { _ ("_Keep Both"), "win.save-beside" },
                                      { NULL } });
    }
  else
    {
      body = g_strjoin (" ", error->message, _ ("The findings and notes will be saved."), NULL);
      ballast_ask (window, _ ("Save Without Some Captures?"), body,
                   (BallastAnswer[]){ { _ ("_Cancel") },
                                      { _ ("_Save Without"), "win.save-leaving-out" },
                                      { NULL } });
    }
}

static void
on_save_anyway (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Dialogs *self = data;
  g_autoptr (GFile) file = g_steal_pointer (&self->asked_file);

  if (file == NULL)
    return;

  self->closes_once_saved = self->closes_once_answered;
  if (ballast_action_is (action, "save-beside"))
    ballast_review_store_save_beside (self->store, file, self->asked_flags);
  else
    ballast_review_store_save (self->store, file,
                               self->asked_flags | (ballast_action_is (action, "save-over-changes")
                                                        ? BALLAST_SAVE_OVER_CHANGES
                                                        : BALLAST_SAVE_LEAVING_OUT));
}

static void
on_discard (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Dialogs *self = data;

  ballast_review_store_discard (self->store);
  gtk_window_close (self->window);
}

static gboolean
on_close_request (GtkWindow *window)
{
  if (!ballast_review_store_is_modified (get_dialogs (window)->store))
    return FALSE;

  ballast_ask (window, _ ("Save the Review?"),
               _ ("Findings, notes and known leaks that are not saved will be lost."),
               (BallastAnswer[]){ { _ ("_Cancel") },
                                  { _ ("_Discard"), "win.discard-and-close", TRUE },
                                  { _ ("_Save"), "win.save-and-close" },
                                  { NULL } });
  return TRUE;
}

static void
on_ask_for_captures (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Dialogs *self = data;
  const BallastReviewCapture *missing = find_capture (self, BALLAST_PRESENCE_MISSING);
  g_autofree char *path = missing != NULL ? g_file_get_parse_name (missing->file) : NULL;
  g_autofree char *heading = NULL;
  g_autofree char *body = NULL;

  if (missing == NULL)
    return;

  heading = g_strdup_printf (_ ("Where Is %s?"), missing->label);
  body = g_strdup_printf (_ ("It is no longer at %s. Its findings and notes are kept either way."),
                          path);
  ballast_ask (self->window, heading, body,
               (BallastAnswer[]){ { _ ("_Not Now") }, { _ ("_Locate…"), "win.locate" }, { NULL } });
}

static void
on_locate (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ballast_choose_file (((Dialogs *) data)->window, _ ("Locate the Capture"), NULL, "win.locate-at");
}

static void
on_locate_at (GSimpleAction *action, GVariant *path, gpointer data)
{
  g_autoptr (GFile) file = g_file_parse_name (g_variant_get_string (path, NULL));

  ballast_review_store_relocate (((Dialogs *) data)->store, file);
}

static void
on_accept_changes (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ballast_review_store_accept_changes (((Dialogs *) data)->store);
}

static void
on_loaded (GtkWindow *window)
{
  Dialogs *self = get_dialogs (window);
  const BallastReviewCapture *changed = find_capture (self, BALLAST_PRESENCE_CHANGED);
  GFile *file = ballast_review_store_get_file (self->store);
  GtkWindow *other = file != NULL ? find_other_window (self, file) : NULL;

  /* A recovered draft takes the place of the review that it is a draft of. */
  if (other != NULL && !ballast_review_store_is_modified (get_dialogs (other)->store))
    gtk_window_close (other);
  if (file != NULL)
    ballast_remember_recent (file);
  if (changed != NULL)
    ballast_document_say (
        ballast_findings_get_document (self->findings),
        _ ("%s has changed since the review was saved, so its figures may differ"), changed->label);
  on_ask_for_captures (NULL, NULL, self);
}

static void
update (GActionMap *window)
{
  static const char *const saving[] = { "save", "save-as", "save-with-captures" };
  Dialogs *self = get_dialogs (window);
  gboolean has_content =
      ballast_findings_count (self->findings) > 0 ||
      ballast_document_get_source (ballast_findings_get_document (self->findings)) != NULL;

  for (guint i = 0; i < G_N_ELEMENTS (saving); i++)
    ballast_action_set_enabled (window, saving[i], has_content);
  ballast_action_set_enabled (window, "ask-for-captures",
                              find_capture (self, BALLAST_PRESENCE_MISSING) != NULL);
  ballast_action_set_enabled (window, "accept-changes",
                              find_capture (self, BALLAST_PRESENCE_CHANGED) != NULL);
}

static void
on_drafts (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Dialogs *self = data;
  g_autoptr (GPtrArray) drafts = g_object_steal_data (G_OBJECT (self->window), "ballast-drafts");

  for (guint i = 0; drafts != NULL && i < drafts->len; i++)
    if (ballast_action_is (action, "recover-drafts"))
      g_signal_emit_by_name (ballast_findings_get_document (self->findings), "review-found",
                             drafts->pdata[i]);
    else
      g_file_delete_async (drafts->pdata[i], G_PRIORITY_DEFAULT, NULL, NULL, NULL);
}

void
ballast_offer_drafts (GtkWindow *window)
{
  g_autoptr (GPtrArray) drafts = ballast_list_drafts ();

  if (drafts->len == 0)
    return;

  g_object_set_data_full (G_OBJECT (window), "ballast-drafts", g_steal_pointer (&drafts),
                          (GDestroyNotify) g_ptr_array_unref);
  ballast_ask (window, _ ("Recover Your Findings?"),
               _ ("Ballast was ended before they were saved."),
               (BallastAnswer[]){ { _ ("_Not Now") },
                                  { _ ("_Discard"), "win.discard-drafts", TRUE },
                                  { _ ("_Recover"), "win.recover-drafts" },
                                  { NULL } });
}

void
ballast_add_review_dialogs (GtkApplicationWindow *window,
                            BallastFindings *findings,
                            BallastReviewStore *store)
{
  static const GActionEntry entries[] = {
    { "save", on_save },
    { "save-as", on_save },
    { "save-with-captures", on_save },
    { "save-and-close", on_save },
    { "save-to", on_save_to, "s" },
    { "save-with-captures-to", on_save_to, "s" },
    { "save-over-changes", on_save_anyway },
    { "save-beside", on_save_anyway },
    { "save-leaving-out", on_save_anyway },
    { "discard-and-close", on_discard },
    { "ask-for-captures", on_ask_for_captures },
    { "locate", on_locate },
    { "locate-at", on_locate_at, "s" },
    { "accept-changes", on_accept_changes },
    { "recover-drafts", on_drafts },
    { "discard-drafts", on_drafts },
  };
  Dialogs *self = g_new0 (Dialogs, 1);

  *self = (Dialogs){ GTK_WINDOW (window), g_object_ref (findings), g_object_ref (store) };
  g_object_set_data_full (G_OBJECT (window), "ballast-review-dialogs", self, free_dialogs);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);

  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  g_signal_connect_object (store, "saved", G_CALLBACK (on_saved), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (store, "save-refused", G_CALLBACK (on_save_refused), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (store, "loaded", G_CALLBACK (on_loaded), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (store, "failed", G_CALLBACK (on_failed), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (findings, "changed", G_CALLBACK (update), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_findings_get_document (findings), "changed", G_CALLBACK (update),
                           window, G_CONNECT_SWAPPED);
  update (G_ACTION_MAP (window));
}
