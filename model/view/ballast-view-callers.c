/* The callers and callees of a view's subject, within its scope. */

#include "model/tree/ballast-transform.h"
#include "model/view/ballast-view-steps.h"

static BallastStringId
choose_subject (const BallastView *self)
{
  const BallastTree *tree = self->scope.tree;
  BallastNodeId heaviest = BALLAST_NONE;

  if (self->state->subject != NULL)
    return ballast_tree_lookup_name (tree, self->state->subject);

  for (BallastNodeId node = MAX (self->scope.top, 1); node < tree->nodes[self->scope.top].end;
       node++)
    if (heaviest == BALLAST_NONE ||
        (ballast_tree_is_link (tree, node) == ballast_tree_is_link (tree, heaviest)
             ? tree->self[0][node] > tree->self[0][heaviest]
             : ballast_tree_is_link (tree, node)))
      heaviest = node;

  return heaviest != BALLAST_NONE ? tree->nodes[heaviest].label.name : BALLAST_NONE;
}

void
ballast_view_resolve_callers (BallastView *self)
{
  const BallastTree *tree = self->scope.tree;
  g_autoptr (GArray) subjects =
      ballast_tree_list_outermost (tree, self->scope.top, choose_subject (self));
  BallastPane *panes[] = { &self->callers, &self->callees };

  self->callers.moves = g_new (BallastNodeId, tree->n_nodes);
  self->callees.moves = g_new (BallastNodeId, tree->n_nodes);
  self->callers.tree =
      ballast_tree_get_callers (tree, subjects, self->callers.moves, &self->callers_depth_limit);
  self->callees.tree = ballast_tree_get_callees (tree, subjects, self->callees.moves);
  for (guint i = 0; i < G_N_ELEMENTS (panes) && self->comparison == NULL; i++)
    panes[i]->tints = ballast_legend_dup_tints (&self->colours, panes[i]->tree,
                                                self->filtered->item_nodes, panes[i]->moves);
}
