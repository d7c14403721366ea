/* The picture is laid out by columns of pixels, each with the stack that ran at its middle. Every
 * call that is wide enough for a bar is met that way, and gets its exact extent.
 */

#include "widgets/charts/time-order/ballast-time-order-layout.h"

#include <math.h>

/* The rest of a deeper one is a single tile. */
#define MAX_HAIRLINE_ROWS 256
#define MIN_HITCH_WIDTH 3

typedef struct
{
  const BallastScene *scene;
  const BallastCalls *calls;
  GArray *tiles;
  BallastNodeId *stack; /* by row */
  guint32 *bar_ends;    /* by row: the slice at which its latest bar ends */
} Layout;

static double
get_pixels_per_time (const BallastScene *scene)
{
  BallastRange range = scene->view->calls->range;

  return scene->picture_width * scene->viewport.scale / (double) (range.until - range.from);
}

gint64
ballast_time_order_get_time (const BallastScene *scene, double x)
{
  return scene->view->calls->range.from +
         (gint64) ((x + scene->viewport.x) / get_pixels_per_time (scene));
}

BallastRect
ballast_time_order_locate (const BallastScene *scene, BallastRange range)
{
  double pixels = get_pixels_per_time (scene);

  return (BallastRect){ (double) (range.from - scene->view->calls->range.from) * pixels -
                            scene->viewport.x,
                        0, (double) (range.until - range.from) * pixels, scene->viewport.height };
}

BallastRect
ballast_time_order_place (const BallastScene *scene, BallastRect rect, guint32 row, guint32 n_rows)
{
  double row_height = ballast_viewport_get_row_height (&scene->viewport);

  rect.height = n_rows * row_height;
  rect.y = row * row_height;
  if (scene->view->state->flipped)
    rect.y = scene->viewport.height - rect.y - rect.height;

  return rect;
}

const BallastHitch *
ballast_time_order_find_hitch (const BallastScene *scene, guint *index, BallastRect *rect)
{
  const BallastHitches *all = scene->view->hitches;

  for (; all != NULL && *index < all->hitches->len; ++*index)
    {
      const BallastHitch *hitch = &g_array_index (all->hitches, BallastHitch, *index);

      *rect = ballast_time_order_locate (
          scene, (BallastRange){ hitch->start, hitch->start + hitch->duration });
      *rect = (BallastRect){ round (rect->x), 0, MAX (round (rect->width), MIN_HITCH_WIDTH),
                             rect->height };
      *rect = ballast_scene_crop (scene, *rect, 0);
      if (hitch->thread_id == scene->view->calls->thread_id && rect->width > 0)
        return hitch;
    }

  return NULL;
}

/* @rect gives its x and width. */
static BallastTile *
add_tile (Layout *self, BallastTileKind kind, guint32 slice, guint32 row, BallastRect rect)
{
  const BallastScene *scene = self->scene;
  BallastNodeId node = self->stack[row];
  guint32 n_rows = kind != BALLAST_TILE_BAR && row >= MAX_HAIRLINE_ROWS
                       ? self->calls->slices[slice].depth - row
                       : 1;

  rect = ballast_time_order_place (scene, rect, row, n_rows);
  g_array_append_vals (
      self->tiles,
      &(BallastTile){ rect, &scene->view->pane, kind, row, node, node, node, .slice = slice }, 1);
  return &g_array_index (self->tiles, BallastTile, self->tiles->len - 1);
}

/* Gives its depth. */
static guint32
read_stack (Layout *self, guint32 slice)
{
  BallastSlice at = self->calls->slices[slice];

  for (guint32 row = at.depth; row-- > 0; at.node = self->calls->tree->nodes[at.node].parent)
    self->stack[row] = at.node;

  return at.depth;
}

/* Gives how many rows of @slice are bars. */
static guint32
add_bars (Layout *self, guint32 slice)
{
  guint32 depth = read_stack (self, slice), row = 0;

  while (row < depth && slice < self->bar_ends[row])
    row++;

  for (; row < depth; row++)
    {
      BallastCall call = ballast_calls_get (self->calls, slice, self->stack[row]);
      BallastRect rect =
          ballast_time_order_locate (self->scene, ballast_calls_get_range (self->calls, call));

      if (rect.width < BALLAST_MIN_BAR_WIDTH)
        break;

      add_tile (self, BALLAST_TILE_BAR, slice, row, rect)->weight =
          ballast_calls_get_duration (self->calls, call);
      self->bar_ends[row] = call.end;
    }

  return row;
}

static void
add_hairline (Layout *self, BallastTileKind kind, guint32 slice, guint32 row, double x)
{
  if (row >= self->calls->slices[slice].depth)
    return;

  for (guint32 depth = read_stack (self, slice); row < depth; row++)
    {
      add_tile (self, kind, slice, row, (BallastRect){ x, 0, 1 });
      if (row >= MAX_HAIRLINE_ROWS)
        break;
    }
}

static guint32
find_slice (const Layout *self, double x)
{
  return ballast_calls_find_slice (self->calls, ballast_time_order_get_time (self->scene, x));
}

/* The slices from @first up to @next are at the middle of no column. Gives their peak if the search
 * found only that, or else BALLAST_NONE.
 */
static guint32
add_column (Layout *self, double x, guint32 first, guint32 middle, guint32 next)
{
  const BallastSlice *slices = self->calls->slices;
  guint32 peak = first < next ? ballast_calls_find_peak (self->calls, first, next) : middle;

  add_hairline (self, BALLAST_TILE_SLIVER, middle, add_bars (self, middle), x);
  if (slices[peak].is_found > slices[middle].is_found)
    return peak;

  if (slices[peak].depth > slices[next].depth || x + 1 >= self->scene->picture_width)
    add_hairline (self, BALLAST_TILE_SPIKE, peak, slices[middle].depth, x);
  return BALLAST_NONE;
}

/* It lies over whatever else is in its column, from where their stacks part. */
static void
add_found (Layout *self, guint32 slice, double x)
{
  guint32 depth = read_stack (self, slice), row = 0;
  BallastNodeId middle = self->calls->slices[find_slice (self, x + 0.5)].node;

  while (row < depth && ballast_tree_contains (self->calls->tree, self->stack[row], middle))
    row++;
  add_hairline (self, BALLAST_TILE_SPIKE, slice, row, x);
}

GArray *
ballast_time_order_list_bars (BallastScene *scene)
{
  const BallastCalls *calls = scene->view->calls;
  BallastViewport *viewport = &scene->viewport;
  g_autofree BallastNodeId *stack = g_new (BallastNodeId, calls->depth);
  g_autofree guint32 *bar_ends = g_new0 (guint32, calls->depth);
  Layout self = { scene, calls, g_array_new (FALSE, FALSE, sizeof (BallastTile)), stack, bar_ends };
  double overflow =
      MAX (calls->depth * ballast_viewport_get_row_height (viewport) - viewport->height, 0);
  g_autofree guint32 *found = g_new0 (guint32, (gsize) ceil (scene->picture_width));
  guint32 first, middle;

  /* Were it as deep as what is in sight, the minimap would come and go, and shift the times. */
  scene->min_y = scene->view->state->flipped ? -overflow : 0;
  scene->max_y = scene->min_y + overflow;
  viewport->x = CLAMP (viewport->x, 0, scene->picture_width * (viewport->scale - 1));

  first = find_slice (&self, 0);
  middle = find_slice (&self, 0.5);
  for (int x = 0; x < scene->picture_width; x++)
    {
      gboolean is_last = x + 1 >= scene->picture_width;
      guint32 next = find_slice (&self, is_last ? x + 1 : x + 1.5);

      found[x] = add_column (&self, x, first, middle, next);
      middle = next;
      first = middle + 1;
    }

  for (int x = 0; x < scene->picture_width; x++)
    if (found[x] != BALLAST_NONE)
      add_found (&self, found[x], x);

  return self.tiles;
}
