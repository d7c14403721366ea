#pragma once

#include "app/window/document/ballast-document.h"
#include "app/window/document/ballast-request.h"

G_BEGIN_DECLS

struct _BallastDocument
{
  GObject parent_instance;

  BallastWorkspace *workspace;
  guint sources_idle;
  gboolean shown_source_changed;
  GArray *places; /* of BallastPlace: those that Back and Forward go through */
  guint position;
  GCancellable *lifetime;
  guint n_pastes;

  BallastResolver resolver;
  BallastView *view;
  char *error;
  BallastSelection *selection;
};

/* Takes @state for the present place, without a step in the history. */
void ballast_document_replace_state (BallastDocument *self, BallastViewState *state);

/* For the present place. The other two are as in a BallastRequest. */
void ballast_document_request_view (BallastDocument *self,
                                    BallastObjectId object,
                                    gboolean selects_object);

/* Another capture's picture must never stand under this one's name. */
void ballast_document_drop_foreign_view (BallastDocument *self);

G_END_DECLS
