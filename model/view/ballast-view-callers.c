/* The callers and callees of a view's subject, within its scope. */

#include <glib/gi18n.h>

#include "model/base/ballast-names.h"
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

static void
explain_group (BallastView *self)
{
  const BallastTree *tree = self->callers.tree;
  g_autofree char *name = NULL;

  if (tree->n_nodes == 1 || ballast_tree_is_link (tree, 1))
    return;

  name = ballast_name_shorten (ballast_tree_get_name (tree, 1), BALLAST_NAME_BRIEF);
  g_ptr_array_add (self->notes,
                   g_strdup_printf (tree->nodes[1].end > 2
                                        ? _ ("“%s” is a group, not a frame. These are its stacks, "
                                             "with the innermost frames next to it.")
                                        : _ ("“%s” has no stacks."),
                                    name));
}

void
ballast_view_resolve_callers (BallastView *self)
{
  const BallastTree *tree = self->scope.tree;
  g_autoptr (GArray) subjects =
      ballast_tree_list_outermost (tree, self->scope.top, choose_subject (self));
  BallastPane *panes[] = { &self->callers, &self->callees };
  guint32 depth_limit;

  self->callers.moves = g_new (BallastNodeId, tree->n_nodes);
  self->callees.moves = g_new (BallastNodeId, tree->n_nodes);
  self->callers.tree = ballast_tree_get_callers (tree, subjects, self->callers.moves, &depth_limit);
  self->callees.tree = ballast_tree_get_callees (tree, subjects, self->callees.moves);
  for (guint i = 0; i < G_N_ELEMENTS (panes) && self->comparison == NULL; i++)
    panes[i]->tints = ballast_legend_dup_tints (&self->colours, panes[i]->tree,
                                                self->filtered->item_nodes, panes[i]->moves);

  explain_group (self);
  if (depth_limit > 0)
    g_ptr_array_add (
        self->notes,
        g_strdup_printf (_ ("Callers more than %u levels up are left out."), depth_limit));
}
