#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

/* The reports that a memgraph is made of. */
extern const BallastImporter ballast_importer_vmmap, ballast_importer_heap, ballast_importer_leaks,
    ballast_importer_malloc_history, ballast_importer_footprint;

/* Which of them @head starts, or NULL. */
const BallastImporter *ballast_memgraph_sniff_report (BallastSpan head);

/* Takes @input, which is NULL if opening it has set @error. @tool is NULL to sniff it. */
BallastCapture *
ballast_memgraph_read_report (BallastInput *input, const BallastImporter *tool, GError **error);

G_END_DECLS
