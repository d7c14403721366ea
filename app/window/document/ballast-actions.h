#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct
{
  const char *name;

  /* Called as a signal's handler is: with the owner, each member of the parameter or of the new
   * state, the detail and the map. It need not take the last ones.
   */
  gpointer run;
  const char *parameter; /* its GVariant type, or NULL */
  const char *needs;     /* a property that must be TRUE or not NULL for it to be enabled */
  int detail;
  const char *state; /* the first, as text; NULL if it has none */
} BallastAction;

/* Adds @actions, up to one without a name, to the GActionMap. What they need is of @model. */
void
ballast_add_actions (gpointer map, gpointer owner, gpointer model, const BallastAction *actions);

void
ballast_add_property_action (gpointer map, const char *name, gpointer object, const char *property);

void ballast_action_set_enabled (gpointer map, const char *name, gboolean is_enabled);
void ballast_action_set_state (gpointer map, const char *name, GVariant *state);

G_END_DECLS
