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

/* Resolves the latest request. It is a part of its owner, which is a GObject. */
typedef struct
{
  gpointer owner;

  /* With the view and the object to select in it, or else the error. */
  void (*finish) (gpointer owner,
                  const BallastView *view,
                  BallastObjectId object,
                  const GError *error);

  GTask *task;          /* the one that is wanted */
  guint n_tasks;        /* with those that are not */
  BallastRequest *next; /* waits, so that typing does not start a thread a key */
} BallastResolver;

void ballast_resolver_start (BallastResolver *self, BallastRequest request);
void ballast_resolver_stop (BallastResolver *self);

G_END_DECLS
