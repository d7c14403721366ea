#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* Above a trend: what it is about, or that nothing is suspected. Without a @view it is hidden.
 * It uses the action "win.growth".
 */
void ballast_verdict_card_fill (GtkBox *card, const BallastView *view);

G_END_DECLS
