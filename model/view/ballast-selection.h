#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* One node, or every occurrence of its name, as a row of the flat table stands for. */
typedef struct
{
  BallastTree *tree;  /* NULL when nothing is selected */
  BallastNodeId node; /* BALLAST_NONE when the name is selected */
  BallastStringId name;
} BallastSelection;

/* Both borrow @tree; ballast_selection_set() makes a selection that owns it. */
BallastSelection ballast_select_node (const BallastTree *tree, BallastNodeId node);
BallastSelection ballast_select_name (const BallastTree *tree, BallastStringId name);

void ballast_selection_set (BallastSelection *self, BallastSelection other);
void ballast_selection_clear (BallastSelection *self);

/* NULL for nothing and for the root. */
const char *ballast_selection_get_name (BallastSelection self);

/* The same thing in another view: the same block, path or name, if that is within the zoom. It
 * borrows from @view. */
BallastSelection ballast_selection_carry (BallastSelection self, const BallastView *view);

/* The selected node of @view's pane, or the heaviest in view with the selected name; else
 * BALLAST_NONE. */
BallastNodeId ballast_selection_find_node (BallastSelection self, const BallastView *view);

/* The callers chart draws every occurrence of a name, so there one occurrence stands for all. */
BallastSelection ballast_selection_as_drawn (BallastSelection self, const BallastView *view);

/* In a comparison, the occurrence of @name within @top that changed most, or BALLAST_NONE. */
BallastNodeId
ballast_tree_find_most_changed (const BallastTree *tree, BallastNodeId top, BallastStringId name);

G_END_DECLS
