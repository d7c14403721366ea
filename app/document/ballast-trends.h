#pragma once

#include "app/document/ballast-document.h"

G_BEGIN_DECLS

gboolean ballast_can_show_series (BallastDocument *document);

/* Of the listed captures that are like the one shown. */
void ballast_show_series (BallastDocument *document);

/* Two points of the series that is shown; the earlier is the baseline. */
void ballast_compare_points (BallastDocument *document, guint first, guint second);

G_END_DECLS
