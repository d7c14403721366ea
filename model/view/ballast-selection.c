#include "model/view/ballast-selection.h"

BallastSelection
ballast_select_node (const BallastTree *tree, BallastNodeId node)
{
  return (BallastSelection){ (BallastTree *) tree, node, tree->nodes[node].label.name };
}

BallastSelection
ballast_select_name (const BallastTree *tree, BallastStringId name)
{
  return (BallastSelection){ (BallastTree *) tree, BALLAST_NONE, name };
}

void
ballast_selection_set (BallastSelection *self, BallastSelection other)
{
  if (other.tree != NULL)
    ballast_tree_ref (other.tree);

  ballast_selection_clear (self);
  *self = other;
}

void
ballast_selection_clear (BallastSelection *self)
{
  if (self->tree != NULL)
    ballast_tree_unref (self->tree);

  *self = (BallastSelection){ 0 };
}

const char *
ballast_selection_get_name (BallastSelection self)
{
  return self.tree != NULL && self.node != BALLAST_NODE_ROOT
             ? ballast_tree_spell (self.tree, self.name)
             : NULL;
}

static BallastNodeId
carry_node (BallastSelection self, const BallastTree *tree)
{
  BallastObjectId object = ballast_tree_get_object (self.tree, self.node);
  g_auto (GStrv) path = ballast_tree_dup_path (self.tree, self.node);
  gboolean is_whole;
  BallastNodeId node = ballast_tree_follow_path (tree, (const char *const *) path, &is_whole);

  if (is_whole)
    return node;

  return object != BALLAST_NONE && self.tree->schema.graph == tree->schema.graph
             ? ballast_tree_find_object (tree, object)
             : BALLAST_NONE;
}

static BallastNodeId
find_heaviest (const BallastTree *tree, BallastNodeId top, BallastStringId name)
{
  BallastNodeId heaviest = BALLAST_NONE;

  for (BallastNodeId node = MAX (top, 1); node < tree->nodes[top].end; node++)
    if (tree->nodes[node].label.name == name &&
        (heaviest == BALLAST_NONE || tree->total[0][node] > tree->total[0][heaviest]))
      heaviest = node;

  return heaviest;
}

BallastNodeId
ballast_tree_find_most_changed (const BallastTree *tree, BallastNodeId top, BallastStringId name)
{
  BallastNodeId most = BALLAST_NONE;
  gint64 largest = -1;

  for (BallastNodeId node = MAX (top, 1); node < tree->nodes[top].end; node++)
    {
      gint64 size = ABS (tree->total[BALLAST_COLUMN_B][node] - tree->total[BALLAST_COLUMN_A][node]);

      if (tree->nodes[node].label.name == name && size > largest)
        {
          most = node;
          largest = size;
        }
    }

  return most;
}

BallastSelection
ballast_selection_carry (BallastSelection self, const BallastView *view)
{
  const BallastTree *base = view->filtered->base;
  BallastStringId name;
  BallastNodeId node;

  if (self.tree == NULL)
    return self;

  node = self.node == BALLAST_NONE || self.tree == view->pane.tree
             ? self.node
             : carry_node (self, view->pane.tree);
  if (ballast_tree_contains (view->pane.tree, view->pane.top, node))
    return ballast_select_node (view->pane.tree, node);

  /* A Usage tree lacks the blocks that are out of view. */
  node = self.node != BALLAST_NONE && view->pane.tree->overlaps ? carry_node (self, base)
                                                                : BALLAST_NONE;
  if (node != BALLAST_NONE)
    return ballast_select_node (base, node);

  name = ballast_tree_lookup_name (base, ballast_tree_spell (self.tree, self.name));
  if (find_heaviest (base, view->scope.top, name) == BALLAST_NONE)
    return (BallastSelection){ 0 };

  return ballast_select_name (base, name);
}

BallastNodeId
ballast_selection_find_node (BallastSelection self, const BallastView *view)
{
  if (self.tree == NULL || self.tree->schema.strings != view->pane.tree->schema.strings)
    return BALLAST_NONE;
  if (self.tree == view->pane.tree && self.node != BALLAST_NONE)
    return self.node;

  return find_heaviest (view->pane.tree, view->pane.top, self.name);
}

BallastSelection
ballast_selection_as_drawn (BallastSelection self, const BallastView *view)
{
  if (!ballast_view_draws (view, BALLAST_DRAWS_CALLERS) ||
      ballast_selection_get_name (self) == NULL || self.node == BALLAST_NONE ||
      self.tree == view->callers.tree || self.tree == view->callees.tree ||
      ballast_tree_get_object (self.tree, self.node) != BALLAST_NONE)
    return self;

  return ballast_select_name (view->filtered->base, self.name);
}
