#include "widgets/charts/tiles/ballast-tiles.h"

BallastScene *
ballast_scene_new (const BallastView *view, BallastViewport viewport)
{
  BallastScene *self = g_new0 (BallastScene, 1);

  self->view = ballast_view_ref (view);
  self->viewport = viewport;
  self->viewport.scale = MAX (viewport.scale, 1);
  self->picture_width = viewport.width;
  self->tiles = g_array_new (FALSE, FALSE, sizeof (BallastTile));
  self->minimap_tiles = g_array_new (FALSE, FALSE, sizeof (BallastTile));

  if (g_str_equal (view->chart->id, "treemap"))
    ballast_layout_treemap (self);
  else
    ballast_layout_flame (self);

  return self;
}

void
ballast_scene_free (BallastScene *self)
{
  g_array_unref (self->tiles);
  g_array_unref (self->minimap_tiles);
  ballast_view_unref (self->view);
  g_free (self);
}

const BallastTile *
ballast_scene_pick (const BallastScene *self, double x, double y)
{
  for (guint i = self->tiles->len; i-- > 0 && x < self->picture_width;)
    if (ballast_rect_contains (g_array_index (self->tiles, BallastTile, i).rect, x, y))
      return &g_array_index (self->tiles, BallastTile, i);

  return NULL;
}

const BallastTile *
ballast_scene_find (const BallastScene *self,
                    const BallastTree *tree,
                    BallastNodeId node,
                    gboolean or_around)
{
  const BallastTile *around = NULL;

  for (guint i = 0; i < self->tiles->len; i++)
    {
      const BallastTile *tile = &g_array_index (self->tiles, BallastTile, i);

      if (tile->pane->tree != tree || tile->kind == BALLAST_TILE_SELF ||
          !ballast_tree_contains (tree, tile->first, node))
        continue;

      if (tile->kind != BALLAST_TILE_SMALLER && node <= tile->last)
        return tile;
      if ((tile->kind != BALLAST_TILE_SMALLER || node >= tile->first_smaller) &&
          (around == NULL || tile->depth > around->depth))
        around = tile;
    }

  return or_around ? around : NULL;
}
