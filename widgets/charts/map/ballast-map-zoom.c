#include "widgets/charts/map/ballast-map-zoom.h"

#include <math.h>

#define FRAMED_PART 0.92

/* Framing uncovers finer cards and moves pages a little, so it is repeated. */
#define N_FRAMINGS 12

BallastViewport
ballast_map_viewport_clamp (BallastViewport viewport)
{
  viewport.scale = viewport.scale < 1.001 ? 1 : MIN (viewport.scale, BALLAST_MAX_SCALE);
  viewport.x = round (CLAMP (viewport.x, 0, viewport.width * (viewport.scale - 1)));
  viewport.y = round (CLAMP (viewport.y, 0, viewport.height * (viewport.scale - 1)));
  return viewport;
}

BallastViewport
ballast_map_viewport_blend (BallastViewport from, BallastViewport to, double progress)
{
  BallastViewport viewport = to;
  double part = progress;

  /* The scale grows evenly, and the corner keeps step with it so that one point stands still. */
  viewport.scale = from.scale * pow (to.scale / from.scale, progress);
  if (fabs (to.scale / from.scale - 1) > 0.01)
    part = (1 / viewport.scale - 1 / from.scale) / (1 / to.scale - 1 / from.scale);

  viewport.x = (from.x / from.scale * (1 - part) + to.x / to.scale * part) * viewport.scale;
  viewport.y = (from.y / from.scale * (1 - part) + to.y / to.scale * part) * viewport.scale;
  return ballast_map_viewport_clamp (viewport);
}

static double
get_fitting_factor (BallastViewport viewport, double width, double height)
{
  return MIN (viewport.width / width, viewport.height / height);
}

BallastViewport
ballast_map_magnify (const BallastMap *map,
                     BallastViewport viewport,
                     double factor,
                     double x,
                     double y)
{
  BallastMapSpot spot;
  BallastMapGrid grid;

  x = CLAMP (x, 0, viewport.width - 1);
  y = CLAMP (y, 0, viewport.height - 1);
  spot = ballast_map_pick (map, viewport, x, y);
  if (spot.kind == BALLAST_SPOT_NOTHING)
    factor = MIN (factor, 1);
  else if (ballast_map_grid_init (&grid, map, &spot.card))
    factor =
        MIN (factor, MAX (4 * get_fitting_factor (viewport, grid.cell_width, grid.cell_height), 1));
  else if (spot.card.n_areas == 1 && map->areas[spot.card.first].n_slots == 0)
    factor =
        MIN (factor, MAX (2 * get_fitting_factor (viewport, spot.rect.width, spot.rect.height), 1));

  return ballast_map_viewport_clamp (ballast_viewport_magnify (viewport, factor, x, y));
}

BallastViewport
ballast_map_viewport_frame (BallastViewport viewport, BallastRect rect)
{
  double factor = FRAMED_PART * get_fitting_factor (viewport, rect.width, rect.height);

  factor = CLAMP (viewport.scale * factor, 1, BALLAST_MAX_SCALE) / viewport.scale;
  viewport.scale *= factor;
  viewport.x = (viewport.x + rect.x + rect.width / 2) * factor - viewport.width / 2;
  viewport.y = (viewport.y + rect.y + rect.height / 2) * factor - viewport.height / 2;
  return ballast_map_viewport_clamp (viewport);
}

BallastViewport
ballast_map_zoom_to (const BallastMap *map,
                     BallastViewport viewport,
                     guint64 address,
                     gboolean whole_area)
{
  for (guint i = 0; i < N_FRAMINGS; i++)
    {
      BallastMapSpot spot = ballast_map_locate (map, viewport, address, TRUE);
      BallastRect rect = spot.card.share;
      BallastMapGrid grid;

      if (spot.kind == BALLAST_SPOT_NOTHING)
        break;

      if (!whole_area && ballast_map_grid_init (&grid, map, &spot.card))
        rect = ballast_map_grid_get_cell (&grid, ballast_map_find_slot (map, grid.area, address));

      /* The heading of the card stays in sight above a page. */
      if (!whole_area)
        {
          rect.y -= rect.height * 0.08;
          rect.height *= 1.08;
        }
      viewport = ballast_map_viewport_frame (viewport, rect);
    }

  return viewport;
}

BallastViewport
ballast_map_zoom_out (const BallastMap *map, BallastViewport viewport)
{
  BallastMapSpot spot = ballast_map_pick (map, viewport, viewport.width / 2, viewport.height / 2);

  if (spot.kind != BALLAST_SPOT_NOTHING &&
      get_fitting_factor (viewport, spot.card.share.width, spot.card.share.height) < 0.9)
    return ballast_map_viewport_frame (viewport, spot.card.share);

  viewport.scale = 1;
  return ballast_map_viewport_clamp (viewport);
}
