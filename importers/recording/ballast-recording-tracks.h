#pragma once

#include "importers/recording/ballast-tallies.h"

G_BEGIN_DECLS

/* Gives the builder the samples and sleeps that its records count, if they all have a time. */
void ballast_recording_add_tracks (BallastRecording *self);

G_END_DECLS
