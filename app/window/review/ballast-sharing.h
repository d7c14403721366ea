#pragma once

#include <gtk/gtk.h>

#include "app/window/review/ballast-findings.h"

G_BEGIN_DECLS

/* The actions that put what is shown on the clipboard, as Markdown and as a picture. */
void ballast_add_sharing (GtkApplicationWindow *window, BallastFindings *findings);

G_END_DECLS
