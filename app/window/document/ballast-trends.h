#pragma once

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

gboolean ballast_can_show_series (BallastDocument *document);

/* Of the listed captures that are like the one shown. */
void ballast_show_series (BallastDocument *document);

/* A flame graph of what grew over the series that is shown: under @name, or if that is empty, all.
 * The second returns to the trend.
 */
void ballast_show_growth (BallastDocument *document, const char *name);
void ballast_leave_growth (BallastDocument *document);

/* Two points of the series that is shown; the earlier is the baseline. */
void ballast_compare_points (BallastDocument *document, guint first, guint second);

G_END_DECLS
