#pragma once

#include "importers/runtimes/ballast-v8-names.h"

G_BEGIN_DECLS

/* Labels the edges to what ES modules export with the exports' names. The snapshot's nodes and
 * edges must be as the file has them. FALSE when out of memory.
 */
gboolean ballast_v8_name_exports (BallastV8Snapshot *self, const BallastV8Names *names);

G_END_DECLS
