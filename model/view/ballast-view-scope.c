/* What a view's zoom leaves of the base tree. */

#include "model/tree/ballast-transform.h"
#include "model/view/ballast-view-steps.h"

BallastNodeId
ballast_view_get_additive_top (const BallastView *self)
{
  BallastObjectId object = ballast_tree_get_object (self->pane.tree, self->pane.top);

  if (!self->pane.tree->overlaps || object == BALLAST_NONE)
    return self->pane.top;

  return ballast_tree_find_object (self->filtered->shaped, object);
}

gint64
ballast_view_get_table_total (const BallastView *self)
{
  BallastNodeId top = ballast_view_get_additive_top (self);

  return top == BALLAST_NODE_ROOT
             ? self->total
             : self->filtered->shaped->total[self->comparison != NULL ? BALLAST_COLUMN_B : 0][top];
}

void
ballast_view_resolve_scope (BallastView *self)
{
  const BallastFiltered *filtered = self->filtered;
  BallastNodeId top = ballast_view_get_additive_top (self);
  gboolean is_collapsed = filtered->upright != filtered->base;
  BallastScope *scope = &self->scope;

  if (filtered->shaped_nodes == NULL || top == BALLAST_NODE_ROOT)
    scope->top = top;
  else if (!is_collapsed)
    scope->top = filtered->pivot;

  /* The parts of another shape are whole stacks, which lie all over the base. */
  if (filtered->shaped_nodes != NULL && top != BALLAST_NODE_ROOT &&
      (is_collapsed || top != filtered->shaped->pivot))
    {
      scope->included = g_new (guint8, filtered->base->n_nodes);
      for (BallastNodeId node = 0; node < filtered->base->n_nodes; node++)
        scope->included[node] =
            ballast_tree_contains (filtered->shaped, top, filtered->shaped_nodes[node]);
    }

  scope->tree = scope->included != NULL ? ballast_tree_mask (filtered->base, scope->included)
                                        : ballast_tree_ref (filtered->base);
}

gboolean
ballast_view_shares_scope (const BallastView *self)
{
  return self->pane.top != BALLAST_NODE_ROOT && !self->pane.tree->overlaps;
}

gint64
ballast_view_get_share_base (const BallastView *self)
{
  return ballast_view_shares_scope (self) ? ballast_view_get_table_total (self)
                                          : self->metric->total;
}

GStrv
ballast_view_dup_turned_zoom (const BallastView *self, gboolean inverted)
{
  GStrv path = ballast_tree_dup_path (self->filtered->upright,
                                      self->state->inverted ? self->filtered->pivot
                                                            : ballast_view_get_additive_top (self));

  if (inverted)
    ballast_path_mark_pivot (path, g_strv_length (path));
  return path;
}

GStrv
ballast_view_dup_group_zoom (const BallastView *self)
{
  const BallastTree *tree = self->pane.tree;
  BallastNodeId group = self->state->inverted ? tree->pivot : self->pane.top;

  for (BallastNodeId node = group; node != BALLAST_NODE_ROOT; node = tree->nodes[node].parent)
    if (tree->nodes[node].label.level >= BALLAST_MAX_ATTRIBUTES)
      group = tree->nodes[node].parent;

  return ballast_tree_dup_path (tree, group);
}
