#pragma once

#include "model/view/ballast-selection.h"
#include "model/words/ballast-table-columns.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_ROW_MODEL (ballast_row_model_get_type ())

/* The lines of the table for one view: its rows, or the open part of its tree.
 * Items are empty placeholders, made on demand; ask the model by position.
 */
G_DECLARE_FINAL_TYPE (BallastRowModel, ballast_row_model, BALLAST, ROW_MODEL, GObject)

/* As a column to sort by. */
#define BALLAST_SORT_BY_NAME BALLAST_MAX_TABLE_COLUMNS
#define BALLAST_SORT_AS_USUAL (BALLAST_SORT_BY_NAME + 1)

typedef struct
{
  guint column;
  gboolean is_reversed; /* figures fall and names rise, unless reversed */
  gboolean lists_unchanged;
} BallastSortOrder;

typedef struct
{
  guint32 id; /* a row or a node: the index into a column's values */
  guint32 depth;
} BallastLine;

/* Slow; may be called in any thread. A tree is always heaviest first. */
BallastRowModel *
ballast_row_model_new (const BallastView *view, gboolean as_tree, BallastSortOrder order);

const BallastTableColumns *ballast_row_model_get_columns (BallastRowModel *self);

BallastLine ballast_row_model_get_line (BallastRowModel *self, guint position);
char *ballast_row_model_dup_title (BallastRowModel *self, guint position);
BallastTint ballast_row_model_get_tint (BallastRowModel *self, guint position);
BallastSelection ballast_row_model_get_selection (BallastRowModel *self, guint position);

gboolean ballast_row_model_can_expand (BallastRowModel *self, guint position);
gboolean ballast_row_model_is_expanded (BallastRowModel *self, guint position);
void ballast_row_model_set_expanded (BallastRowModel *self, guint position, gboolean is_expanded);

/* The position of @selection, opening the tree down to it; G_MAXUINT without one. */
guint ballast_row_model_reveal (BallastRowModel *self, BallastSelection selection);

G_END_DECLS
