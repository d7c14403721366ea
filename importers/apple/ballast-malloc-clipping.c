/* A terminal or a log cuts long lines, and a stack then loses the frames that matter most:
 *
 *   6 calls for 384 bytes: 0x1000 (Orchard) main | 0x2000 (Orch
 *
 * malloc_history states no total that would give this away.
 */

#include "importers/apple/ballast-malloc-clipping.h"

#define MIN_LINES_AT_MARGIN 3

static gboolean
has_image (BallastSpan frame)
{
  guint64 address;

  return ballast_span_starts_with (frame, "0x") && ballast_span_eat_hex (&frame, &address) &&
         ballast_span_starts_with (frame, " (");
}

gboolean
ballast_malloc_clipping_check (BallastMallocClipping *self, BallastSpan stack, gsize width)
{
  BallastSpan last = stack = ballast_span_trim_start (stack);

  if (stack.len == 0)
    return FALSE;

  ballast_span_cut_last (stack, " | ", NULL, &last);
  self->n_lines++;
  if (width > self->width)
    *self = (BallastMallocClipping){ self->n_lines, width, 0, last.len };
  if (width == self->width)
    {
      self->n_widest++;
      self->last_frames_differ |= last.len != self->last_frame_length;
    }

  return ballast_span_ends_with (stack, " |") || ballast_span_ends_with (stack, "…") ||
         ballast_span_ends_with (stack, "...") ||
         (has_image (stack) && !(has_image (last) && ballast_span_contains (last, ") ")));
}

gboolean
ballast_malloc_clipping_has_margin (const BallastMallocClipping *self)
{
  return self->n_widest >= MIN_LINES_AT_MARGIN && self->n_widest * 2 > self->n_lines &&
         self->last_frames_differ;
}
