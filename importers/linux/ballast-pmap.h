#pragma once

#include "importers/linux/ballast-mappings.h"

G_BEGIN_DECLS

/* Whether pmap's table starts at @line. @before is the last line above it that is not blank. */
gboolean ballast_pmap_starts_at (BallastSpan line, BallastSpan before);

/* Reads that table, of which @line is the input's latest, to the end of the report. */
void ballast_pmap_read (BallastMappings *mappings, BallastSpan line, BallastSpan before);

G_END_DECLS
