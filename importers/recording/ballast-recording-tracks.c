#include "importers/recording/ballast-recording-tracks.h"

#include "model/capture/ballast-builder-rewrite.h"

/* "perf script --deltatime" prints the gaps in place of the times, so about half of them do not
 * advance. A real clock only goes back where one CPU's buffer follows another's.
 */
#define MIN_STEPS_BACK 16

static gboolean
has_clock (BallastRecording *self)
{
  for (guint i = 0; i < self->events->len; i++)
    if (self->lacks_times[i] &&
        (self->is_chosen[i] || (self->is_off_cpu && is_sleep_event (self, i))))
      return FALSE;

  return self->n_times > 0 && self->n_steps_back < MAX (self->n_samples / 4, MIN_STEPS_BACK);
}

/* In place, as there is no room for a copy. Sleeps that state their length move to their track. */
static void
keep_counted_samples (BallastRecording *self, Thread *thread)
{
  BallastTrack *track = &thread->samples;
  guint32 n_kept = 0;

  for (guint32 i = 0; i < track->samples.len; i++)
    {
      BallastSample sample = track->samples.items[i];
      const Tally *tally = &self->tallies.items[sample.record];

      if (self->allows_weighed_sleeps && tally->values[METRIC_OFF_CPU] > 0)
        ballast_track_add (&thread->sleeps, self->builder, sample.time, sample.record,
                           (gint64) tally->weight);

      /* As an event, such a sleep counts once. */
      if (self->allows_weighed_sleeps && is_sleep_event (self, tally->event) &&
          tally->values[METRIC_EVENTS] == tally->values[METRIC_SAMPLES])
        sample.packed_weight = 1;
      if (tally->values[METRIC_SAMPLES] > 0)
        {
          track->samples.items[n_kept++] = sample;
          track->is_waiting = is_sleep_event (self, tally->event) ||
                              g_str_has_prefix (self->events->pdata[tally->event], "offcpu-time");
        }
    }

  track->samples.len = n_kept;
}

static void
add_track (BallastRecording *self, BallastTrack *track, guint metric)
{
  BallastCapture *capture = ballast_builder_get_unfinished (self->builder);

  for (guint32 i = 0; i < track->samples.len; i++)
    track->samples.items[i].record = self->tallies.items[track->samples.items[i].record].record;

  track->weighed = 1 << metric;
  if (ballast_capture_get_n_metrics (capture) > METRIC_WALL)
    track->weighed |= 1 << METRIC_WALL;
  ballast_builder_take_track (self->builder, track);
}

void
ballast_recording_add_tracks (BallastRecording *self)
{
  if (!has_clock (self))
    return;

  for (guint32 i = 0; i < self->threads.len; i++)
    {
      Thread *thread = &self->threads.items[i];

      keep_counted_samples (self, thread);
      thread->samples.counted = 1 << METRIC_SAMPLES;
      add_track (self, &thread->samples, METRIC_EVENTS);
      add_track (self, &thread->sleeps, METRIC_OFF_CPU);
    }
}
