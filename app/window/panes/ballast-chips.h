#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* A removable chip for each filter, with how much it hides, and for each field that has one. */
void ballast_fill_chips (GtkBox *box, const BallastView *view, gboolean has_offers);

G_END_DECLS
