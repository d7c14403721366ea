#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* Watches one-line stacks for having been cut at a margin. Start with a zeroed one. */
typedef struct
{
  gsize n_lines;
  gsize width; /* of the widest lines, which the rest is about */
  gsize n_widest;
  gsize last_frame_length;
  gboolean last_frames_differ;
} BallastMallocClipping;

/* Whether @stack, which ends a line of @width bytes, stops in the middle of a frame. */
gboolean
ballast_malloc_clipping_check (BallastMallocClipping *self, BallastSpan stack, gsize width);

/* Whether the lines so far end at one column more often than chance allows. */
gboolean ballast_malloc_clipping_has_margin (const BallastMallocClipping *self);

G_END_DECLS
