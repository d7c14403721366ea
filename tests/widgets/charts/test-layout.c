/* Both layouts of random views in random viewports. */

#include <math.h>

#include "tests/support/ballast-plain.h"
#include "widgets/charts/flame/ballast-flame-layout.h"

#define N_CASES 300
#define EPSILON 1e-6

#define FOR_EACH_TILE(tile, scene)                                                                 \
  for (const BallastTile *(tile) = (gconstpointer) (scene)->items->data;                           \
       (tile) != NULL &&                                                                           \
       (tile) < &g_array_index ((scene)->items, BallastTile, (scene)->items->len);                 \
       (tile)++)

static const BallastStyle style = { FALSE, "Sans", 13 };

typedef struct
{
  const char *path;
  const char *chart;
  void (*run) (const BallastScene *scene, GRand *rand);
} Property;

/* One in five is a graph drawn by Usage, and one in three is zoomed into a node. */
static BallastView *
new_random_view (GRand *rand, guint seed, const char *chart)
{
  gboolean is_graph = seed % 5 == 0;
  g_autoptr (GArray) lines = plain_new_random (rand, 1 + seed, seed % 4 == 0);
  g_autoptr (BallastCapture) capture =
      is_graph ? new_random_graph (rand, 30) : plain_to_capture (lines);
  g_autoptr (BallastViewState) state =
      is_graph ? ballast_view_state_new () : plain_new_random_state (rand);
  g_autoptr (BallastViewState) zoomed = NULL;
  g_autoptr (BallastView) view = NULL;

  ballast_text_set (&state->chart, chart);
  state->flipped = g_rand_boolean (rand);
  view = new_view (capture, state);
  if (seed % 3 > 0)
    return g_steal_pointer (&view);

  zoomed = ballast_view_state_copy (state);
  zoomed->zoom = ballast_tree_dup_path (
      view->pane.tree, g_rand_int_range (rand, 0, (int) MIN (view->pane.tree->n_nodes, 5)));
  return new_view (capture, zoomed);
}

static void
check_property (gconstpointer data)
{
  const Property *property = data;
  guint n_tiles = 0;

  for (guint seed = 0; seed < N_CASES; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (BallastView) view = new_random_view (rand, seed, property->chart);
      g_autoptr (BallastScene) scene = NULL;
      BallastViewport viewport = { .line_height = 17, .scale = 1 };

      viewport.width = g_rand_int_range (rand, 1, 1600);
      viewport.height = g_rand_int_range (rand, 1, seed % 4 < 2 ? 200 : 900);
      if (seed % 2 == 1)
        {
          viewport.scale = g_rand_double_range (rand, 0.5, 8);
          viewport.x = g_rand_double_range (rand, -0.2, viewport.scale) * viewport.width;
          viewport.y = g_rand_double_range (rand, -1, viewport.scale) * viewport.height;
        }

      scene = ballast_scene_new (view, &style, viewport, NULL);
      n_tiles += scene->items->len;
      property->run (scene, rand);
    }

  g_assert_cmpuint (n_tiles / N_CASES, >=, 3);
}

static gboolean
overlap (BallastRect a, BallastRect b)
{
  return MIN (a.x + a.width, b.x + b.width) - MAX (a.x, b.x) > EPSILON &&
         MIN (a.y + a.height, b.y + b.height) - MAX (a.y, b.y) > EPSILON;
}

static gboolean
spans (double start, double length, double inner_start, double inner_length)
{
  return inner_start > start - EPSILON && inner_start + inner_length < start + length + EPSILON;
}

static double
get_area (const BallastTile *tile)
{
  return tile->rect.width * tile->rect.height;
}

/* The node whose room @tile shares in. */
static BallastNodeId
get_owner (const BallastTile *tile)
{
  return tile->kind == BALLAST_TILE_SELF || tile->kind == BALLAST_TILE_SMALLER
             ? tile->node
             : tile->pane->tree->nodes[tile->first].parent;
}

static gint64
sum_positive_selves (const BallastTree *tree, BallastNodeId top)
{
  gint64 sum = 0;

  if (tree->overlaps)
    return tree->total[0][top];

  for (BallastNodeId node = top; node < tree->nodes[top].end; node++)
    sum += MAX (tree->self[0][node], 0);

  return sum;
}

/* From the tree, not from the tile. */
static gint64
get_weight (const BallastTile *tile)
{
  const BallastTree *tree = tile->pane->tree;
  BallastNodeId child = tile->first_smaller;
  gint64 sum = 0;

  if (tile->kind == BALLAST_TILE_SELF)
    return tree->self[0][tile->node];
  if (tile->kind != BALLAST_TILE_SMALLER)
    return sum_positive_selves (tree, tile->first);

  for (guint32 i = 0; i < tile->n_smaller; i++, child = tree->nodes[child].end)
    {
      g_assert_cmpuint (tree->nodes[child].parent, ==, tile->node);
      sum += sum_positive_selves (tree, child);
    }

  return sum;
}

static gboolean
is_part_of (const BallastTile *tile, const BallastTile *parent)
{
  return tile->pane == parent->pane && tile->depth == parent->depth + 1 &&
         (parent->kind == BALLAST_TILE_GROUP || parent->kind == BALLAST_TILE_BAR) &&
         get_owner (tile) == parent->last;
}

static const BallastTile *
find_parent (const BallastScene *scene, const BallastTile *tile)
{
  FOR_EACH_TILE (parent, scene)
  if (is_part_of (tile, parent))
    return parent;

  return NULL;
}

static gint64
sum_positive_parts (const BallastTree *tree, BallastNodeId node)
{
  gint64 sum = MAX (tree->self[0][node], 0);

  BALLAST_FOR_EACH_CHILD (child, tree, node)
    sum += sum_positive_selves (tree, child);

  return sum;
}

static void
area_follows_weight (const BallastScene *scene, GRand *rand)
{
  FOR_EACH_TILE (tile, scene)
  {
    g_assert_cmpint (tile->weight, ==,
                     tile->kind == BALLAST_TILE_GROUP
                         ? sum_positive_selves (tile->pane->tree, tile->node)
                         : get_weight (tile));
    FOR_EACH_TILE (other, scene)
    if (other < tile && other->pane == tile->pane && other->depth == tile->depth &&
        get_owner (other) == get_owner (tile))
      g_assert_cmpfloat_with_epsilon (get_area (tile) / (double) get_weight (tile) /
                                          (get_area (other) / (double) get_weight (other)),
                                      1, EPSILON);
  }
}

static void
tiles_nest_without_overlap (const BallastScene *scene, GRand *rand)
{
  double header = ballast_viewport_get_row_height (&scene->viewport);

  FOR_EACH_TILE (tile, scene)
  {
    const BallastTile *parent = find_parent (scene, tile);
    BallastRect room = { -scene->viewport.x, -scene->viewport.y,
                         scene->viewport.width * scene->viewport.scale,
                         scene->viewport.height * scene->viewport.scale };

    g_assert_cmpint (parent == NULL, ==, tile->depth == 0);
    if (parent != NULL)
      room = (BallastRect){ parent->rect.x, parent->rect.y + header, parent->rect.width,
                            parent->rect.height - header };

    g_assert_true (tile->rect.width > 0 && tile->rect.height > 0);
    g_assert_true (spans (room.x, room.width, tile->rect.x, tile->rect.width));
    g_assert_true (spans (room.y, room.height, tile->rect.y, tile->rect.height));
    FOR_EACH_TILE (other, scene)
    g_assert_false (other < tile && other->depth == tile->depth &&
                    overlap (other->rect, tile->rect));
  }
}

static void
treemap_loses_nothing (const BallastScene *scene, GRand *rand)
{
  const BallastTree *tree = scene->view->pane.tree;
  double covered = 0;

  if (scene->viewport.scale > 1 || scene->items->len == 0)
    return;

  FOR_EACH_TILE (parent, scene)
  {
    gint64 sum = 0;

    covered += parent->depth == 0 ? get_area (parent) : 0;
    if (parent->kind != BALLAST_TILE_GROUP)
      continue;

    FOR_EACH_TILE (tile, scene)
    sum += is_part_of (tile, parent) ? get_weight (tile) : 0;
    g_assert_cmpint (sum, ==, sum_positive_parts (tree, parent->last));
  }

  g_assert_cmpfloat_with_epsilon (covered, scene->viewport.width * scene->viewport.height, 1e-3);
}

static void
panning_only_moves_tiles (const BallastScene *scene, GRand *rand)
{
  BallastViewport viewport = scene->viewport;
  g_autoptr (BallastScene) panned = NULL;
  BallastRect visible = { 0, 0, scene->picture_width, viewport.height };

  g_assert_true (spans (0, visible.width * viewport.scale, viewport.x, visible.width));
  g_assert_true (spans (scene->min_y, scene->max_y - scene->min_y, viewport.y, 0));

  viewport.x += g_rand_int_range (rand, -200, 200);
  viewport.y += g_rand_int_range (rand, -100, 100);
  panned = ballast_scene_new (scene->view, &style, viewport, NULL);

  /* The minimap comes and goes with the depth of what is in view. */
  if (panned->picture_width != scene->picture_width)
    return;

  FOR_EACH_TILE (tile, scene)
  {
    const BallastTile *moved = ballast_scene_find (panned, tile->pane->tree, tile->node, FALSE);
    BallastRect rect = tile->rect;

    rect.x += scene->viewport.x - panned->viewport.x;
    rect.y += g_str_equal (scene->view->chart->id, "treemap")
                  ? scene->viewport.y - panned->viewport.y
                  : round (scene->viewport.y) - round (panned->viewport.y);
    if (tile->kind == BALLAST_TILE_SELF || tile->kind == BALLAST_TILE_SMALLER ||
        !overlap (rect, visible))
      continue;

    g_assert_nonnull (moved);
    g_assert_cmpfloat_with_epsilon (moved->rect.x, rect.x, EPSILON);
    g_assert_cmpfloat_with_epsilon (moved->rect.y, rect.y, EPSILON);
    g_assert_cmpfloat_with_epsilon (get_area (moved), get_area (tile), 1e-3);
  }
}

static void
picking_finds_the_innermost (const BallastScene *scene, GRand *rand)
{
  for (guint i = 0; i < 100; i++)
    {
      double x = g_rand_double_range (rand, 0, scene->viewport.width);
      double y = g_rand_double_range (rand, 0, scene->viewport.height);
      const BallastTile *expected = NULL;

      FOR_EACH_TILE (tile, scene)
      if (x < scene->picture_width && ballast_rect_contains (tile->rect, x, y) &&
          (expected == NULL || tile->depth > expected->depth))
        expected = tile;

      g_assert_true (ballast_scene_pick (scene, x, y) == expected);
      if (g_str_equal (scene->view->chart->id, "treemap") && scene->items->len > 0)
        g_assert_nonnull (expected);
    }

  FOR_EACH_TILE (tile, scene)
  if (tile->kind == BALLAST_TILE_SMALLER)
    g_assert_true (ballast_scene_find (scene, tile->pane->tree, tile->first_smaller, TRUE) == tile);
  else if (tile->kind != BALLAST_TILE_SELF)
    g_assert_true (ballast_scene_find (scene, tile->pane->tree, tile->last, FALSE) == tile);
}

/* The two halves of the callers chart share the subject's row. */
static gboolean
is_shared_row (const BallastTile *a, const BallastTile *b)
{
  return a->pane != b->pane && a->depth == 1 && b->depth == 1;
}

static void
bars_stack_without_overlap (const BallastScene *scene, GRand *rand)
{
  const BallastView *view = scene->view;

  FOR_EACH_TILE (tile, scene)
  {
    const BallastTile *parent = find_parent (scene, tile);
    gboolean grows_up = view->state->flipped != (tile->pane == &view->callers);

    FOR_EACH_TILE (other, scene)
    g_assert_false (other < tile && !is_shared_row (other, tile) &&
                    overlap (other->rect, tile->rect));
    if (parent == NULL)
      continue;

    g_assert_true (spans (parent->rect.x, parent->rect.width, tile->rect.x, tile->rect.width));
    g_assert_cmpfloat (tile->rect.y - parent->rect.y, ==,
                       grows_up ? -tile->rect.height : tile->rect.height);
    g_assert_cmpfloat_with_epsilon (
        tile->rect.width / parent->rect.width,
        (double) get_weight (tile) / (double) sum_positive_parts (tile->pane->tree, parent->node),
        EPSILON);
  }
}

static void
flame_loses_less_than_a_pixel (const BallastScene *first, GRand *rand)
{
  g_autoptr (BallastScene) scene =
      ballast_scene_new (first->view, &style,
                         (BallastViewport){ first->viewport.width, 2000, .line_height = 17 }, NULL);

  FOR_EACH_TILE (parent, scene)
  {
    const BallastTree *tree = parent->pane->tree;
    gint64 whole = sum_positive_parts (tree, parent->node);
    gint64 lost = whole - MAX (tree->self[0][parent->node], 0);

    if (parent->kind != BALLAST_TILE_BAR)
      continue;

    FOR_EACH_TILE (tile, scene)
    lost -= is_part_of (tile, parent) ? get_weight (tile) : 0;
    g_assert_cmpint (lost, >=, 0);
    g_assert_cmpfloat (parent->rect.width * (double) lost / (double) whole, <, 1);
  }
}

static void
any_bar_can_be_scrolled_to (const BallastScene *scene, GRand *rand)
{
  g_autoptr (BallastScene) whole = NULL;
  g_autoptr (BallastScene) scrolled = NULL;
  BallastViewport viewport = scene->viewport;
  const BallastTile *tile;

  whole = ballast_scene_new (
      scene->view, &style,
      (BallastViewport){ scene->picture_width, 2000, viewport.scale, viewport.x, 0, 17 }, NULL);
  if (whole->items->len == 0 || viewport.height < 70)
    return;

  tile = &g_array_index (whole->items, BallastTile,
                         g_rand_int_range (rand, 0, (int) whole->items->len));
  if (tile->kind != BALLAST_TILE_BAR)
    return;

  viewport.y = ballast_flame_get_y_showing (scene, tile->pane->tree, tile->node);
  scrolled = ballast_scene_new (scene->view, &style, viewport, NULL);
  tile = ballast_scene_find (scrolled, tile->pane->tree, tile->node, FALSE);
  g_assert_nonnull (tile);
  g_assert_true (spans (0, viewport.height, tile->rect.y, tile->rect.height));
}

int
main (int argc, char *argv[])
{
  static const Property properties[] = {
    { "/treemap/area", "treemap", area_follows_weight },
    { "/treemap/nesting", "treemap", tiles_nest_without_overlap },
    { "/treemap/nothing-lost", "treemap", treemap_loses_nothing },
    { "/treemap/panning", "treemap", panning_only_moves_tiles },
    { "/treemap/picking", "treemap", picking_finds_the_innermost },
    { "/flame/area", "flame", area_follows_weight },
    { "/flame/stacking", "flame", bars_stack_without_overlap },
    { "/flame/nothing-lost", "flame", flame_loses_less_than_a_pixel },
    { "/flame/panning", "flame", panning_only_moves_tiles },
    { "/flame/picking", "flame", picking_finds_the_innermost },
    { "/flame/scrolling", "flame", any_bar_can_be_scrolled_to },
    { "/callers/area", "callers", area_follows_weight },
    { "/callers/stacking", "callers", bars_stack_without_overlap },
    { "/callers/nothing-lost", "callers", flame_loses_less_than_a_pixel },
    { "/callers/panning", "callers", panning_only_moves_tiles },
    { "/callers/scrolling", "callers", any_bar_can_be_scrolled_to },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    g_test_add_data_func (properties[i].path, &properties[i], check_property);
  return g_test_run ();
}
