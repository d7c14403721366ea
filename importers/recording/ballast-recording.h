#pragma once

#include "importers/io/ballast-input.h"
#include "importers/recording/ballast-place.h"

G_BEGIN_DECLS

/* The samples of a binary recording, gathered before their code and threads have names. */
typedef struct _BallastRecording BallastRecording;

#define BALLAST_NO_TIME G_MAXUINT64

typedef struct
{
  guint event;
  guint32 thread;
  guint64 time; /* nanoseconds, or BALLAST_NO_TIME */
  guint64 weight;
  const BallastPlace *places; /* innermost first */
  guint n_places;
} BallastRecordedSample;

/* Borrows both. */
BallastRecording *ballast_recording_new (BallastInput *input, BallastBuilder *builder);
void ballast_recording_free (BallastRecording *self);

/* Events are numbered from 0 in the order added. One with no name cannot be chosen. */
void ballast_recording_add_event (BallastRecording *self, BallastSpan name);
guint ballast_recording_get_n_events (BallastRecording *self);

/* The samples a second that were asked of @event. */
void ballast_recording_set_frequency (BallastRecording *self, guint event, guint64 frequency);

/* Makes later samples of sched:sched_switch stand for the sleep that follows them. */
void ballast_recording_trace_off_cpu (BallastRecording *self);
void ballast_recording_add_waking (BallastRecording *self, guint32 tid, guint64 time);

/* For the output of simpleperf's scripts, where a later sample may be a sleep that weighs its
 * length. @is_stated if the file says that it was recorded with --trace-offcpu.
 */
void ballast_recording_allow_weighed_sleeps (BallastRecording *self, gboolean is_stated);

/* A thread that takes another name is added again. */
guint32 ballast_recording_add_thread (BallastRecording *self, guint32 tid);
void ballast_recording_name_thread (BallastRecording *self,
                                    guint32 thread,
                                    guint32 pid,
                                    BallastStringId name);

void ballast_recording_add_sample (BallastRecording *self, const BallastRecordedSample *sample);
void ballast_recording_add_lost (BallastRecording *self, guint64 n_lost);
gboolean ballast_recording_has_callers (BallastRecording *self);

/* Each distinct place of the samples. */
const BallastPlace *ballast_recording_get_places (BallastRecording *self, guint32 *n);

/* Gives the builder the chosen event. @frames has one for each place. */
gboolean
ballast_recording_finish (BallastRecording *self, const BallastFrameId *frames, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastRecording, ballast_recording_free)

G_END_DECLS
