#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define BALLAST_TYPE_COMPARE_BAR (ballast_compare_bar_get_type ())

/* Above the pictures of a comparison: the totals, the explanation and the modes. It hides
 * itself unless its "view" is one.
 */
G_DECLARE_FINAL_TYPE (BallastCompareBar, ballast_compare_bar, BALLAST, COMPARE_BAR, GtkBox)

G_END_DECLS
