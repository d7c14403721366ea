#pragma once

#include <gtk/gtk.h>

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* Adds the map, the owner graph and the trend to @charts, whose page "tree" has the other
 * charts, and from then on shows the one that @document's view asks for.
 */
void ballast_charts_bind (GtkStack *charts, BallastDocument *document);

/* Whether the one in sight has painted what it was last given. Each emits "painted". */
gboolean ballast_charts_are_current (GtkStack *charts);

G_END_DECLS
