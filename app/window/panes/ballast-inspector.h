#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define BALLAST_TYPE_INSPECTOR (ballast_inspector_get_type ())

/* The figures of the selection in its "document", or of the capture when there is none. */
G_DECLARE_FINAL_TYPE (BallastInspector, ballast_inspector, BALLAST, INSPECTOR, GtkBox)

G_END_DECLS
