#pragma once

#include "app/document/ballast-document.h"

G_BEGIN_DECLS

/* Which captures make a series: those that weigh bytes, and are of one format and program. */

gboolean ballast_can_show_series (BallastDocument *document);

/* Of the listed captures that are like the one shown. */
void ballast_show_series (BallastDocument *document);

/* If the @opened sources are a series, or the one opened continues a series. */
gboolean ballast_show_series_if_alike (BallastDocument *document, GPtrArray *opened);

/* Two points of the series that is shown; the earlier is the baseline. */
void ballast_compare_points (BallastDocument *document, guint first, guint second);

/* With a NULL @reason, it is a suspect again. */
void ballast_mark_as_known (BallastDocument *document, const char *name, const char *reason);

G_END_DECLS
