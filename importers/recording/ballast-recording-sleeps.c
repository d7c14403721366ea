/* Keeps the time that threads slept apart from the time that they ran. */

#include "importers/recording/ballast-recording-sleeps.h"

#include <stdlib.h>

#include "importers/recording/ballast-android-names.h"
#include "model/base/ballast-sort.h"

typedef struct
{
  guint64 weight;
  gint64 n_samples;
} WeightCount;

static int
compare_moments (gconstpointer a, gconstpointer b)
{
  const Moment *first = a, *second = b;

  if (first->tid != second->tid)
    return first->tid > second->tid ? 1 : -1;
  if (first->time != second->time)
    return first->time > second->time ? 1 : -1;

  /* A thread that wakes and sleeps at one instant is asleep after it. */
  return (first->sleep < second->sleep) - (first->sleep > second->sleep);
}

static void
measure_gaps (BallastRecording *self)
{
  const Moment *moments = self->moments.items;

  if (self->moments.len > 0)
    qsort (self->moments.items, self->moments.len, sizeof (Moment), compare_moments);

  for (guint32 i = 0; i + 1 < self->moments.len; i++)
    if (moments[i].sleep != BALLAST_NONE && moments[i + 1].tid == moments[i].tid)
      {
        Tally *tally = &self->tallies.items[moments[i].sleep];
        guint64 length = moments[i + 1].time - moments[i].time;

        add_value (self, &tally->values[METRIC_OFF_CPU], length);
        if (length > 0)
          ballast_track_add (&self->threads.items[tally->thread].sleeps, self->builder,
                             (gint64) moments[i].time, moments[i].sleep, (gint64) length);
      }
}

/* The scripts' modes "on-off-cpu" and "off-cpu" give each switch the length of its sleep. */
static void
take_weighed_switches (BallastRecording *self)
{
  Tally *tallies = self->tallies.items;
  gboolean are_weighed = FALSE;
  guint64 previous = 0;

  for (guint32 i = 0; i < self->tallies.len; i++)
    if (tallies[i].weight > 0 && is_sleep_event (self, tallies[i].event))
      {
        are_weighed |=
            self->states_weighed_sleeps || (previous > 0 && tallies[i].weight != previous);
        previous = tallies[i].weight;
      }

  self->is_off_cpu |= are_weighed;
  for (guint32 i = 0; are_weighed && i < self->tallies.len; i++)
    if (is_sleep_event (self, tallies[i].event))
      {
        tallies[i].values[METRIC_OFF_CPU] = tallies[i].values[METRIC_EVENTS];
        tallies[i].values[METRIC_EVENTS] = tallies[i].values[METRIC_SAMPLES];
      }
}

void
ballast_recording_measure_sleeps (BallastRecording *self)
{
  measure_gaps (self);
  take_weighed_switches (self);
}

/* The kernel's clocks fire at a fixed period, so all their samples weigh the same. 0 if no weight
 * stands out.
 */
static guint64
find_clock_period (GArray *counts)
{
  const WeightCount *items = (const WeightCount *) counts->data;
  WeightCount usual = { 0 }, run = { 0 };
  gint64 n_near = 0;

  g_array_sort (counts, ballast_compare_keys);
  for (guint i = 0; i < counts->len; i++)
    {
      if (items[i].weight != run.weight)
        run = (WeightCount){ items[i].weight, 0 };
      run.n_samples += items[i].n_samples;
      if (run.n_samples > usual.n_samples)
        usual = run;
    }

  /* Measured times also repeat, but among many that are almost equal. */
  for (guint i = 0; i < counts->len; i++)
    if (items[i].weight != usual.weight &&
        MAX (items[i].weight, usual.weight) - MIN (items[i].weight, usual.weight) <
            usual.weight / 50)
      n_near += items[i].n_samples;

  return usual.n_samples > MAX (n_near, 1) ? usual.weight : 0;
}

/* The scripts' default mode gives sleeps the clock's name. Before they had modes, every sample
 * weighed the time to its thread's next one, whatever the event.
 */
void
ballast_recording_part_sleeps (BallastRecording *self, const char *event)
{
  g_autoptr (GArray) counts = g_array_new (FALSE, FALSE, sizeof (WeightCount));
  gboolean varies = FALSE, is_clock = ballast_android_is_clock_event (ballast_span (event));
  Tally *tallies = self->tallies.items;
  guint64 period;

  for (guint32 i = 0; i < self->tallies.len; i++)
    if (self->is_chosen[tallies[i].event])
      {
        WeightCount count = { tallies[i].weight, tallies[i].values[METRIC_SAMPLES] };

        g_array_append_val (counts, count);
        varies |= count.weight != g_array_index (counts, WeightCount, 0).weight;
      }

  if (self->states_weighed_sleeps ? is_clock && !varies : !varies || self->n_samples < 3)
    return;

  period = find_clock_period (counts);
  self->is_wall = period == 0;
  self->is_off_cpu = period > 0;
  ballast_builder_warn (
      self->builder,
      self->is_wall
          ? _ ("The text mixes sleep with running time (--trace-offcpu), and the two cannot be "
               "told apart. The values are wall time; for CPU time, open the perf.data.")
          : _ ("The text lists sleep among the clock's samples (--trace-offcpu). Samples that are "
               "not exactly one period long are counted as off-CPU time, not as CPU time."));

  for (guint32 i = 0; period > 0 && i < self->tallies.len; i++)
    if (self->is_chosen[tallies[i].event] && tallies[i].weight != period)
      {
        tallies[i].values[METRIC_OFF_CPU] = tallies[i].values[METRIC_EVENTS];
        tallies[i].values[METRIC_EVENTS] = tallies[i].values[METRIC_SAMPLES] = 0;
      }
}
