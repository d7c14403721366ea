#include "importers/interchange/ballast-trace-calls.h"

#include "importers/recording/ballast-slicer.h"

/* A start and a length that are each rounded to microseconds can put an end this far off. */
#define ROUNDING 2000

typedef struct
{
  gint64 end;
  BallastStackId stack;
} Open;

typedef struct
{
  BallastBuilder *builder;
  const BallastStringId *texts;
  BallastTrack *track;
  BallastSlicer slicer;
  BALLAST_ARRAY (Open) open; /* from the root, which never ends */
  gint64 now;
} Nester;

static int
compare_starts (gconstpointer a, gconstpointer b, gpointer unused)
{
  const BallastCall *first = a, *second = b;

  return (first->start > second->start) - (first->start < second->start);
}

static int
compare_extents (gconstpointer a, gconstpointer b, gpointer unused)
{
  const BallastCall *first = a, *second = b;

  return first->start != second->start ? compare_starts (a, b, NULL)
                                       : (first->end < second->end) - (first->end > second->end);
}

/* Of two calls with the same times the first is taken for the caller, which is wrong where each
 * is written as it ends, as Clang does.
 */
static void
put_callers_first (BallastCalls *self)
{
  BallastCall *calls = self->items;
  gint64 votes = 0;

  for (guint32 i = 1; i < self->len; i++)
    {
      if (calls[i - 1].part != BALLAST_CALL_WHOLE || calls[i].part != BALLAST_CALL_WHOLE)
        return;
      votes += (calls[i].start < calls[i - 1].start) - (calls[i].end < calls[i - 1].end);
    }

  for (guint32 i = 0; votes > 0 && i < self->len / 2; i++)
    {
      BallastCall first = calls[i];

      calls[i] = calls[self->len - 1 - i];
      calls[self->len - 1 - i] = first;
    }
}

static void
pair_ends (BallastCalls *self, BallastBuilder *builder, BallastCallFaults *faults)
{
  BALLAST_ARRAY (guint32) begun = { 0 };
  BallastCall *calls = self->items;
  gint64 last = G_MININT64;
  guint32 n_kept = 0;

  g_qsort_with_data (calls, (int) self->len, sizeof *calls, compare_starts, NULL);
  for (guint32 i = 0; i < self->len; i++)
    {
      last = MAX (last, calls[i].end != BALLAST_NO_END ? calls[i].end : calls[i].start);
      if (calls[i].part == BALLAST_CALL_BEGIN)
        ballast_check_memory (builder, ballast_array_append (&begun, n_kept));

      if (calls[i].part != BALLAST_CALL_END)
        calls[n_kept++] = calls[i];
      else if (begun.len > 0)
        calls[begun.items[--begun.len]].end = calls[i].start;
      else
        faults->n_unbegun++;
    }

  self->len = n_kept;
  for (guint32 i = 0; i < self->len; i++)
    if (calls[i].end == BALLAST_NO_END)
      {
        calls[i].end = last;
        faults->n_unended++;
      }

  g_free (begun.items);
}

static Open
get_innermost (const Nester *self)
{
  return self->open.items[self->open.len - 1];
}

static void
add_slice (Nester *self, BallastStackId stack, gint64 length)
{
  ballast_track_add (self->track, self->builder, self->now,
                     ballast_builder_add_record (self->builder, stack, self->texts, &length),
                     length);
}

static void
run_until (Nester *self, gint64 time)
{
  BallastStackId stack = get_innermost (self).stack, caller;

  if (ballast_builder_has_failed (self->builder))
    return;

  caller = ballast_slicer_step (&self->slicer, ballast_builder_get_stacks (self->builder), stack,
                                time > self->now);
  if (caller != BALLAST_NONE)
    add_slice (self, caller, 0);
  if (time > self->now && stack != BALLAST_STACK_ROOT)
    add_slice (self, stack, time - self->now);
  self->now = time;
}

/* A call that crosses the end of an open one is cut there if most of it is inside. If not, it
 * ends that one early. Gives how much time that moved.
 */
static gint64
enter (Nester *self, BallastCall call)
{
  Open outer = get_innermost (self);
  gint64 moved = 0;

  for (; outer.end <= call.start ||
         (call.end > outer.end && call.end - outer.end > outer.end - call.start);
       outer = get_innermost (self))
    {
      moved = MAX (moved, outer.end - call.start);
      run_until (self, MIN (outer.end, call.start));
      self->open.len--;
    }

  run_until (self, call.start);
  ballast_check_memory (
      self->builder,
      ballast_array_append (
          &self->open, (Open){ MIN (call.end, outer.end),
                               ballast_builder_push (self->builder, outer.stack, call.frame) }));
  return MAX (moved, call.end - MIN (call.end, outer.end));
}

void
ballast_calls_add_up (BallastCalls *self,
                      BallastBuilder *builder,
                      const BallastStringId *texts,
                      BallastTrack *track,
                      BallastCallFaults *faults)
{
  Nester nester = { builder, texts, track, .now = -BALLAST_MAX_TIME };

  put_callers_first (self);
  pair_ends (self, builder, faults);
  g_qsort_with_data (self->items, (int) self->len, sizeof *self->items, compare_extents, NULL);

  ballast_check_memory (builder, ballast_array_append (&nester.open, (Open){ BALLAST_NO_END }));
  for (guint32 i = 0; i < self->len && !ballast_builder_has_failed (builder); i++)
    faults->n_overlapping += enter (&nester, self->items[i]) > ROUNDING;
  for (; nester.open.len > 1; nester.open.len--)
    run_until (&nester, get_innermost (&nester).end);

  g_free (nester.open.items);
  g_free (self->items);
  *self = (BallastCalls){ 0 };
}
