#pragma once

#include <gtk/gtk.h>

#include "widgets/charts/tiles/ballast-tile-painter.h"

G_BEGIN_DECLS

/* The painter's style that goes with @widget's colours and font. Its family is interned. */
BallastStyle ballast_widget_get_style (GtkWidget *widget);
GdkRGBA ballast_widget_get_text_colour (GtkWidget *widget, float alpha);

/* Whether the desktop allows the animation that @widget is about to start. */
gboolean ballast_widget_may_animate (GtkWidget *widget);

/* Colours a label as having grown (1), shrunk (-1) or neither. */
void ballast_widget_set_trend (GtkWidget *widget, int trend);

G_END_DECLS
