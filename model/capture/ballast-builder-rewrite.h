#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* What has been added so far, for reading. Its totals are not settled. */
BallastCapture *ballast_builder_get_unfinished (BallastBuilder *self);

/* The total that @metric is about to get, within rounding. */
gint64 ballast_builder_get_whole (BallastBuilder *self, guint metric);

/* Puts frames in the place of others; @replacements maps BallastFrameId to BallastFrameId.
 * Stacks, records and stated rows that become equal are merged, and every id of a frame,
 * stack or record changes. A merged row's total is unknown, since its parts may share stacks.
 */
void ballast_builder_replace_frames (BallastBuilder *self, GHashTable *replacements);

G_END_DECLS
