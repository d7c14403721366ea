#pragma once

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* Adds the actions that change what @document shows, and keeps their states true. */
void ballast_add_view_actions (GActionMap *actions, BallastDocument *document);

/* Adds @entries, which are enabled while @document is settled. */
void ballast_add_settled_actions (GActionMap *actions,
                                  BallastDocument *document,
                                  const GActionEntry *entries,
                                  guint n_entries,
                                  gpointer data);

/* As the action "remove-filter" takes it. */
const char *ballast_filter_kind_get_name (BallastFilterKind kind);

gboolean ballast_action_is (GSimpleAction *action, const char *name);
void ballast_action_set_enabled (GActionMap *actions, const char *name, gboolean is_enabled);
void ballast_action_set_state (GActionMap *actions, const char *name, GVariant *state);

G_END_DECLS
