#pragma once

#include "model/base/ballast-units.h"
#include "model/capture/ballast-excerpt.h"

G_BEGIN_DECLS

/* Times as options and reviews hold them: "250ms", "1.5s". */

/* What a range is compared with: all else, or "FROM..UNTIL". */
#define BALLAST_AGAINST_REST "rest"
#define BALLAST_RANGE_MARK ".."

/* Loses nothing: "1182.370614ms". */
BallastFigure ballast_instant_print (gint64 nanoseconds);

gboolean ballast_instant_parse (const char *text, gint64 *nanoseconds, GError **error);

/* Either end may be NULL or empty, for that of the recording. */
gboolean
ballast_range_parse (const char *from, const char *until, BallastRange *range, GError **error);

G_END_DECLS
