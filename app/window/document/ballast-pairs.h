#pragma once

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* The sides of a comparison, as the user changes them. */

/* Puts @source on @side, or takes it off if it is there. */
void ballast_toggle_side (BallastDocument *document, BallastSource *source, BallastSide side);

/* Whether the list should mark @source as being on @side. */
gboolean ballast_is_on_side (BallastDocument *document, BallastSource *source, BallastSide side);

void ballast_swap_sides (BallastDocument *document);

G_END_DECLS
