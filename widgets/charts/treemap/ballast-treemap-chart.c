/* A nested, squarified treemap (Bruls, Huizing and van Wijk). Siblings' areas
 * follow their weights exactly; a group gives up its header and a thin border.
 */

#include <glib/gi18n.h>
#include <math.h>

#include "widgets/charts/tiles/ballast-tile-chart.h"

#define MIN_AREA 20.0 /* leaves about 3 pixels a side inside the gaps */
#define BORDER 2.0
#define MIN_GROUP_WIDTH 52.0

/* Deeper than this, headers would take more room than what they name. */
#define MAX_DEPTH 6

typedef struct
{
  BallastScene *scene;
  const BallastPane *pane;
  const BallastTree *tree;
  double header;
  GArray *parts;
} Layout;

static gboolean
is_visible (const Layout *self, BallastRect rect)
{
  return rect.x < self->scene->viewport.width && rect.x + rect.width > 0 &&
         rect.y < self->scene->viewport.height && rect.y + rect.height > 0;
}

/* The end of the chain in which each node is, to the eye, all of its parent. Blocks each keep a
 * tile. */
static BallastNodeId
follow_chain (const Layout *self, BallastNodeId node, double area)
{
  const BallastTree *tree = self->tree;
  gint64 negative = tree->room[node] - tree->total[0][node];
  double least = (double) tree->room[node] * (1 - MIN (MIN_AREA / area, 0.001));
  double most = (double) tree->room[node];

  while (tree->nodes[node].end > node + 1 &&
         tree->nodes[node + 1].label.level != BALLAST_LEVEL_BLOCK &&
         tree->room[node + 1] - tree->total[0][node + 1] == negative &&
         (double) tree->room[node + 1] >= least && (double) tree->room[node + 1] <= most)
    node++;

  return node;
}

static void
add_tile (Layout *self, BallastTile tile)
{
  if (!is_visible (self, tile.rect))
    return;

  if (tile.kind == BALLAST_TILE_LEAF)
    {
      tile.last = follow_chain (self, tile.first, tile.rect.width * tile.rect.height);
      if (self->tree->nodes[tile.last].end > tile.last + 1 && self->tree->room[tile.last + 1] > 0 &&
          tile.depth < MAX_DEPTH + log2 (self->scene->viewport.scale) &&
          tile.rect.width >= MIN_GROUP_WIDTH && tile.rect.height >= self->header * 2.2)
        {
          tile.kind = BALLAST_TILE_GROUP;
          tile.node = tile.last;
          tile.weight = self->tree->room[tile.node];
        }
    }

  g_array_append_val (self->scene->items, tile);
}

static BallastTile
make_part (const Layout *self,
           BallastTileKind kind,
           BallastNodeId node,
           gint64 weight,
           guint32 depth)
{
  return (BallastTile){ .pane = self->pane,
                        .kind = kind,
                        .depth = depth,
                        .first = node,
                        .last = node,
                        .node = node,
                        .weight = weight };
}

/* What @node is made of, largest first, with the smallest merged at the end. */
static void
list_parts (Layout *self, BallastNodeId node, guint32 depth, double least)
{
  BallastTile own = make_part (self, BALLAST_TILE_SELF, node, self->tree->self[0][node], depth);
  BallastTile smaller = make_part (self, BALLAST_TILE_SMALLER, node, 0, depth);

  g_array_set_size (self->parts, 0);
  BALLAST_FOR_EACH_CHILD (child, self->tree, node)
    {
      gint64 weight = self->tree->room[child];

      if (weight <= 0)
        break;

      if (own.weight >= weight)
        {
          g_array_append_val (self->parts, own);
          own.weight = 0;
        }

      if ((double) weight >= least)
        {
          BallastTile part = make_part (self, BALLAST_TILE_LEAF, child, weight, depth);

          g_array_append_val (self->parts, part);
        }
      else
        {
          if (smaller.n_smaller++ == 0)
            smaller.first_smaller = child;
          if (__builtin_add_overflow (smaller.weight, weight, &smaller.weight))
            smaller.weight = G_MAXINT64;
        }
    }

  if (own.weight > 0)
    g_array_append_val (self->parts, own);
  if (smaller.n_smaller == 1)
    smaller = make_part (self, BALLAST_TILE_LEAF, smaller.first_smaller, smaller.weight, depth);
  if (smaller.weight > 0)
    g_array_append_val (self->parts, smaller);
}

/* How many of @parts make the squarest strip along @side, and their @area. */
static guint
measure_strip (const BallastTile *parts,
               guint n_parts,
               double side,
               double area_per_weight,
               double *area)
{
  double smallest = G_MAXDOUBLE, largest = 0, best = G_MAXDOUBLE;
  guint n = 0;

  for (*area = 0; n < n_parts; n++)
    {
      double next = (double) parts[n].weight * area_per_weight;
      double thickness = (*area + next) / side, worst;

      smallest = MIN (smallest, next);
      largest = MAX (largest, next);
      worst = MAX (largest / (thickness * thickness), thickness * thickness / smallest);
      if (n > 0 && worst > best)
        break;

      best = worst;
      *area += next;
    }

  return n;
}

static void
squarify (Layout *self, BallastRect free, double area_per_weight)
{
  const BallastTile *parts = (gconstpointer) self->parts->data;

  for (guint n_left = self->parts->len; n_left > 0 && free.width > 0 && free.height > 0;)
    {
      gboolean is_column = free.width >= free.height;
      double side = MIN (free.width, free.height), area, offset = 0;
      guint n = measure_strip (parts, n_left, side, area_per_weight, &area);
      double thickness = MIN (area / side, MAX (free.width, free.height));

      for (; n > 0; n--, n_left--, parts++)
        {
          double length = side * (double) parts->weight * area_per_weight / area;
          BallastTile tile = *parts;

          tile.rect = is_column ? (BallastRect){ free.x, free.y + offset, thickness, length }
                                : (BallastRect){ free.x + offset, free.y, length, thickness };
          add_tile (self, tile);
          offset += length;
        }

      free = is_column
                 ? (BallastRect){ free.x + thickness, free.y, free.width - thickness, free.height }
                 : (BallastRect){ free.x, free.y + thickness, free.width, free.height - thickness };
    }
}

static void
fill (Layout *self, BallastNodeId node, guint32 depth, BallastRect rect)
{
  double sum = ballast_layout_sum_parts (self->tree, node), area = rect.width * rect.height;

  if (sum <= 0 || area <= 0)
    return;

  list_parts (self, node, depth, sum * MIN_AREA / area);
  squarify (self, rect, area / sum);
}

static void
lay_out (BallastScene *scene)
{
  BallastViewport *viewport = &scene->viewport;
  const BallastPane *pane = &scene->view->pane;
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (BallastTile));
  Layout self = { scene, pane, pane->tree, ballast_viewport_get_row_height (viewport), parts };
  BallastTile top = make_part (&self, BALLAST_TILE_LEAF, pane->top, pane->tree->room[pane->top], 0);

  scene->items = g_array_new (FALSE, FALSE, sizeof (BallastTile));
  scene->max_y = viewport->height * (viewport->scale - 1);
  *viewport = ballast_scene_clamp (scene, *viewport);
  top.rect = (BallastRect){ -viewport->x, -viewport->y, viewport->width * viewport->scale,
                            viewport->height * viewport->scale };

  if (pane->top == BALLAST_NODE_ROOT)
    fill (&self, pane->top, 0, top.rect);
  else if (top.weight > 0)
    add_tile (&self, top);

  /* The tiles are their own queue. */
  for (guint i = 0; i < scene->items->len; i++)
    {
      BallastTile tile = g_array_index (scene->items, BallastTile, i);
      double border = tile.depth == 0 ? BORDER + 1 : BORDER;
      double header = self.header + (tile.depth == 0 ? 2 : 0);

      if (tile.kind == BALLAST_TILE_GROUP)
        fill (&self, tile.last, tile.depth + 1,
              (BallastRect){ tile.rect.x + border, tile.rect.y + header,
                             tile.rect.width - 2 * border, tile.rect.height - header - border });
    }
}

const BallastChart ballast_chart_treemap = {
  .kind = { "treemap", BALLAST_DRAWS_TREE },
  .title = N_ ("Treemap"),
  .hint = N_ ("Treemap (1)"),
  .name = N_ ("Treemap"),
  .key = '1',
  .form = BALLAST_FORM_AREA,
  .lay_out = lay_out,
  .paint = ballast_tiles_paint,
  .pick = ballast_tiles_pick,
  .describe = ballast_tiles_describe,
  .mark = ballast_tiles_mark,
  .describe_cursor = ballast_tiles_describe_cursor,
  .respond = ballast_tiles_respond,
  .follow = ballast_tiles_follow,
  .find_anchors = ballast_tiles_find_anchors,
};
