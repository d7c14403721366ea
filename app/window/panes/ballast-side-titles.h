#pragma once

#include "app/window/document/ballast-document.h"
#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Fills @box with a title for each picture, where there are two. */
void ballast_fill_side_titles (GtkBox *box, BallastDocument *document);

G_END_DECLS
