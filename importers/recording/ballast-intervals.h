#pragma once

#include "model/base/ballast-array.h"
#include "model/capture/ballast-samples.h"

G_BEGIN_DECLS

/* The nanoseconds between samples of a thread, for a file that does not state its interval. */
typedef BALLAST_ARRAY (gint64) BallastIntervals;

/* One that is not positive, or longer than any recording, is left out. */
void ballast_intervals_add (BallastIntervals *self, BallastBuilder *builder, double nanoseconds);

/* The median, which pauses do not move; BALLAST_UNKNOWN if there is none. Empties @self. */
gint64 ballast_intervals_take_usual (BallastIntervals *self);

/* Rounded; BALLAST_UNKNOWN if it is not positive, or longer than any recording. */
gint64 ballast_to_duration (double nanoseconds);

/* Rounded; BALLAST_MAX_TIME, which no track takes, if it is too large or not a number. */
gint64 ballast_to_time (double nanoseconds);

G_END_DECLS
