#pragma once

#include "model/capture/ballast-capture.h"
#include "model/graph/ballast-graph.h"

G_BEGIN_DECLS

/* What a capture knows of one block, region or class. It borrows from the capture. */
typedef struct
{
  BallastObjectName id; /* empty when a class has no known instance */
  const char *class_name;
  gint64 size;
  gint64 n_instances;          /* when a class was asked for; else BALLAST_UNKNOWN */
  gint64 class_size;           /* likewise */
  BallastObjectId object;      /* BALLAST_NONE without a graph */
  const BallastRegion *region; /* that it lies in, or NULL */
  BallastStackId stack;        /* that allocated it; may be empty */
  BallastObjectName address;   /* empty unless the id is an index that stands for one */
} BallastWhy;

/* @query is a block index, an address (also one inside a block or region), or the name of a
 * class or region type, which stands for the instance that holds the most. Slow.
 */
gboolean
ballast_why (BallastCapture *capture, const char *query, BallastWhy *answer, GError **error);

/* The names in its stack, outermost first. They are the capture's. */
GPtrArray *ballast_why_list_frames (const BallastWhy *self, BallastCapture *capture);

G_END_DECLS
