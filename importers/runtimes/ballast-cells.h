#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

#define BALLAST_MAX_CELLS 256

/* One row of a table. Start it zeroed. */
typedef struct
{
  BallastSpan items[BALLAST_MAX_CELLS];
  guint len; /* without the empty ones at the end */
  GString *unquoted;
} BallastCells;

typedef enum
{
  BALLAST_CELLS_WHOLE,
  BALLAST_CELLS_OPEN_QUOTE,  /* the last cell goes on in the next line */
  BALLAST_CELLS_STRAY_QUOTE, /* text follows a closing quote, so that cell was taken literally */
} BallastCellsState;

/* Splits @row and trims the cells. Unless @separator is a tab, they may be quoted
 * as in RFC 4180. They are valid until @row changes or the next split.
 */
BallastCellsState ballast_cells_split (BallastCells *self, BallastSpan row, char separator);
void ballast_cells_clear (BallastCells *self);

/* Empty past the end. */
static inline BallastSpan
ballast_cells_get (const BallastCells *self, guint position)
{
  return position < self->len ? self->items[position] : ballast_span ("");
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastCells, ballast_cells_clear)

G_END_DECLS
