#pragma once

#include "importers/recording/ballast-tallies.h"

G_BEGIN_DECLS

/* Gives the samples of SLEEP_EVENT their off-CPU time. */
void ballast_recording_measure_sleeps (BallastRecording *self);

/* Finds the sleeps that bear the name of the chosen @event, or else sets is_wall. */
void ballast_recording_part_sleeps (BallastRecording *self, const char *event);

G_END_DECLS
