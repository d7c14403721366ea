#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* Both give BALLAST_UNKNOWN for anything else. */

/* "2025-05-06 09:30:00.250 +0200", in microseconds since 1970. */
gint64 ballast_apple_to_instant (BallastSpan text);

/* What starts with "1.50s", "10ms" or "1 millisecond", in nanoseconds. */
gint64 ballast_apple_to_duration (BallastSpan text);

G_END_DECLS
