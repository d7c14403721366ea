/* What the layouts of treemaps and flame graphs share. */

#include <math.h>

#include "widgets/charts/tiles/ballast-tiles.h"

double
ballast_viewport_get_row_height (const BallastViewport *self)
{
  return round (self->line_height * 1.3);
}

double
ballast_layout_sum_parts (const BallastTree *tree, BallastNodeId node)
{
  double sum = (double) MAX (tree->self[0][node], 0);

  BALLAST_FOR_EACH_CHILD (child, tree, node)
    sum += (double) tree->room[child];

  return sum;
}
