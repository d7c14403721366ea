/* The calls of one thread in time order, as nodes of the pane. */

#include "model/capture/ballast-samples.h"
#include "model/view/ballast-view-steps.h"

/* Where a track has got to within the range. */
/* A busy phone takes the CPU from a thread all the time, which would cut each bar to shreds. */
#define SHORT_PAUSE 4000000

typedef struct
{
  const BallastTrack *track;
  guint32 at, end;
} Reader;

typedef struct
{
  const BallastView *view;
  BallastCapture *whole;
  BallastCalls *calls;
  BallastNodeId *nodes; /* by record of the whole; BALLAST_NONE for what is not in the pane */
  GArray *readers;
} Sorter;

static void
place_records (Sorter *self)
{
  const BallastView *view = self->view;

  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (self->whole); record++)
    {
      BallastRecordId kept = ballast_capture_follow_record (view->capture, record);
      BallastNodeId node =
          kept != BALLAST_NONE ? ballast_filtered_find_item (view->filtered, kept) : BALLAST_NONE;

      self->nodes[record] =
          ballast_tree_contains (view->pane.tree, view->pane.top, node) ? node : BALLAST_NONE;
    }
}

/* They take the samples that an excerpt counts. */
static void
open_readers (Sorter *self)
{
  guint n_tracks, metric = ballast_choose_metric (self->whole, self->view->metric->name, NULL);
  const BallastTrack *tracks = ballast_capture_get_tracks (self->whole, &n_tracks);

  for (const BallastTrack *track = tracks; track < tracks + n_tracks; track++)
    if ((track->weighed | track->counted) >> metric & 1)
      {
        Reader reader = { track, ballast_track_find (track, self->calls->range.from),
                          ballast_track_find (track, self->calls->range.until) };

        if (track->is_sliced && reader.at > 0 &&
            ballast_track_get_end (track, reader.at - 1) > self->calls->range.from)
          reader.at--;
        g_array_append_val (self->readers, reader);
      }
}

/* A thread that only waits still has some. */
static gint64
measure_work (const Sorter *self, Reader reader)
{
  BallastRange range = self->calls->range;
  gint64 work = 0;

  for (; reader.at < reader.end; reader.at++)
    if (self->nodes[reader.track->samples.items[reader.at].record] != BALLAST_NONE)
      work += MIN (ballast_track_get_end (reader.track, reader.at), range.until) -
              MAX (reader.track->samples.items[reader.at].time, range.from);

  return reader.track->is_waiting ? work > 0 : work;
}

static void
choose_thread (Sorter *self)
{
  BallastCalls *calls = self->calls;
  const GArray *hitches = self->view->hitches != NULL ? self->view->hitches->hitches : NULL;
  g_autofree double *works =
      g_new0 (double, ballast_strings_get_n (ballast_capture_get_strings (self->whole)));
  double most = 0;

  for (guint i = 0; i < self->readers->len; i++)
    {
      Reader reader = g_array_index (self->readers, Reader, i);
      gint64 work = measure_work (self, reader);

      calls->n_threads += work > 0 && works[reader.track->id] == 0;
      works[reader.track->id] += (double) work;
      if (works[reader.track->id] > most)
        {
          most = works[reader.track->id];
          calls->thread = reader.track->thread;
          calls->thread_id = reader.track->id;
        }
    }

  for (guint i = 0; hitches != NULL && i < hitches->len && !calls->has_hitch; i++)
    {
      const BallastHitch *hitch = &g_array_index (hitches, BallastHitch, i);

      calls->has_hitch = works[hitch->thread_id] > 0 && hitch->start < calls->range.until &&
                         hitch->start + hitch->duration > calls->range.from;
      if (calls->has_hitch)
        {
          calls->thread = hitch->thread;
          calls->thread_id = hitch->thread_id;
        }
    }

  for (guint i = self->readers->len; i-- > 0;)
    if (g_array_index (self->readers, Reader, i).track->id != calls->thread_id)
      g_array_remove_index_fast (self->readers, i);
    else
      calls->tick = MAX (calls->tick, g_array_index (self->readers, Reader, i).track->tick);
}

/* The one with the earliest sample, or NULL. */
static Reader *
find_next (const Sorter *self)
{
  Reader *next = NULL;

  for (guint i = 0; i < self->readers->len; i++)
    {
      Reader *reader = &g_array_index (self->readers, Reader, i);

      if (reader->at < reader->end &&
          (next == NULL || reader->track->samples.items[reader->at].time <
                               next->track->samples.items[next->at].time))
        next = reader;
    }

  return next;
}

/* A sample of no length parts two calls that touch. It weighs nothing, so the tree may lack it:
 * it lies above the @node of the record @before it, by the frames that it does not share.
 */
static BallastNodeId
place_return (const Sorter *self,
              BallastRecordId record,
              BallastRecordId before,
              BallastNodeId node)
{
  const BallastPane *pane = &self->view->pane;
  const BallastStacks *stacks = ballast_capture_get_stacks (self->whole);
  BallastStackId outer = ballast_capture_get_record_stacks (self->whole)[record];
  BallastStackId inner = ballast_capture_get_record_stacks (self->whole)[before];

  while (inner != outer && node != BALLAST_NONE)
    if (inner < outer)
      outer = stacks->stacks.items[outer].parent;
    else
      {
        BallastStack left = stacks->stacks.items[inner];

        if (pane->tree->nodes[node].label.name == stacks->frames.items[left.frame].name)
          node = node != pane->top ? pane->tree->nodes[node].parent : BALLAST_NONE;
        inner = left.parent;
      }

  return node;
}

static void
add_slice (BallastCalls *calls, gint64 start, BallastNodeId node)
{
  calls->slices[calls->n_slices++] = (BallastSlice){ start, node };
}

/* The calls that both @before and @after are in go on through it. Either may be BALLAST_NONE. */
static void
add_pause (BallastCalls *calls, gint64 start, BallastNodeId before, BallastNodeId after)
{
  BallastNodeId node = after != BALLAST_NONE ? before : BALLAST_NONE;

  while (node != BALLAST_NONE && !ballast_tree_contains (calls->tree, node, after))
    node = calls->tree->nodes[node].parent;

  calls->slices[calls->n_slices++] = (BallastSlice){ start, node, .is_pause = TRUE };
}

static void
add_slices (Sorter *self)
{
  BallastCalls *calls = self->calls;
  const BallastTrack *last_track = NULL;
  BallastRecordId last_record = 0;
  BallastNodeId node = BALLAST_NONE;
  gint64 end = calls->range.from;

  for (Reader *reader; (reader = find_next (self)) != NULL; reader->at++)
    {
      const BallastTrack *track = reader->track;
      BallastSample sample = track->samples.items[reader->at];
      gint64 start = MAX (sample.time, calls->range.from);

      /* Between a sleep and the nearest sample or sleep, the thread ran unseen. */
      gboolean goes_on = last_track != NULL && (track != last_track || track->is_waiting) &&
                         (start - end) / 2 < calls->tick;

      if (goes_on && last_track->is_sliced)
        start = MIN (start, end);
      if (!goes_on && start > end)
        add_pause (calls, end,
                   !track->is_sliced && start - end <= SHORT_PAUSE ? node : BALLAST_NONE,
                   self->nodes[sample.record]);

      node = self->nodes[sample.record] == BALLAST_NONE && start <= end &&
                     ballast_track_get_length (track, reader->at) == 0
                 ? place_return (self, sample.record, last_record, node)
                 : self->nodes[sample.record];
      add_slice (calls, start, node);

      end = MIN (ballast_track_get_end (track, reader->at), calls->range.until);
      last_track = track;
      last_record = sample.record;
    }

  add_slice (calls, end, BALLAST_NONE);
  add_slice (calls, calls->range.until, BALLAST_NONE);
}

/* The node above the first row. Groups that hold all the samples, such as the thread, get no row.
 */
static BallastNodeId
find_base (const BallastCalls *calls, BallastNodeId top)
{
  const BallastTree *tree = calls->tree;
  BallastNodeId least = BALLAST_NONE, most = 0, base;

  for (guint32 i = 0; i < calls->n_slices; i++)
    if (calls->slices[i].node != BALLAST_NONE)
      {
        least = MIN (least, calls->slices[i].node);
        most = MAX (most, calls->slices[i].node);
      }

  base = least != BALLAST_NONE ? tree->nodes[least].parent : top;
  while (base > top && (ballast_tree_is_link (tree, base) || tree->nodes[base].end <= most))
    base = tree->nodes[base].parent;

  return ballast_tree_is_link (tree, top) ? tree->nodes[top].parent : base;
}

gboolean
ballast_view_resolve_calls (BallastView *self, GError **error)
{
  const BallastTree *tree = self->pane.tree;
  g_autoptr (GArray) readers = g_array_new (FALSE, FALSE, sizeof (Reader));
  g_autofree guint8 *found = self->search != NULL ? g_new (guint8, tree->n_nodes) : NULL;
  BallastCapture *whole = ballast_cut_get_whole (self->cut);
  g_autofree BallastNodeId *nodes = g_new (BallastNodeId, ballast_capture_get_n_records (whole));
  Sorter sorter = { self, whole, g_new (BallastCalls, 1), nodes, readers };
  gsize n_slices = 2;

  self->calls = sorter.calls;
  *self->calls = (BallastCalls){ BALLAST_NONE, BALLAST_NONE, .tree = tree,
                                 .range = ballast_cut_clamp (self->cut, &self->cut->excerpt) };
  place_records (&sorter);
  open_readers (&sorter);
  choose_thread (&sorter);

  /* Each sample may follow a pause. What stays untouched takes no memory. */
  for (guint i = 0; i < readers->len; i++)
    n_slices += (gsize) 2 *
                (g_array_index (readers, Reader, i).end - g_array_index (readers, Reader, i).at);
  if (!ballast_check_room (n_slices * sizeof (BallastSlice), error))
    return FALSE;

  self->calls->slices = g_new (BallastSlice, n_slices);
  add_slices (&sorter);
  for (BallastNodeId node = 0; found != NULL && node < tree->n_nodes; node++)
    found[node] = ballast_search_matches (self->search, tree, node);
  self->calls->base = find_base (self->calls, self->pane.top);
  ballast_calls_index (self->calls, found);
  return TRUE;
}
