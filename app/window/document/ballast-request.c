#include "app/window/document/ballast-request.h"

#include "model/view/ballast-pins.h"
#include "widgets/charts/ballast-charts.h"

void
ballast_request_free (BallastRequest *self)
{
  ballast_lineup_unref (self->lineup);
  ballast_view_state_unref (self->state);
  g_clear_pointer (&self->previous, ballast_view_unref);
  g_free (self);
}

/* What is to be selected may be a block's id. */
static BallastObjectId
find_block_to_select (const BallastView *view)
{
  const char *pin = view->state->select;
  BallastWhy why;

  if (pin == NULL || !ballast_levels_has (&view->levels, BALLAST_LEVEL_BLOCK) ||
      ballast_view_find_pin (view, pin).tree != NULL ||
      !ballast_why (view->capture, pin, &why, NULL))
    return BALLAST_NONE;

  return why.object;
}

void
ballast_request_resolve_in_thread (GTask *task,
                                   gpointer source,
                                   gpointer data,
                                   GCancellable *cancellable)
{
  BallastRequest *self = data;
  GError *error = NULL;
  BallastView *view =
      ballast_view_new_for_lineup (self->lineup, self->state, ballast_charts, BALLAST_VIEW_ALL,
                                   self->previous, cancellable, &error);

  if (view != NULL && self->object == BALLAST_NONE)
    {
      self->object = find_block_to_select (view);
      self->selects_object = TRUE;
    }
  if (view != NULL && self->object != BALLAST_NONE)
    {
      g_autoptr (BallastView) first = view;
      g_autoptr (BallastViewState) state = ballast_view_state_copy (self->state);

      ballast_list_take (&state->zoom, ballast_view_dup_path_to_object (first, self->object,
                                                                        self->selects_object));
      view = ballast_view_new_for_lineup (self->lineup, state, ballast_charts, BALLAST_VIEW_ALL,
                                          first, cancellable, &error);
    }

  if (view != NULL)
    g_task_return_pointer (task, view, (GDestroyNotify) ballast_view_unref);
  else
    g_task_return_error (task, error);
}
