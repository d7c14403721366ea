#pragma once

#include <gtk/gtk.h>

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_COMPARE_BAR (ballast_compare_bar_get_type ())

/* Above the pictures of a comparison: the totals, the explanation and the modes. */
G_DECLARE_FINAL_TYPE (BallastCompareBar, ballast_compare_bar, BALLAST, COMPARE_BAR, GtkBox)

/* Hides itself unless @view is a comparison. */
void ballast_compare_bar_set_view (BallastCompareBar *self, const BallastView *view);

G_END_DECLS
