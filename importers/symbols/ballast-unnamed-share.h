#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* States as a fact the share of the default metric that has no name.
 * An importer's own figure stands, unless it @is_outdated.
 */
void ballast_builder_state_unnamed_share (BallastBuilder *builder, gboolean is_outdated);

G_END_DECLS
