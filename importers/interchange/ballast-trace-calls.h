#pragma once

#include "model/capture/ballast-samples.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_CALL_WHOLE,
  BALLAST_CALL_BEGIN,
  BALLAST_CALL_END,
} BallastCallPart;

#define BALLAST_NO_END G_MAXINT64

typedef struct
{
  gint64 start;
  gint64 end; /* BALLAST_NO_END unless it is whole and has ended */
  BallastFrameId frame;
  BallastCallPart part;
} BallastCall;

/* The traced calls of one thread, in the file's order. */
typedef BALLAST_ARRAY (BallastCall) BallastCalls;

typedef struct
{
  gint64 n_unended, n_unbegun, n_overlapping;
} BallastCallFaults;

/* Nests @self by time, and gives each call's self time to the builder's first metric and to
 * @track. Empties @self.
 */
void ballast_calls_add_up (BallastCalls *self,
                           BallastBuilder *builder,
                           const BallastStringId *texts,
                           BallastTrack *track,
                           BallastCallFaults *faults);

G_END_DECLS
