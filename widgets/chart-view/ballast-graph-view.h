#pragma once

#include <gtk/gtk.h>

#include "model/graph/ballast-neighbourhood.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_GRAPH_VIEW (ballast_graph_view_get_type ())

/* The drawing of a neighbourhood. Its signal "walked" gives the guint object that the user chose;
 * the drawing stays as it is until it is given that object's neighbourhood. It also emits
 * "painted".
 */
G_DECLARE_FINAL_TYPE (BallastGraphView, ballast_graph_view, BALLAST, GRAPH_VIEW, GtkWidget)

/* @neighbourhood may be NULL. */
void ballast_graph_view_set_neighbourhood (BallastGraphView *self,
                                           const BallastNeighbourhood *neighbourhood);
gboolean ballast_graph_view_is_current (BallastGraphView *self);

G_END_DECLS
