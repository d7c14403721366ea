#pragma once

#include "importers/runtimes/ballast-v8-snapshot.h"

G_BEGIN_DECLS

/* Completes the snapshot's places. Its nodes and edges must be as the file has them.
 * FALSE when out of memory.
 */
gboolean ballast_v8_find_detached (BallastV8Snapshot *self);

G_END_DECLS
