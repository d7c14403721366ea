#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* A view that a document wants. It owns its fields, and is resolved in a thread. */
typedef struct
{
  BallastLineup *lineup;
  BallastViewState *state;
  BallastView *previous; /* may be NULL */

  /* To zoom to, or with selects_object to select inside its holder; or BALLAST_NONE. */
  BallastObjectId object;
  gboolean selects_object;
} BallastRequest;

void ballast_request_free (BallastRequest *self);

/* For a task whose data is the request, and which returns the view. */
void ballast_request_resolve_in_thread (GTask *task,
                                        gpointer source,
                                        gpointer data,
                                        GCancellable *cancellable);

G_END_DECLS
