#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_TREND_VIEW (ballast_trend_view_get_type ())

/* A series' chart. Signals: "picked" with a band's name, empty for none, and "spanned" with the
 * two points between which the user dragged, or stepped with Shift and the arrows; and "painted".
 */
G_DECLARE_FINAL_TYPE (BallastTrendView, ballast_trend_view, BALLAST, TREND_VIEW, GtkWidget)

/* @view is of a series, or NULL. */
void ballast_trend_view_set_view (BallastTrendView *self, const BallastView *view);
gboolean ballast_trend_view_is_current (BallastTrendView *self);

G_END_DECLS
