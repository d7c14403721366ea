#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* Whether @line is what a tool prints in place of its report, such as "No process found". */
gboolean ballast_line_tells_of_failure (BallastSpan line);

/* Quotes such a line. */
GError *ballast_failed_reading_new (BallastSpan line);

G_END_DECLS
