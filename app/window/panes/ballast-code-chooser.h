#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_CODE_CHOOSER (ballast_code_chooser_get_type ())

/* Lists a view's libraries, for the user to say which are their own code. */
G_DECLARE_FINAL_TYPE (BallastCodeChooser, ballast_code_chooser, BALLAST, CODE_CHOOSER, GtkPopover)

void ballast_code_chooser_set_view (BallastCodeChooser *self, const BallastView *view);

G_END_DECLS
