#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define BALLAST_TYPE_WRAP_BOX (ballast_wrap_box_get_type ())

/* A row of controls that goes on in another row where even their least widths do not fit. */
G_DECLARE_FINAL_TYPE (BallastWrapBox, ballast_wrap_box, BALLAST, WRAP_BOX, GtkWidget)

G_END_DECLS
