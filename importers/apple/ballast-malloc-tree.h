#pragma once

#include "importers/apple/ballast-apple-report.h"

G_BEGIN_DECLS

/* Reads a call tree: @line, which may be empty, and those after it. Gives whether they name
 * threads. */
gboolean ballast_malloc_read_tree (BallastAppleReport *report, BallastSpan line);

G_END_DECLS
