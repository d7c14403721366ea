#include "app/window/review/ballast-review-dialogs.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/window/document/ballast-actions.h"
#include "app/window/document/ballast-opening.h"
#include "app/window/panes/ballast-prompt.h"
#include "app/window/review/ballast-review-presence.h"

typedef enum
{
  SAVE,
  SAVE_AS,
  SAVE_WITH_CAPTURES,
  SAVE_AND_CLOSE,
} Saving;

typedef struct
{
  GtkWindow *window;
  BallastFindings *findings;
  BallastReviewStore *store;
  GPtrArray *drafts; /* that were offered, or NULL */
  gboolean closes_once_saved;

  /* The save that a question holds up. */
  GFile *asked_file;
  BallastSaveFlags asked_flags;
  gboolean closes_once_answered;
} Dialogs;

static void
free_dialogs (Dialogs *self)
{
  g_clear_pointer (&self->drafts, g_ptr_array_unref);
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

/* NULL for a dialog. */
static BallastReviewStore *
get_store (gpointer window)
{
  g_autoptr (BallastReviewStore) store = NULL;

  if (GTK_IS_APPLICATION_WINDOW (window))
    g_object_get (window, "store", &store, NULL);

  return store;
}

GtkWindow *
ballast_find_review_window (GtkApplication *application, GFile *file, GtkWindow *except)
{
  for (GList *window = application != NULL ? gtk_application_get_windows (application) : NULL;
       window != NULL; window = window->next)
    if (window->data != except && get_store (window->data) != NULL &&
        ballast_review_store_has_file (get_store (window->data), file))
      return window->data;

  return NULL;
}

static GtkWindow *
find_other_window (Dialogs *self, GFile *file)
{
  return ballast_find_review_window (gtk_window_get_application (self->window), file, self->window);
}

static void
on_failed (Dialogs *self, const char *heading, const char *reason)
{
  self->closes_once_saved = FALSE;
  ballast_ask (self->window, heading, reason, (BallastAnswer[]){ { _ ("_Close") }, { NULL } });
}

static void
on_save_to (Dialogs *self, const char *path, int flags)
{
  g_autoptr (GFile) file = g_file_parse_name (path);

  if (find_other_window (self, file) != NULL)
    on_failed (self, _ ("Could Not Save"),
               _ ("That review is open in another window. Close it, or choose another name."));
  else
    ballast_review_store_save (self->store, file, flags, FALSE);
}

static void
on_save (Dialogs *self, int how)
{
  GFile *file = ballast_review_store_get_file (self->store);
  gboolean with_captures = how == SAVE_WITH_CAPTURES;
  g_autofree char *name = file != NULL ? g_file_get_basename (file)
                                       : g_strconcat (_ ("Review"), BALLAST_REVIEW_SUFFIX, NULL);

  self->closes_once_saved = how == SAVE_AND_CLOSE;
  if (file != NULL && (self->closes_once_saved || how == SAVE))
    ballast_review_store_save (self->store, file, 0, FALSE);
  else
    ballast_choose_file (self->window,
                         with_captures ? _ ("Save the Review with Its Captures")
                                       : _ ("Save the Review"),
                         name, with_captures ? "win.save-with-captures-to" : "win.save-to");
}

static void
on_saved (Dialogs *self, const char *left_out)
{
  BallastDocument *document = ballast_findings_get_document (self->findings);
  g_autofree char *name = g_file_get_basename (ballast_review_store_get_file (self->store));

  ballast_remember_recent (ballast_review_store_get_file (self->store));
  if (left_out != NULL)
    ballast_document_say (document, _ ("Saved %s without %s"), name, left_out);
  else
    ballast_document_say (document, _ ("Saved %s"), name);
  if (self->closes_once_saved)
    gtk_window_close (self->window);
}

static void
on_save_refused (Dialogs *self, GFile *file, guint flags, const GError *error)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *body = NULL;

  g_set_object (&self->asked_file, file);
  self->asked_flags = flags;
  self->closes_once_answered = self->closes_once_saved;
  self->closes_once_saved = FALSE;

  if (error->code == G_IO_ERROR_WRONG_ETAG)
    {
      body = g_strdup_printf (_ ("Another program has changed %s. Keep Both leaves that file "
                                 "unchanged and saves yours under a new name."),
                              shown);
      ballast_ask (self->window, _ ("The Review Has Changed on Disk"), body,
                   (BallastAnswer[]){ { _ ("_Cancel") },
                                      { _ ("_Replace"), "win.save-over-changes", TRUE },
                                      { _ ("_Keep Both"), "win.save-beside" },
                                      { NULL } });
    }
  else
    {
      body = g_strjoin (" ", error->message, _ ("The findings and notes will be saved."), NULL);
      ballast_ask (self->window, _ ("Save Without Some Captures?"), body,
                   (BallastAnswer[]){ { _ ("_Cancel") },
                                      { _ ("_Save Anyway"), "win.save-leaving-out" },
                                      { NULL } });
    }
}

/* With one more flag or, without any, under another name. */
static void
on_save_anyway (Dialogs *self, int flag)
{
  g_autoptr (GFile) file = g_steal_pointer (&self->asked_file);

  if (file == NULL)
    return;

  self->closes_once_saved = self->closes_once_answered;
  ballast_review_store_save (self->store, file, self->asked_flags | flag, flag == 0);
}

static void
on_discard (Dialogs *self)
{
  ballast_review_store_discard (self->store);
  gtk_window_close (self->window);
}

static gboolean
on_close_request (Dialogs *self)
{
  if (!ballast_review_store_is_modified (self->store))
    return FALSE;

  ballast_ask (self->window, _ ("Save the Review?"),
               _ ("Findings, notes and known leaks that are not saved will be lost."),
               (BallastAnswer[]){ { _ ("_Cancel") },
                                  { _ ("_Discard"), "win.discard-and-close", TRUE },
                                  { _ ("_Save"), "win.save-and-close" },
                                  { NULL } });
  return TRUE;
}

static void
on_ask_for_captures (Dialogs *self)
{
  const BallastReviewCapture *missing = find_capture (self, BALLAST_PRESENCE_MISSING);
  g_autofree char *path = missing != NULL ? g_file_get_parse_name (missing->file) : NULL;
  g_autofree char *heading = NULL;
  g_autofree char *body = NULL;

  if (missing == NULL)
    return;

  heading = g_strdup_printf (_ ("Cannot Find %s"), missing->label);
  body = g_strdup_printf (_ ("It is no longer at %s. Its findings and notes are kept either way."),
                          path);
  ballast_ask (self->window, heading, body,
               (BallastAnswer[]){ { _ ("_Not Now") }, { _ ("_Locate…"), "win.locate" }, { NULL } });
}

static void
on_locate (Dialogs *self)
{
  ballast_choose_file (self->window, _ ("Locate the Capture"), NULL, "win.locate-at");
}

static void
on_locate_at (Dialogs *self, const char *path)
{
  g_autoptr (GFile) file = g_file_parse_name (path);

  ballast_review_store_relocate (self->store, file);
}

static void
on_loaded (Dialogs *self)
{
  const BallastReviewCapture *changed = find_capture (self, BALLAST_PRESENCE_CHANGED);
  GFile *file = ballast_review_store_get_file (self->store);
  GtkWindow *other = file != NULL ? find_other_window (self, file) : NULL;

  /* A recovered draft takes the place of the review that it is a draft of. */
  if (other != NULL && !ballast_review_store_is_modified (get_store (other)))
    gtk_window_close (other);
  if (file != NULL)
    ballast_remember_recent (file);
  if (changed != NULL)
    ballast_document_say (ballast_findings_get_document (self->findings),
                          _ ("%s has changed since the review was saved, so its values may differ"),
                          changed->label);
  on_ask_for_captures (self);
}

static void
update (Dialogs *self)
{
  ballast_action_set_enabled (self->window, "ask-for-captures",
                              find_capture (self, BALLAST_PRESENCE_MISSING) != NULL);
  ballast_action_set_enabled (self->window, "accept-changes",
                              find_capture (self, BALLAST_PRESENCE_CHANGED) != NULL);
}

static void
on_drafts (Dialogs *self, gboolean recovers)
{
  g_autoptr (GPtrArray) drafts = g_steal_pointer (&self->drafts);

  for (guint i = 0; drafts != NULL && i < drafts->len; i++)
    if (recovers)
      g_signal_emit_by_name (ballast_findings_get_document (self->findings), "review-found",
                             drafts->pdata[i]);
    else
      g_file_delete_async (drafts->pdata[i], G_PRIORITY_DEFAULT, NULL, NULL, NULL);
}

/* Once only: later on, a draft may be that of an open window. */
static void
on_offer_drafts (Dialogs *self)
{
  ballast_action_set_enabled (self->window, "offer-drafts", FALSE);
  self->drafts = ballast_list_drafts ();
  if (self->drafts->len > 0)
    ballast_ask (self->window, _ ("Recover Your Findings?"),
                 _ ("Ballast quit before they were saved."),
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
  static const BallastAction actions[] = {
    { "save", on_save, NULL, "has-content", SAVE },
    { "save-as", on_save, NULL, "has-content", SAVE_AS },
    { "save-with-captures", on_save, NULL, "has-content", SAVE_WITH_CAPTURES },
    { "save-and-close", on_save, .detail = SAVE_AND_CLOSE },
    { "save-to", on_save_to, "s" },
    { "save-with-captures-to", on_save_to, "s", .detail = BALLAST_SAVE_WITH_CAPTURES },
    { "save-over-changes", on_save_anyway, .detail = BALLAST_SAVE_OVER_CHANGES },
    { "save-leaving-out", on_save_anyway, .detail = BALLAST_SAVE_LEAVING_OUT },
    { "save-beside", on_save_anyway },
    { "discard-and-close", on_discard },
    { "ask-for-captures", on_ask_for_captures },
    { "locate", on_locate },
    { "locate-at", on_locate_at, "s" },
    { "offer-drafts", on_offer_drafts },
    { "recover-drafts", on_drafts, .detail = TRUE },
    { "discard-drafts", on_drafts, .detail = FALSE },
    { NULL },
  };
  static const BallastAction store_actions[] = {
    { "accept-changes", ballast_review_store_accept_changes },
    { NULL },
  };
  Dialogs *self = g_new0 (Dialogs, 1);

  *self = (Dialogs){ GTK_WINDOW (window), findings, store };
  ballast_add_actions (window, self, findings, actions);
  ballast_add_actions (window, store, NULL, store_actions);

  g_signal_connect_swapped (window, "destroy", G_CALLBACK (free_dialogs), self);
  g_signal_connect_swapped (window, "close-request", G_CALLBACK (on_close_request), self);
  g_signal_connect_swapped (store, "saved", G_CALLBACK (on_saved), self);
  g_signal_connect_swapped (store, "save-refused", G_CALLBACK (on_save_refused), self);
  g_signal_connect_swapped (store, "loaded", G_CALLBACK (on_loaded), self);
  g_signal_connect_swapped (store, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (findings, "changed", G_CALLBACK (update), self);
  update (self);
}
