#pragma once

#include "model/capture/ballast-builder.h"
#include "model/capture/ballast-track.h"

G_BEGIN_DECLS

/* A recording keeps its samples in time, beside the records that they add up to. */

/* In any order, and on any clock that all tracks share. Times and slices beyond 2^61 fail
 * @builder. The importer adds the sample's values to @record itself.
 */
void ballast_track_add (BallastTrack *self,
                        BallastBuilder *builder,
                        gint64 time,
                        BallastRecordId record,
                        gint64 weight);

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
