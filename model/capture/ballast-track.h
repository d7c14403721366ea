#pragma once

#include "model/base/ballast-array.h"
#include "model/base/ballast-types.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 time; /* nanoseconds; in a finished capture, since its first sample */
  BallastRecordId record;
  guint32 packed_weight; /* see ballast_track_get_weight() */
} BallastSample;

/* Samples of one thread that count alike. */
typedef struct
{
  BallastStringId thread; /* its name, as in the attribute "thread" */
  BallastStringId id;     /* a name that tells it from its namesakes; may be the same */
  guint32 weighed;        /* a bit for each metric to which a sample adds its weight */
  guint32 counted;        /* the same for those to which it adds 1 */
  gboolean is_sliced;     /* a sample lasts for its weight, in nanoseconds, and none overlap */
  gboolean is_waiting;    /* the thread slept or was idle */

  gint64 tick; /* the usual time between samples while it runs; 0 if calls were traced */
  BALLAST_ARRAY (BallastSample) samples; /* in a finished capture, by time and never empty */
  BALLAST_ARRAY (gint64) wide_weights;
} BallastTrack;

#define BALLAST_WIDE_WEIGHT (1u << 31)

static inline gint64
ballast_track_get_weight (const BallastTrack *self, guint32 sample)
{
  guint32 packed = self->samples.items[sample].packed_weight;

  return packed < BALLAST_WIDE_WEIGHT ? packed
                                      : self->wide_weights.items[packed - BALLAST_WIDE_WEIGHT];
}

/* The time that a sample stands for: up to the next one, unless the thread paused between them. */
static inline gint64
ballast_track_get_length (const BallastTrack *self, guint32 sample)
{
  const BallastSample *at = &self->samples.items[sample];

  if (self->is_sliced)
    return ballast_track_get_weight (self, sample);

  return sample + 1 < self->samples.len && (at[1].time - at->time) / 2 < self->tick
             ? at[1].time - at->time
             : self->tick;
}

static inline gint64
ballast_track_get_end (const BallastTrack *self, guint32 sample)
{
  return self->samples.items[sample].time + ballast_track_get_length (self, sample);
}

static inline gboolean
ballast_track_pauses_before (const BallastTrack *self, guint32 sample)
{
  return sample > 0 && ballast_track_get_end (self, sample - 1) < self->samples.items[sample].time;
}

/* The first sample at or after @time, or their number. */
guint32 ballast_track_find (const BallastTrack *self, gint64 time);

void ballast_track_clear (BallastTrack *self);

G_END_DECLS
