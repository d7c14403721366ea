/* What a view's zoom leaves of the base tree, and how figures say that they are of it. */

#include <glib/gi18n.h>

#include "model/base/ballast-names.h"
#include "model/tree/ballast-transform.h"
#include "model/view/ballast-view-steps.h"

#define MAX_NAME_LENGTH 40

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

char *
ballast_view_dup_scope_name (const BallastView *self)
{
  g_autofree char *printable = NULL;
  g_autofree char *brief = NULL;

  if (self->pane.top == BALLAST_NODE_ROOT)
    return NULL;

  printable = ballast_dup_printable (
      ballast_span (ballast_tree_get_name (self->pane.tree, self->pane.top)));
  brief = ballast_name_shorten (printable, BALLAST_NAME_BRIEF);
  return ballast_name_dup_start (brief, MAX_NAME_LENGTH);
}

char *
ballast_view_dup_scoped_label (const BallastView *self, const char *what)
{
  g_autofree char *scope = ballast_view_dup_scope_name (self);

  return scope != NULL ? g_strdup_printf (C_ ("time in a thread", "%s in %s"), what, scope)
                       : g_strdup (what);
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

char *
ballast_view_dup_share (const BallastView *self,
                        gint64 value,
                        const BallastTree *tree,
                        BallastNodeId node)
{
  g_autofree char *scope = ballast_view_dup_scope_name (self);

  if (!ballast_view_shares_scope (self) ||
      (tree == self->pane.tree &&
       (node == self->pane.top || !ballast_tree_contains (tree, self->pane.top, node))))
    return g_strdup_printf (_ ("%s of all"),
                            ballast_format_share (value, self->metric->total).text);

  return g_strdup_printf (C_ ("a share of a thread", "%s of %s"),
                          ballast_format_share (value, ballast_view_get_share_base (self)).text,
                          scope);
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
