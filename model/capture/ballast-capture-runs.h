#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* For a file that measures the same thing several times, such as a log of launches. Its own
 * records are the mean, and each run is a capture with the same metrics, attributes and groupings.
 * A comparison takes the runs in the place of the capture.
 */
void ballast_builder_take_run (BallastBuilder *self, BallastCapture *run);

/* Any other capture is its own only run. */
guint ballast_capture_get_n_runs (BallastCapture *self);
BallastCapture *ballast_capture_get_run (BallastCapture *self, guint run);

G_END_DECLS
