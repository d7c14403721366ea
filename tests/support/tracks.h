#pragma once

#include "model/capture/ballast-excerpt.h"

G_BEGIN_DECLS

/* What any capture promises of its tracks: they are in order and add up to its records, and so
 * do a range and its outside, wherever it ends.
 */
void assert_tracks_add_up (BallastCapture *capture);

/* A line "ID[ waiting]: TIME+LENGTH FUNCTION, ..." for each track, in units of @nanoseconds. */
void assert_tracks (BallastCapture *capture, gint64 nanoseconds, const char *expected);

G_END_DECLS
