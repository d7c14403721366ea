#include "widgets/parts/ballast-worker.h"

static gboolean
finish (gpointer data)
{
  BallastWorker *self = data;
  g_autoptr (GObject) widget = self->widget;

  self->work->finish (widget, self->job);
  self->work->free (g_steal_pointer (&self->job));
  if (self->is_stale)
    ballast_worker_request (self);

  return G_SOURCE_REMOVE;
}

static void
run (gpointer data, gpointer unused)
{
  BallastWorker *self = data;

  self->work->run (self->job);
  g_idle_add_full (G_PRIORITY_DEFAULT, finish, self, NULL);
}

/* Painting has a thread to itself: it never queues behind loading, and each thread that draws
 * text has to load its own fonts.
 */
static GThreadPool *
get_pool (gboolean paints)
{
  static GThreadPool *pools[2];

  if (pools[paints] == NULL)
    pools[paints] = g_thread_pool_new (run, NULL, paints ? 1 : -1, paints, NULL);

  return pools[paints];
}

void
ballast_worker_request (BallastWorker *self)
{
  self->is_stale = TRUE;
  if (self->job != NULL || (self->job = self->work->prepare (self->widget)) == NULL)
    return;

  self->is_stale = FALSE;
  g_object_ref (self->widget);
  g_thread_pool_push (get_pool (self->work->paints), self, NULL);
}

guint
ballast_call_soon (GSourceOnceFunc function, gpointer data)
{
  guint id = g_idle_add_once (function, data);

  g_source_set_priority (g_main_context_find_source_by_id (NULL, id), G_PRIORITY_HIGH_IDLE);
  return id;
}
