#include "app/window/document/ballast-document.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-request.h"
#include "app/window/document/ballast-trail.h"
#include "model/base/ballast-error.h"
#include "model/base/ballast-memory-guard.h"
#include "model/capture/ballast-releasing.h"
#include "model/view/ballast-pins.h"

/* A view that is no longer wanted can take a while to notice, so the next starts beside it. */
#define MAX_TASKS 2

struct _BallastDocument
{
  GObject parent_instance;

  BallastWorkspace *workspace;
  guint sources_idle;
  gboolean shown_source_changed;
  BallastTrail trail;
  GCancellable *lifetime;

  BallastView *view;
  char *error;
  GTask *task;          /* the one that is wanted */
  guint n_tasks;        /* with those that are not */
  BallastRequest *next; /* waits, so that typing does not start a thread a key */
  BallastSelection selection;
};

G_DEFINE_FINAL_TYPE (BallastDocument, ballast_document, G_TYPE_OBJECT)

static void run_next_request (BallastDocument *self);

BallastDocument *
ballast_document_new (void)
{
  return g_object_new (BALLAST_TYPE_DOCUMENT, NULL);
}

static BallastPlace *
get_place (BallastDocument *self)
{
  return ballast_trail_get_place (&self->trail);
}

const BallastPlace *
ballast_document_get_place (BallastDocument *self)
{
  return get_place (self);
}

GPtrArray *
ballast_document_list_shown (BallastDocument *self)
{
  return get_place (self) != NULL ? ballast_place_list_shown (get_place (self))
                                  : g_ptr_array_new ();
}

static BallastLineup *
dup_lineup (BallastDocument *self)
{
  return get_place (self) != NULL ? ballast_place_dup_lineup (get_place (self), NULL) : NULL;
}

gboolean
ballast_document_is_settled (BallastDocument *self)
{
  g_autoptr (BallastLineup) lineup = self->view != NULL ? dup_lineup (self) : NULL;

  return lineup != NULL && ballast_lineup_equal (self->view->lineup, lineup);
}

static void
replace_state (BallastDocument *self, BallastViewState *state)
{
  ballast_view_state_unref (get_place (self)->state);
  get_place (self)->state = state;
}

static void
set_view (BallastDocument *self, const BallastView *view, BallastObjectId object_to_select)
{
  BallastNodeId node = object_to_select != BALLAST_NONE
                           ? ballast_view_find_object (view, object_to_select)
                           : BALLAST_NONE;

  ballast_release_later (self->view, (GDestroyNotify) ballast_view_unref);
  self->view = view != NULL ? ballast_view_ref (view) : NULL;
  if (view == NULL)
    ballast_selection_clear (&self->selection);
  else if (node != BALLAST_NONE)
    ballast_selection_set (&self->selection, ballast_select_node (view->pane.tree, node));
  else if (view->state->select != NULL)
    ballast_selection_set (&self->selection, ballast_view_find_pin (view, view->state->select));
  else
    ballast_selection_set (&self->selection, ballast_selection_carry (self->selection, view));

  g_signal_emit_by_name (self, "view-changed");
  g_signal_emit_by_name (self, "selection-changed", view != NULL && view->state->select != NULL);
}

static void
stop_resolving (BallastDocument *self)
{
  g_clear_pointer (&self->next, ballast_request_free);
  if (self->task != NULL)
    g_cancellable_cancel (g_task_get_cancellable (self->task));
  g_clear_object (&self->task);
}

static void
request_view (BallastDocument *self, BallastObjectId object, gboolean selects_object)
{
  BallastLineup *lineup = dup_lineup (self);

  stop_resolving (self);
  g_clear_pointer (&self->error, g_free);

  if (lineup != NULL)
    {
      BallastViewState *state =
          ballast_workspace_dup_state (self->workspace, get_place (self)->state);

      self->next = g_new0 (BallastRequest, 1);
      *self->next = (BallastRequest){ lineup, state, NULL, object, selects_object };
      run_next_request (self);
    }
  else if (self->view != NULL)
    set_view (self, NULL, BALLAST_NONE);

  g_signal_emit_by_name (self, "changed");
}

static void
handle_failure (BallastDocument *self, const GError *error)
{
  g_autoptr (BallastViewState) defaults = ballast_view_state_new ();

  /* A state that came from another capture may ask for what this one lacks. */
  if (g_error_matches (error, BALLAST_ERROR, BALLAST_ERROR_OPTION) &&
      ballast_view_state_compare (get_place (self)->state, defaults) != BALLAST_STAGE_NONE)
    {
      ballast_document_say (self, "%s", error->message);
      replace_state (self, g_steal_pointer (&defaults));
      request_view (self, BALLAST_NONE, FALSE);
      return;
    }

  self->error = g_strdup (error->message);
  set_view (self, NULL, BALLAST_NONE);
}

static void
take_state_of (BallastDocument *self, const BallastView *view)
{
  BallastViewState *state = ballast_view_state_copy (view->state);

  /* From here on the selection is the user's. */
  ballast_text_set (&state->select, NULL);
  replace_state (self, state);
}

static void
on_resolved (GObject *source, GAsyncResult *result, gpointer data)
{
  BallastDocument *self = BALLAST_DOCUMENT (source);
  const BallastRequest *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastView) view = g_task_propagate_pointer (G_TASK (result), &error);

  self->n_tasks--;
  if (G_TASK (result) != self->task)
    {
      run_next_request (self);
      return;
    }

  g_clear_object (&self->task);
  if (view != NULL)
    {
      take_state_of (self, view);
      set_view (self, view, request->selects_object ? request->object : BALLAST_NONE);
    }
  else
    handle_failure (self, error);

  g_signal_emit_by_name (self, "changed");
}

static void
run_next_request (BallastDocument *self)
{
  g_autoptr (GCancellable) cancellable = NULL;

  if (self->n_tasks == MAX_TASKS || self->next == NULL)
    return;

  self->n_tasks++;
  self->next->previous = self->view != NULL ? ballast_view_ref (self->view) : NULL;
  cancellable = g_cancellable_new ();
  self->task = g_task_new (self, cancellable, on_resolved, NULL);
  g_task_set_task_data (self->task, g_steal_pointer (&self->next),
                        (GDestroyNotify) ballast_request_free);
  ballast_guard_run_task (self->task, ballast_request_resolve_in_thread);
}

/* Another capture's picture must never stand under this one's name. */
static void
drop_foreign_view (BallastDocument *self)
{
  if (self->view != NULL && !ballast_document_is_settled (self))
    set_view (self, NULL, BALLAST_NONE);
}

void
ballast_document_visit (BallastDocument *self, BallastPlace place)
{
  ballast_trail_push (&self->trail, place);
  drop_foreign_view (self);
  request_view (self, BALLAST_NONE, FALSE);
}

void
ballast_document_show (BallastDocument *self, BallastSource *source)
{
  const BallastPlace *earlier = ballast_trail_find_alone (&self->trail, source);
  BallastPlace place;

  if (earlier != NULL && earlier == get_place (self))
    return;

  /* Each capture comes back as it was left. */
  place = (BallastPlace){ { ballast_side_new (), ballast_side_new () },
                          .state = earlier != NULL ? ballast_view_state_ref (earlier->state)
                                                   : ballast_view_state_new () };
  g_ptr_array_add (place.sides[BALLAST_SIDE_B], g_object_ref (source));
  ballast_document_visit (self, place);
}

void
ballast_document_show_arrangement (BallastDocument *self, const BallastArrangement *arrangement)
{
  const BallastPlace *place = &arrangement->place;
  g_autoptr (GError) error = NULL;

  if (arrangement->refusal != NULL)
    {
      if (place->notes->len > 0)
        ballast_document_say (self, "%s %s", (char *) place->notes->pdata[place->notes->len - 1],
                              arrangement->refusal->message);
    }
  else if (ballast_place_is_comparison (place) && !ballast_place_check_sides (place, &error))
    ballast_document_say (self, "%s", error->message);
  else if (place->is_series || ballast_place_is_comparison (place))
    ballast_document_visit (self, ballast_place_copy (place, ballast_view_state_new ()));
  else
    ballast_document_show (self, ballast_place_get_main_source (place));
}

void
ballast_document_compare (BallastDocument *self, GPtrArray *a, GPtrArray *b)
{
  gboolean was_comparing = ballast_document_is_comparing (self);
  BallastViewState *state = was_comparing && b->len > 0
                                ? ballast_view_state_ref (get_place (self)->state)
                                : ballast_view_state_new ();

  /* A swap or a further run keeps the old picture until the new one comes, and the selection with
   * it. */
  ballast_trail_push (&self->trail, ballast_place_copy (&(BallastPlace){ { a, b } }, state));
  if (!was_comparing || b->len == 0)
    drop_foreign_view (self);
  request_view (self, BALLAST_NONE, FALSE);
}

gboolean
ballast_document_is_comparing (BallastDocument *self)
{
  return get_place (self) != NULL && ballast_place_is_comparison (get_place (self));
}

GPtrArray *
ballast_document_get_side (BallastDocument *self, BallastSide side)
{
  return get_place (self)->sides[side];
}

/* In a map or a trend the subject is the selection, which is no step of the history. */
static gboolean
only_picks (BallastDocument *self, const BallastViewState *state)
{
  g_autoptr (BallastViewState) old = ballast_view_state_copy (get_place (self)->state);

  ballast_text_set (&old->subject, state->subject);
  ballast_text_set (&old->select, state->select);
  return self->view != NULL &&
         ballast_view_draws (self->view, BALLAST_DRAWS_MAP | BALLAST_DRAWS_SERIES) &&
         ballast_view_state_compare (old, state) == BALLAST_STAGE_NONE;
}

void
ballast_document_apply_at_object (BallastDocument *self,
                                  BallastViewState *state,
                                  BallastObjectId object,
                                  gboolean select)
{
  BallastPlace *place = get_place (self);
  BallastStage stage =
      place != NULL ? ballast_view_state_compare (state, place->state) : BALLAST_STAGE_NONE;

  if (place == NULL || (stage == BALLAST_STAGE_NONE && object == BALLAST_NONE))
    {
      ballast_view_state_unref (state);
      return;
    }

  /* One search is one step back, however many keys it took. */
  if ((stage == BALLAST_STAGE_SEARCH && place->state->search != NULL && state->search != NULL) ||
      only_picks (self, state))
    replace_state (self, state);
  else
    ballast_trail_push (&self->trail, ballast_place_copy (place, state));

  request_view (self, object, select);
}

void
ballast_document_apply (BallastDocument *self, BallastViewState *state)
{
  ballast_document_apply_at_object (self, state, BALLAST_NONE, FALSE);
}

gboolean
ballast_document_can_go (BallastDocument *self, int steps)
{
  return ballast_trail_can_go (&self->trail, steps);
}

void
ballast_document_go (BallastDocument *self, int steps)
{
  if (!ballast_document_can_go (self, steps))
    return;

  self->trail.position += steps;
  drop_foreign_view (self);
  request_view (self, BALLAST_NONE, FALSE);
}

void
ballast_document_cancel (BallastDocument *self)
{
  /* Of a dropped folder only the first is shown until all have loaded. */
  if (ballast_document_is_loading (self))
    ballast_workspace_cancel_loads (self->workspace);
  if (!ballast_document_is_busy (self))
    return;

  stop_resolving (self);
  if (ballast_document_is_settled (self))
    take_state_of (self, self->view);
  else
    {
      self->error = g_strdup (_ ("It was cancelled."));
      set_view (self, NULL, BALLAST_NONE);
    }

  g_signal_emit_by_name (self, "changed");
}

static gboolean
follow_sources (gpointer data)
{
  BallastDocument *self = data;
  gboolean wants_view = self->shown_source_changed && !ballast_document_is_settled (self);

  /* While several are read again, the picture stays until the last has come. */
  self->shown_source_changed =
      wants_view && self->view != NULL && ballast_document_is_loading (self);
  self->sources_idle = 0;
  if (wants_view && !self->shown_source_changed)
    request_view (self, BALLAST_NONE, FALSE);
  else
    g_signal_emit_by_name (self, "changed");

  return G_SOURCE_REMOVE;
}

static void
on_source_changed (BallastDocument *self, BallastSource *source)
{
  if (ballast_source_get_error (source) != NULL && ballast_source_get_capture (source) != NULL)
    ballast_document_say (self, _ ("Could not reload %s; it is shown as it was. %s"),
                          ballast_source_get_label (source), ballast_source_get_error (source));

  /* Hundreds can change at once. The priority puts this before the user's next step. */
  self->shown_source_changed |=
      get_place (self) != NULL && ballast_place_has_source (get_place (self), source);
  if (self->sources_idle == 0)
    self->sources_idle =
        g_idle_add_full (G_PRIORITY_HIGH, follow_sources, g_object_ref (self), g_object_unref);
}

static void
on_judged (BallastDocument *self)
{
  request_view (self, BALLAST_NONE, FALSE);
}

void
ballast_document_close (BallastDocument *self, BallastSource *source)
{
  g_autoptr (BallastSource) neighbour = NULL;
  gboolean was_shown =
      get_place (self) != NULL && ballast_place_has_source (get_place (self), source);
  GListModel *sources = ballast_document_get_sources (self);
  guint position, n_sources = g_list_model_get_n_items (sources);

  if (!g_list_store_find (G_LIST_STORE (sources), source, &position))
    return;

  ballast_trail_forget (&self->trail, source);
  ballast_workspace_remove (self->workspace, source);

  if (get_place (self) == NULL && n_sources > 1)
    {
      neighbour = g_list_model_get_item (sources, MIN (position, n_sources - 2));
      ballast_document_show (self, neighbour);
      return;
    }

  drop_foreign_view (self);
  if (was_shown)
    request_view (self, BALLAST_NONE, FALSE);
  else
    g_signal_emit_by_name (self, "changed");
}

void
ballast_document_close_all (BallastDocument *self)
{
  ballast_trail_forget (&self->trail, NULL);
  ballast_workspace_remove (self->workspace, NULL);
  request_view (self, BALLAST_NONE, FALSE);
}

GCancellable *
ballast_document_get_lifetime (BallastDocument *self)
{
  return self->lifetime;
}

GListModel *
ballast_document_get_sources (BallastDocument *self)
{
  return ballast_workspace_get_sources (self->workspace);
}

BallastWorkspace *
ballast_document_get_workspace (BallastDocument *self)
{
  return self->workspace;
}

BallastSource *
ballast_document_get_source (BallastDocument *self)
{
  return get_place (self) != NULL ? ballast_place_get_main_source (get_place (self)) : NULL;
}

const BallastView *
ballast_document_get_view (BallastDocument *self)
{
  return self->view;
}

gboolean
ballast_document_is_busy (BallastDocument *self)
{
  return self->task != NULL || self->next != NULL;
}

gboolean
ballast_document_is_loading (BallastDocument *self)
{
  g_autoptr (GPtrArray) shown = ballast_document_list_shown (self);

  for (guint i = 0; i < shown->len; i++)
    if (ballast_source_is_loading (shown->pdata[i]))
      return TRUE;

  return FALSE;
}

const char *
ballast_document_get_error (BallastDocument *self)
{
  g_autoptr (GPtrArray) shown = ballast_document_list_shown (self);

  for (guint i = 0; i < shown->len && self->error == NULL; i++)
    if (ballast_source_get_capture (shown->pdata[i]) == NULL &&
        ballast_source_get_error (shown->pdata[i]) != NULL)
      return ballast_source_get_error (shown->pdata[i]);

  return self->error;
}

const BallastViewState *
ballast_document_get_state (BallastDocument *self)
{
  static const BallastViewState defaults = { 0 };

  return get_place (self) != NULL ? get_place (self)->state : &defaults;
}

BallastSelection
ballast_document_get_selection (BallastDocument *self)
{
  return self->selection;
}

void
ballast_document_select (BallastDocument *self, BallastSelection selection, gboolean scroll_to_it)
{
  const BallastView *view = self->view;

  if (view == NULL)
    return;

  /* A widget can still be showing the view before this one. */
  if (selection.tree != NULL && selection.tree != view->callers.tree &&
      selection.tree != view->callees.tree && selection.tree != view->filtered->base)
    selection = ballast_selection_carry (selection, view);

  ballast_selection_set (&self->selection, selection);
  g_signal_emit_by_name (self, "selection-changed", scroll_to_it);
}

void
ballast_document_say (BallastDocument *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *valid = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  valid = g_utf8_make_valid (text, -1);
  g_signal_emit_by_name (self, "message", valid, NULL);
}

void
ballast_document_offer (BallastDocument *self, const char *text, BallastOffer offer)
{
  g_signal_emit_by_name (self, "message", text, &offer);
}

static void
ballast_document_dispose (GObject *object)
{
  BallastDocument *self = BALLAST_DOCUMENT (object);

  g_cancellable_cancel (self->lifetime);
  g_signal_handlers_disconnect_by_data (self->workspace, self);
  ballast_workspace_cancel_loads (self->workspace);
  stop_resolving (self);
  g_clear_handle_id (&self->sources_idle, g_source_remove);

  G_OBJECT_CLASS (ballast_document_parent_class)->dispose (object);
}

static void
ballast_document_finalize (GObject *object)
{
  BallastDocument *self = BALLAST_DOCUMENT (object);

  ballast_selection_clear (&self->selection);
  ballast_release_later (self->view, (GDestroyNotify) ballast_view_unref);
  ballast_trail_clear (&self->trail);
  g_object_unref (self->lifetime);
  g_object_unref (self->workspace);
  g_free (self->error);

  G_OBJECT_CLASS (ballast_document_parent_class)->finalize (object);
}

static void
ballast_document_class_init (BallastDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ballast_document_dispose;
  G_OBJECT_CLASS (klass)->finalize = ballast_document_finalize;

  g_signal_new ("changed", BALLAST_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("view-changed", BALLAST_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("selection-changed", BALLAST_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  g_signal_new ("message", BALLAST_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
  g_signal_new ("review-found", BALLAST_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_FILE);
}

static void
ballast_document_init (BallastDocument *self)
{
  self->workspace = ballast_workspace_new ();
  g_signal_connect_swapped (self->workspace, "source-changed", G_CALLBACK (on_source_changed),
                            self);
  g_signal_connect_swapped (self->workspace, "judged", G_CALLBACK (on_judged), self);
  self->lifetime = g_cancellable_new ();
  ballast_trail_init (&self->trail);
}
