/* Naming a node by texts alone, and finding it again. */

#include "model/tree/ballast-tree.h"

static char *
dup_qualified_name (const BallastTree *self, BallastNodeId node)
{
  return g_strdup_printf ("%s`%s", ballast_tree_get_library (self, node),
                          ballast_tree_get_name (self, node));
}

static char *
dup_step (const BallastTree *self, BallastNodeId node)
{
  BallastObjectId object = ballast_tree_get_object (self, node);

  if (object != BALLAST_NONE)
    return ballast_object_dup_step (self->schema.graph, self->schema.strings, object);

  BALLAST_FOR_EACH_CHILD (sibling, self, self->nodes[node].parent)
    if (sibling != node && self->nodes[sibling].label.name == self->nodes[node].label.name)
      return dup_qualified_name (self, node);

  return g_strdup (ballast_tree_get_name (self, node));
}

void
ballast_path_mark_pivot (GStrv path, guint n)
{
  g_autofree char *step = n > 0 ? path[n - 1] : NULL;

  if (step != NULL)
    path[n - 1] = g_strconcat (step, BALLAST_PIVOT_MARK, NULL);
}

GStrv
ballast_tree_dup_path (const BallastTree *self, BallastNodeId node)
{
  g_autoptr (GArray) ancestry = ballast_tree_dup_ancestry (self, node);
  GStrv path = g_new0 (char *, ancestry->len + 1);
  guint n_upright = 0;

  for (guint i = 0; i < ancestry->len; i++)
    {
      BallastNodeId step = g_array_index (ancestry, BallastNodeId, i);

      path[i] = dup_step (self, step);
      n_upright += !ballast_tree_contains (self, self->pivot, self->nodes[step].parent);
    }

  ballast_path_mark_pivot (path, n_upright);
  return path;
}

static gboolean
is_marked (const BallastTree *self, const char *step)
{
  return g_str_has_suffix (step, BALLAST_PIVOT_MARK) &&
         ballast_tree_lookup_name (self, step) == BALLAST_NONE;
}

static BallastNodeId
find_child (const BallastTree *self, BallastNodeId parent, const char *text)
{
  g_autofree char *step =
      g_strndup (text, strlen (text) - (is_marked (self, text) ? strlen (BALLAST_PIVOT_MARK) : 0));
  BallastStringId name = ballast_tree_lookup_name (self, step);
  const char *backtick = strchr (step, '`');
  BallastStringId unqualified =
      backtick != NULL ? ballast_tree_lookup_name (self, backtick + 1) : BALLAST_NONE;

  BALLAST_FOR_EACH_CHILD (child, self, parent)
    {
      BallastLabel label = self->nodes[child].label;
      g_autofree char *qualified =
          label.name == unqualified ? dup_qualified_name (self, child) : NULL;

      if (label.level == BALLAST_LEVEL_BLOCK
              ? ballast_object_is_step (self->schema.graph, self->schema.strings, label.detail,
                                        step)
              : label.name == name || g_strcmp0 (qualified, step) == 0)
        return child;
    }

  return BALLAST_NONE;
}

BallastNodeId
ballast_tree_follow_path (const BallastTree *self, const char *const *path, gboolean *is_whole)
{
  BallastNodeId node = BALLAST_NODE_ROOT;

  *is_whole = TRUE;
  for (gsize i = 0; path != NULL && path[i] != NULL && *is_whole; i++)
    {
      BallastNodeId child = find_child (self, node, path[i]);

      *is_whole = child != BALLAST_NONE;
      if (*is_whole)
        node = child;
    }

  return node;
}

/* A thread with samples of its own is still the thread, and not the end of a stack. */
static gboolean
ends_a_stack (const BallastTree *self, const char *step)
{
  const char *backtick = strchr (step, '`');
  BallastStringId name = ballast_tree_lookup_name (self, step);

  if (name == BALLAST_NONE && backtick != NULL)
    name = ballast_tree_lookup_name (self, backtick + 1);

  for (BallastNodeId node = 1; node < self->n_nodes; node++)
    if (self->nodes[node].label.name == name && ballast_tree_has_self (self, node) &&
        (ballast_tree_is_link (self, node) || self->nodes[node].parent != BALLAST_NODE_ROOT ||
         self->nodes[node].end == node + 1))
      return TRUE;

  return FALSE;
}

BallastNodeId
ballast_tree_find_pivot (const BallastTree *self, const char *const *path)
{
  BallastNodeId pivot = BALLAST_NODE_ROOT, child;
  gsize n = 0;

  while (path != NULL && path[n] != NULL && !is_marked (self, path[n]))
    n++;

  if (path != NULL && path[n] != NULL)
    n++;
  else if (n > 0 && ends_a_stack (self, path[0]))
    n = 0;

  for (gsize i = 0; i < n && (child = find_child (self, pivot, path[i])) != BALLAST_NONE; i++)
    pivot = child;

  return pivot;
}
