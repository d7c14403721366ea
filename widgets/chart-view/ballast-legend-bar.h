#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_LEGEND_BAR (ballast_legend_bar_get_type ())

/* One line of swatches; those that do not fit are in its tooltip. */
G_DECLARE_FINAL_TYPE (BallastLegendBar, ballast_legend_bar, BALLAST, LEGEND_BAR, GtkDrawingArea)

void ballast_legend_bar_set_view (BallastLegendBar *self, const BallastView *view);

G_END_DECLS
