#pragma once

#include "model/series/ballast-series.h"

G_BEGIN_DECLS

/* Of BallastOwnerStep, from a root to @object, without the user's keys. With @is_brief, steps
 * that repeat are there once, and V8's groups of roots have their names. Its texts go in @texts.
 */
GArray *ballast_owner_path_new (BallastCapture *capture,
                                BallastObjectId object,
                                gboolean is_brief,
                                GStringChunk *texts);

G_END_DECLS
