#pragma once

#include <gtk/gtk.h>

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* While @document shows a trend, @list has its suspects and then what was cleared. Gives @window
 * the action "ask-known", which takes a suspect's name.
 */
void ballast_suspect_list_bind (GtkListBox *list, BallastDocument *document, GActionMap *window);

G_END_DECLS
