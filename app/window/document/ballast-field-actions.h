#pragma once

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* Adds the action of each field of the view state that has one, unless @map has its own, and
 * "remove-filter", which takes a list's option and an item.
 */
void ballast_add_field_actions (GActionMap *map, BallastDocument *document);
void ballast_update_field_actions (GActionMap *map, BallastDocument *document);

/* Whether @field can mean anything for @view. */
gboolean ballast_field_is_offered (const BallastField *field, const BallastView *view);

G_END_DECLS
