#pragma once

#include <gtk/gtk.h>

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* Makes @list show @document's sources and switch between them. */
void ballast_capture_list_bind (GtkListBox *list, BallastDocument *document);

/* Starts editing the label of the one that is shown. */
void ballast_capture_list_rename (GtkListBox *list);

G_END_DECLS
