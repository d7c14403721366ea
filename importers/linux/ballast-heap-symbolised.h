#pragma once

#include "importers/linux/ballast-heap-profile.h"

G_BEGIN_DECLS

/* A line of the table after "--- symbol". FALSE if it is not one. */
gboolean ballast_heap_read_symbol (BallastHeapProfile *profile, BallastSpan line);

/* One of the comments in which Go names the frames of the line above. FALSE if it is not one. */
gboolean
ballast_heap_read_go_frame (BallastHeapProfile *profile, BallastSpan line, guint64 *address);

/* Whether binary records come next. */
gboolean ballast_heap_has_binary_records (BallastInput *input);
gboolean
ballast_heap_read_binary_records (BallastHeapProfile *profile, BallastInput *input, GError **error);

G_END_DECLS
