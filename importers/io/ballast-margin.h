#pragma once

#include "importers/io/ballast-line-prefix.h"

G_BEGIN_DECLS

/* How much longer than its piece the result of ballast_margin_cutter_cut() can be. */
#define BALLAST_MARGIN_SLACK (BALLAST_MAX_PREFIX_LENGTH + 1)

/* What a logger, a ticket or an editor has put around the lines of a text. Zeroed, it is nothing.
 */
typedef struct
{
  gboolean is_fenced; /* only what lies between Markdown's fences counts */
  guint n_stamps;
  char tag[132];   /* if there is one, other loggers' lines do not count */
  char blanks[33]; /* after all that */

  /* Where the reading has come to. */
  gboolean is_in_fence;
  guint n_blocks;
  guint hanging_width; /* of the latest prefix */
  gboolean is_other_message;
  guint64 n_other_lines;
} BallastMargin;

gboolean ballast_margin_is_empty (const BallastMargin *self);

/* Whether @line opens or closes a block of code in Markdown. */
gboolean ballast_margin_is_fence (BallastSpan line);

/* Takes the margin off the next @line, which has @prefix. FALSE if the line does not count. */
gboolean
ballast_margin_cut_line (BallastMargin *self, const BallastLinePrefix *prefix, BallastSpan *line);

/* Does that to a text that comes in pieces. */
typedef struct _BallastMarginCutter BallastMarginCutter;

BallastMarginCutter *ballast_margin_cutter_new (const BallastMargin *margin);
void ballast_margin_cutter_free (BallastMarginCutter *self);
const BallastMargin *ballast_margin_cutter_get_margin (BallastMarginCutter *self);

/* Replaces the next @size bytes, and gives the new size. Some are held back until @is_last. */
gsize
ballast_margin_cutter_cut (BallastMarginCutter *self, char *text, gsize size, gboolean is_last);

/* The number in the file of a line of the result. */
guint64 ballast_margin_cutter_get_line_number (BallastMarginCutter *self, guint64 number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastMarginCutter, ballast_margin_cutter_free)

G_END_DECLS
