#pragma once

#include "model/capture/ballast-excerpt.h"
#include "model/tree/ballast-tree.h"

G_BEGIN_DECLS

/* One thread's stacks in time order, as nodes of a tree. Its time is cut into slices, each a sample
 * or a pause. A call is a run of slices that lie within one node. Once it is indexed it never
 * changes, any thread may read it, and a query takes logarithmic time.
 */

typedef struct
{
  gint64 start;       /* it ends where the next starts */
  BallastNodeId node; /* of a pause: what goes on through it, or BALLAST_NONE */
  guint32 depth : 30; /* how many rows its stack fills */
  guint32 is_found : 1;
  guint32 is_pause : 1;
} BallastSlice;

typedef struct
{
  BallastNodeId node;
  guint32 first, end; /* slices */
} BallastCall;

#define BALLAST_CALLS_LEVELS 8

typedef struct
{
  BallastStringId thread; /* BALLAST_NONE if no thread has samples */
  BallastStringId thread_id;
  guint n_threads;    /* that it was chosen from */
  gboolean has_hitch; /* it was chosen for that */

  BallastRange range;
  gint64 tick; /* 0 if calls were traced */
  const BallastTree *tree;
  BallastNodeId base;   /* above the first row */
  guint32 depth;        /* the most of any slice */
  BallastSlice *slices; /* from the start of the range; the last is an empty pause */
  guint32 n_slices;
  struct _BallastSliceSummary *summaries[BALLAST_CALLS_LEVELS];
} BallastCalls;

/* Sets each slice's depth, and makes the queries work. @found may be NULL,
 * or has a byte for each node that a search matches.
 */
void ballast_calls_index (BallastCalls *self, const guint8 *found);
void ballast_calls_free (BallastCalls *self);

/* The slice in which @time lies. */
guint32 ballast_calls_find_slice (const BallastCalls *self, gint64 time);

/* The call of @node that @slice is in. With the end of the slices, or another stack, it is empty.
 */
BallastCall ballast_calls_get (const BallastCalls *self, guint32 slice, BallastNodeId node);

/* 1 for a node of the first row. This and the next climb the stack. */
guint32 ballast_calls_get_depth (const BallastCalls *self, BallastNodeId node);

/* The call that @slice has at @depth, from 1 up to its own. */
BallastCall ballast_calls_get_at_depth (const BallastCalls *self, guint32 slice, guint32 depth);

/* The nearest slice deeper than @depth: from @from on, or with a @direction of -1 before it. Or
 * BALLAST_NONE.
 */
guint32
ballast_calls_find_deeper (const BallastCalls *self, guint32 from, int direction, guint32 depth);

/* The slice from @first up to @end that should least be overlooked: the deepest, and rather one
 * that the search found.
 */
guint32 ballast_calls_find_peak (const BallastCalls *self, guint32 first, guint32 end);

/* Linear. It is empty if the thread has none. */
BallastCall ballast_calls_find_longest (const BallastCalls *self, BallastNodeId node);

static inline BallastRange
ballast_calls_get_range (const BallastCalls *self, BallastCall call)
{
  return (BallastRange){ self->slices[call.first].start, self->slices[call.end].start };
}

static inline gint64
ballast_calls_get_duration (const BallastCalls *self, BallastCall call)
{
  return self->slices[call.end].start - self->slices[call.first].start;
}

G_END_DECLS
