#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* Nanoseconds since a recording's first sample. */
typedef struct
{
  gint64 from;
  gint64 until; /* exclusive */
} BallastRange;

/* Which samples to keep. */
typedef struct
{
  gboolean has_range;
  BallastRange range;
  gboolean is_outside; /* those before and after the range */
  GStrv threads;       /* by name or id; NULL or empty for all */
} BallastExcerpt;

/* What @excerpt keeps, as a capture of its own that has no tracks. A slice that crosses an end of
 * the range is cut there.
 */
BallastCapture *ballast_capture_dup_excerpt (BallastCapture *self, const BallastExcerpt *excerpt);

gboolean ballast_capture_is_excerpt (BallastCapture *self);

/* What @record of the whole became in the excerpt @self, or BALLAST_NONE. In any other capture it
 * is itself.
 */
BallastRecordId ballast_capture_follow_record (BallastCapture *self, BallastRecordId record);

/* Whether it has a thread of that name or id. */
gboolean ballast_capture_has_thread (BallastCapture *self, const char *name);

G_END_DECLS
