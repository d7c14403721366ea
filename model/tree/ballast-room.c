#include "model/tree/ballast-room.h"

#include "model/graph/ballast-graph.h"

/* A stack, a record or a block may become a node, and a name a row. */
#define BYTES_PER_ITEM 160
#define BYTES_PER_EDGE 24

guint64
ballast_capture_estimate_work (BallastCapture *capture)
{
  const BallastStrings *strings = ballast_capture_get_strings (capture);
  BallastGraph *graph = ballast_capture_get_graph (capture);
  guint64 n_items = (guint64) ballast_capture_get_stacks (capture)->stacks.len +
                    ballast_capture_get_n_records (capture) + ballast_strings_get_n (strings);
  guint n_blocks, n_regions;

  ballast_capture_get_blocks (capture, &n_blocks);
  ballast_capture_get_regions (capture, &n_regions);
  n_items += (guint64) n_blocks + n_regions + (graph != NULL ? graph->n_objects : 0);

  /* A comparison and a series copy the names, into an array that doubles. */
  return n_items * BYTES_PER_ITEM + 2 * (guint64) ballast_strings_get_size (strings) +
         (graph != NULL ? (guint64) graph->held.starts[graph->n_objects] * BYTES_PER_EDGE : 0);
}
