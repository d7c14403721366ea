#pragma once

#include <gtk/gtk.h>

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_INSPECTOR (ballast_inspector_get_type ())

/* The figures of the selection, or of the capture when there is none. */
G_DECLARE_FINAL_TYPE (BallastInspector, ballast_inspector, BALLAST, INSPECTOR, GtkBox)

void ballast_inspector_bind (BallastInspector *self, BallastDocument *document);

G_END_DECLS
