#pragma once

#include "model/capture/ballast-samples.h"

G_BEGIN_DECLS

typedef struct
{
  BallastStringId name, id;
  BallastStringId key; /* what selects it: its name, or among namesakes its id */
  gint64 work;         /* how long it ran in all */
  GArray *tallies;
} BallastThread;

/* When the threads of a recording ran. It never changes, and any thread may read it for as long as
 * the capture lives.
 */
typedef struct
{
  GArray *threads; /* busiest first */
} BallastActivity;

/* Slow. */
BallastActivity *ballast_activity_new (BallastCapture *capture);
BallastActivity *ballast_activity_ref (const BallastActivity *self);
void ballast_activity_unref (BallastActivity *self);

static inline const BallastThread *
ballast_activity_get (const BallastActivity *self, guint index)
{
  return &g_array_index (self->threads, BallastThread, index);
}

/* How long it has run by @time. Quick, however many samples it has. */
gint64 ballast_thread_get_work_before (const BallastThread *self, gint64 time);

G_END_DECLS
