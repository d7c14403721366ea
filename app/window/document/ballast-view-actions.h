#pragma once

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* Adds the actions that change what @document shows, and keeps their states true. */
void ballast_add_view_actions (GActionMap *map, BallastDocument *document);

G_END_DECLS
