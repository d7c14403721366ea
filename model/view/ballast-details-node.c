/* The lines that a node has both alone and in a comparison. */

#include "model/view/ballast-details.h"

#define MAX_ANCESTORS 40

/* What the name means, or else what the group around it does. */
void
ballast_details_add_meaning (BallastDetails *self,
                             BallastCapture *capture,
                             const BallastTree *tree,
                             BallastNodeId node)
{
  const char *description =
      ballast_capture_get_description (capture, ballast_tree_get_name (tree, node));

  while (description == NULL && tree->nodes[node].label.level < BALLAST_MAX_ATTRIBUTES)
    {
      node = tree->nodes[node].parent;
      description = ballast_capture_get_description (capture, ballast_tree_get_name (tree, node));
    }

  if (description != NULL)
    ballast_details_add (self, BALLAST_DETAIL_NOTE, description, NULL);
}

void
ballast_details_add_ancestors (BallastDetails *self,
                               const char *heading,
                               const BallastTree *tree,
                               BallastNodeId node)
{
  guint n = 0;

  for (node = tree->nodes[node].parent; node != BALLAST_NODE_ROOT && n < MAX_ANCESTORS;
       node = tree->nodes[node].parent)
    {
      if (n++ == 0)
        ballast_details_add (self, BALLAST_DETAIL_HEADING, heading, NULL);
      ballast_details_add (self, BALLAST_DETAIL_NAME, ballast_tree_get_name (tree, node), NULL);
    }

  if (node != BALLAST_NODE_ROOT)
    ballast_details_add (self, BALLAST_DETAIL_FIGURE, "…", "");
}
