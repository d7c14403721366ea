#pragma once

#include <glib/gi18n.h>

#include "importers/io/ballast-input.h"
#include "importers/recording/ballast-place.h"
#include "model/capture/ballast-samples.h"

G_BEGIN_DECLS

/* What a recording has gathered, for its own files only. */
typedef struct _BallastRecording BallastRecording;

#define SLEEP_EVENT "sched:sched_switch"
#define MAX_EVENTS 1024

enum
{
  METRIC_EVENTS,
  METRIC_SAMPLES,
  METRIC_OFF_CPU,
  METRIC_WALL,
  N_METRICS,
};

typedef struct
{
  guint32 pid, tid;
  BallastStringId name;
  BallastTrack samples, sleeps; /* of all events, with tallies for records */
} Thread;

/* The samples of one event, thread and stack of places. */
typedef struct
{
  guint32 event, thread;
  BallastStackId stack;
  BallastRecordId record; /* what it became */
  guint64 weight;         /* of each sample, where that may tell a sleep; otherwise 0 */
  gint64 values[N_METRICS];
} Tally;

/* A time at which a thread was running. */
typedef struct
{
  guint64 time;
  guint32 tid;
  guint32 sleep; /* the tally of the stack at which it then went to sleep, or BALLAST_NONE */
} Moment;

struct _BallastRecording
{
  BallastInput *input;
  BallastBuilder *builder;
  GPtrArray *events;
  guint64 frequencies[MAX_EVENTS];
  BallastStacks stacks; /* whose frames are places */
  BALLAST_ARRAY (BallastPlace) places;
  BALLAST_ARRAY (Thread) threads;
  BALLAST_ARRAY (Tally) tallies;
  BALLAST_ARRAY (Moment) moments;
  BallastIndex place_index, tally_index;
  guint64 n_lost;
  gint64 n_samples;
  gint64 n_steps_back; /* samples that are no later than the one before in their thread */
  guint64 first_time, last_time, n_times;
  gboolean is_off_cpu, has_callers;
  gboolean allows_weighed_sleeps, states_weighed_sleeps;
  gboolean is_wall; /* the chosen event's weights are running and sleep together */
  gboolean is_chosen[MAX_EVENTS];
  gboolean lacks_times[MAX_EVENTS];
};

static inline void
add_value (BallastRecording *self, gint64 *sum, guint64 value)
{
  if (__builtin_add_overflow (*sum, value, sum))
    ballast_builder_fail (self->builder, BALLAST_ERROR_LIMIT,
                          _ ("The samples' total overflows 64 bits. The recording is probably "
                             "damaged; copy or record it again."));
}

static inline gboolean
is_sleep_event (BallastRecording *self, guint event)
{
  return g_str_has_prefix (self->events->pdata[event], SLEEP_EVENT);
}

G_END_DECLS
