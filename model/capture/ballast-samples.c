#include "model/capture/ballast-samples.h"

#include <stdlib.h>

#include "model/base/ballast-sort.h"
#include "model/capture/ballast-builder-private.h"

#define MAX_GAPS 1024
#define DEFAULT_TICK 1000000

/* A text rounds its times to microseconds, but not its weights. */
#define MAX_OVERLAP 2000

void
ballast_track_add (BallastTrack *self,
                   BallastBuilder *builder,
                   gint64 time,
                   BallastRecordId record,
                   gint64 weight)
{
  gboolean is_wide = weight < 0 || weight >= BALLAST_WIDE_WEIGHT;
  BallastSample sample = { time, record,
                           is_wide ? BALLAST_WIDE_WEIGHT + self->wide_weights.len
                                   : (guint32) weight };

  if (time <= -BALLAST_MAX_TIME || time >= BALLAST_MAX_TIME ||
      (self->is_sliced && (weight < 0 || weight >= BALLAST_MAX_TIME)))
    ballast_builder_forget_times (builder);
  else
    ballast_check_memory (builder,
                          (!is_wide || ballast_array_append (&self->wide_weights, weight)) &&
                              ballast_array_append (&self->samples, sample));
}

void
ballast_builder_forget_times (BallastBuilder *self)
{
  self->lacks_times = TRUE;
}

void
ballast_builder_take_track (BallastBuilder *self, BallastTrack *track)
{
  if (track->samples.len > 0 &&
      ballast_check_memory (self, ballast_array_append (&self->capture->tracks, *track)))
    *track = (BallastTrack){ 0 };

  ballast_track_clear (track);
}

/* An empty slice comes before the one that starts with it. */
static gboolean
is_before (BallastSample a, BallastSample b)
{
  return a.time != b.time ? a.time < b.time : a.packed_weight < b.packed_weight;
}

/* Puts @sample at or below @at in a heap of @n. */
static void
sink (BallastSample *heap, guint32 n, guint32 at, BallastSample sample)
{
  for (guint32 child; (child = 2 * at + 1) < n; at = child)
    {
      child += child + 1 < n && is_before (heap[child], heap[child + 1]);
      if (!is_before (sample, heap[child]))
        break;
      heap[at] = heap[child];
    }

  heap[at] = sample;
}

/* A heapsort, since those of GLib and glibc take as much memory again. */
static void
sort_samples (BallastTrack *track)
{
  BallastSample *samples = track->samples.items;
  guint32 n = track->samples.len, n_sorted = 1;

  while (n_sorted < n && samples[n_sorted - 1].time <= samples[n_sorted].time)
    n_sorted++;
  if (n_sorted == n)
    return;

  for (guint32 i = n / 2; i-- > 0;)
    sink (samples, n, i, samples[i]);
  while (--n > 0)
    {
      BallastSample last = samples[n];

      samples[n] = samples[0];
      sink (samples, n, 0, last);
    }
}

/* Slices that overlap by more than rounding are taken for samples. */
static void
part_slices (BallastTrack *track)
{
  for (guint32 i = 1; track->is_sliced && i < track->samples.len; i++)
    {
      gint64 *time = &track->samples.items[i].time, end = ballast_track_get_end (track, i - 1);

      track->is_sliced = end - *time <= MAX_OVERLAP;
      if (track->is_sliced)
        *time = MAX (*time, end);
      else
        sort_samples (track);
    }
}

/* Sleeps make longer gaps, and after each the kernel's sampling by frequency makes shorter ones. So
 * this is the longest of the lengths that many gaps have, to within a quarter.
 */
static gint64
find_usual_gap (gint64 *gaps, int n)
{
  gint64 usual = 0;
  int most = 0;

  qsort (gaps, n, sizeof *gaps, ballast_compare_keys);
  for (int low = 0, high = 0; high < n; high++)
    {
      while (gaps[low] < gaps[high] - gaps[high] / 4)
        low++;

      most = MAX (most, high - low + 1);
      if (high - low + 1 > most * 3 / 4)
        usual = gaps[(low + high) / 2];
    }

  return usual;
}

/* Where the file states no interval. Threads that mostly sleep have longer gaps, so the shortest
 * usual gap of a thread with enough of them stands for all.
 */
static gint64
estimate_tick (const BallastCapture *capture)
{
  gint64 gaps[MAX_GAPS], tick = G_MAXINT64;
  guint32 most = 0;

  for (guint32 i = 0; i < capture->tracks.len; i++)
    most = MAX (most, capture->tracks.items[i].samples.len);

  for (guint32 i = 0; i < capture->tracks.len; i++)
    {
      const BallastTrack *track = &capture->tracks.items[i];
      guint32 step = track->samples.len / MAX_GAPS + 1;
      int n = 0;

      for (guint32 at = 1; track->samples.len > most / 4 && at < track->samples.len; at += step)
        if ((gaps[n] = track->samples.items[at].time - track->samples.items[at - 1].time) > 0)
          n++;

      if (n > 0)
        tick = MIN (tick, find_usual_gap (gaps, n));
    }

  return tick < G_MAXINT64 ? tick : DEFAULT_TICK;
}

void
ballast_builder_settle_tracks (BallastBuilder *self)
{
  BallastCapture *capture = self->capture;
  gint64 start = G_MAXINT64, tick;

  while (self->lacks_times && capture->tracks.len > 0)
    ballast_track_clear (&capture->tracks.items[--capture->tracks.len]);

  for (guint32 i = 0; i < capture->tracks.len; i++)
    {
      sort_samples (&capture->tracks.items[i]);
      start = MIN (start, capture->tracks.items[i].samples.items[0].time);
    }

  tick = capture->origin.interval > 0 ? capture->origin.interval : estimate_tick (capture);
  for (guint32 i = 0; i < capture->tracks.len; i++)
    {
      BallastTrack *track = &capture->tracks.items[i];
      guint32 last = track->samples.len - 1;

      for (guint32 at = 0; at < track->samples.len; at++)
        track->samples.items[at].time -= start;

      part_slices (track);
      track->tick =
          track->is_sliced && capture->origin.interval <= 0 ? 0 : MIN (tick, BALLAST_MAX_TIME);
      capture->timed_metrics |= track->weighed | track->counted;
      capture->end = MAX (capture->end, track->samples.items[last].time +
                                            MAX (ballast_track_get_length (track, last), 1));
    }

  /* No sample is needed to add up to nothing. */
  for (guint i = 0; capture->tracks.len > 0 && i < capture->n_metrics; i++)
    if (self->accounts[i].magnitude == 0)
      capture->timed_metrics |= 1u << i;
}

const BallastTrack *
ballast_capture_get_tracks (BallastCapture *self, guint *n)
{
  *n = self->tracks.len;
  return self->tracks.items;
}

gint64
ballast_capture_get_end (BallastCapture *self)
{
  return self->end;
}

gboolean
ballast_capture_has_times (BallastCapture *self, guint metric)
{
  return (self->timed_metrics >> metric & 1) != 0;
}
