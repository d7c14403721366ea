#pragma once

#include <gtk/gtk.h>

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* Makes @list show @document's sources and switch between them. It is in a scrolled window, and
 * gives @window the action "rename", which edits the label of the one that is shown.
 */
void ballast_capture_list_bind (GtkListBox *list, BallastDocument *document, GActionMap *window);

G_END_DECLS
