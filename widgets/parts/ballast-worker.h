#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Only run() is called on another thread. */
typedef struct
{
  gpointer (*prepare) (gpointer widget); /* the job, or NULL if there is none for now */
  void (*run) (gpointer job);
  void (*finish) (gpointer widget, gpointer job);
  GDestroyNotify free;
  gboolean paints;
} BallastWork;

/* A widget's slow work, one job at a time: whatever is asked for meanwhile becomes the next one.
 * Unlike a GTask, it never lets go of the widget on another thread.
 */
typedef struct
{
  const BallastWork *work;
  gpointer widget;
  gpointer job;      /* the one that is running */
  gboolean is_stale; /* one has been asked for, and not begun */
} BallastWorker;

/* @self is a part of its widget. */
void ballast_worker_request (BallastWorker *self);

/* As g_idle_add_once(), but before the next frame: an animation can leave no time after it. */
guint ballast_call_soon (GSourceOnceFunc function, gpointer data);

G_END_DECLS
