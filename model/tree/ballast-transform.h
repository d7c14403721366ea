#pragma once

#include "model/tree/ballast-tree.h"

G_BEGIN_DECLS

/* Each makes a tree from a tree. @moves has room for an entry per old node and gets
 * the new node that holds that node's self, or BALLAST_NONE.
 * @names has a byte for each string, non-zero for the names to act on.
 */
typedef BallastTree *(*BallastTransform) (const BallastTree *tree,
                                          const guint8 *names,
                                          BallastNodeId *moves);

/* Leaves out those nodes and all below them. */
BallastTree *ballast_tree_drop (const BallastTree *tree, const guint8 *names, BallastNodeId *moves);

/* Keeps only what is at or below them, with their outermost occurrences merged at the top. */
BallastTree *
ballast_tree_focus (const BallastTree *tree, const guint8 *names, BallastNodeId *moves);

/* Charges them to their parents. */
BallastTree *
ballast_tree_merge (const BallastTree *tree, const guint8 *names, BallastNodeId *moves);

/* Cuts every loop out of a path: a > b > a > c becomes a > c. Ignores @names. */
BallastTree *ballast_tree_collapse_recursion (const BallastTree *tree,
                                              const guint8 *names,
                                              BallastNodeId *moves);

/* Reverses every path below @pivot; blocks become their classes there. An inverted tree can be
 * the square of the original, so paths may be cut: @depth_limit gets where, or 0.
 */
BallastTree *ballast_tree_invert (const BallastTree *tree,
                                  BallastNodeId pivot,
                                  BallastNodeId *moves,
                                  guint32 *depth_limit);

/* These two start at @subjects, as ballast_tree_list_outermost() gives them, and follow only links.
 * A group has no callees, and for its callers it has the stacks of all that is in it.
 */
BallastTree *ballast_tree_get_callers (const BallastTree *tree,
                                       const GArray *subjects,
                                       BallastNodeId *moves,
                                       guint32 *depth_limit);
BallastTree *
ballast_tree_get_callees (const BallastTree *tree, const GArray *subjects, BallastNodeId *moves);

/* The same nodes, of which only those with a byte set in @included keep their self. Siblings may
 * then be out of order, so it is not for a picture.
 */
BallastTree *ballast_tree_mask (const BallastTree *tree, const guint8 *included);

/* The most bytes that inverting @tree takes, or finding callers and callees in it. */
guint64 ballast_tree_estimate_inversion (const BallastTree *tree);

G_END_DECLS
