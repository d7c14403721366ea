#pragma once

#include "model/capture/ballast-builder.h"
#include "model/capture/ballast-track.h"

G_BEGIN_DECLS

/* A recording keeps its samples in time, beside the records that they add up to. */

/* So that no sum or difference of two times overflows. */
#define BALLAST_MAX_TIME (G_GINT64_CONSTANT (1) << 61)

/* In any order, and on any clock that all tracks share. A time or slice beyond BALLAST_MAX_TIME
 * leaves the capture without tracks. The importer adds the sample's values to @record itself.
 */
void ballast_track_add (BallastTrack *self,
                        BallastBuilder *builder,
                        gint64 time,
                        BallastRecordId record,
                        gint64 weight);

/* For a file in which some sample has no time: no tracks are better than wrong ones. */
void ballast_builder_forget_times (BallastBuilder *self);

/* Leaves @track empty. */
void ballast_builder_take_track (BallastBuilder *self, BallastTrack *track);

/* A step of ballast_builder_finish(). */
void ballast_builder_settle_tracks (BallastBuilder *self);

/* None unless the file tells when its samples were taken. */
const BallastTrack *ballast_capture_get_tracks (BallastCapture *self, guint *n);

/* Where the last sample ends; 0 without tracks. */
gint64 ballast_capture_get_end (BallastCapture *self);

/* Whether its samples add up to the records of @metric. */
gboolean ballast_capture_has_times (BallastCapture *self, guint metric);

G_END_DECLS
