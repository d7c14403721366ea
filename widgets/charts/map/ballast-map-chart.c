#include <glib/gi18n.h>

#include "widgets/charts/map/ballast-map-input.h"
#include "widgets/charts/map/ballast-map-painter.h"
#include "widgets/charts/map/ballast-map-zoom.h"

/* That of the view's address, or NULL. */
static const BallastMapArea *
find_area (const BallastView *view)
{
  return view->spot.has_address ? ballast_map_find_area (view->map, view->spot.address) : NULL;
}

static BallastViewport
zoom_to_spot (const BallastView *view, BallastViewport viewport)
{
  return ballast_map_zoom_to (view->map, viewport, view->spot.address,
                              view->spot.address == find_area (view)->start);
}

static void
lay_out (BallastScene *scene)
{
  scene->viewport = scene->viewport.is_fresh && find_area (scene->view) != NULL
                        ? zoom_to_spot (scene->view, scene->viewport)
                        : ballast_map_viewport_clamp (scene->viewport);
}

static void
outline_spot (cairo_t *cr, const BallastScene *scene)
{
  BallastRect rect =
      ballast_map_locate (scene->view->map, scene->viewport, scene->view->spot.address, TRUE).rect;

  ballast_colour_use (cr, ballast_style_get_palette (scene->style)->page.text);
  cairo_set_line_width (cr, 3);
  cairo_new_path (cr);
  cairo_rectangle (cr, rect.x + 0.5, rect.y + 0.5, rect.width - 1, rect.height - 1);
  cairo_stroke (cr);
}

static void
add_tips (cairo_t *cr, const BallastMap *map, BallastViewport viewport)
{
  g_autoptr (GArray) cards = ballast_map_lay_out (map, viewport);

  for (guint i = 0; i < cards->len; i++)
    {
      BallastMapSpot spot = ballast_map_spot_card (map, g_array_index (cards, BallastMapCard, i));

      ballast_transcript_take_tip (cr, spot.rect, ballast_map_spot_describe (map, &spot));
    }
}

static void
paint (cairo_t *cr, BallastScene *scene, guint picture)
{
  ballast_paint_map_viewport (cr, scene->view->map, &scene->style, scene->viewport);
  if (scene->page != NULL && find_area (scene->view) != NULL)
    outline_spot (cr, scene);
  if (ballast_transcript_wants_tips (cr))
    add_tips (cr, scene->view->map, scene->viewport);
}

static char *
dup_caption (const BallastView *view)
{
  return g_strdup (_ ("The address space"));
}

/* A small spot has its outline around it, so as not to be hidden. */
static BallastMark
outline (BallastMapSpot spot, float width, float opacity)
{
  BallastRect rect = spot.rect;
  double margin = MIN (rect.width, rect.height) < 16 ? width : 0;

  return (BallastMark){ { rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                          rect.height + 2 * margin },
                        spot.kind == BALLAST_SPOT_CARD ? 3 : 1,
                        width,
                        opacity };
}

static gboolean
pick (const BallastScene *scene, BallastHit *hit)
{
  BallastMapSpot spot = ballast_map_pick (scene->view->map, scene->viewport, hit->x, hit->y);

  hit->mark = outline (spot, 1, 0.8F);
  return spot.kind != BALLAST_SPOT_NOTHING;
}

static BallastTip
describe (const BallastScene *scene, const BallastHit *hit)
{
  BallastMapSpot spot = ballast_map_pick (scene->view->map, scene->viewport, hit->x, hit->y);

  return ballast_map_spot_describe (scene->view->map, &spot);
}

static void
mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks)
{
  BallastMapSpot spot = ballast_map_locate_cursor (cursor, scene->viewport);
  BallastMark selected = outline (spot, scene->style.is_high_contrast ? 4 : 2, 1);

  if (spot.kind != BALLAST_SPOT_NOTHING)
    g_array_append_val (marks, selected);
}

static BallastTip
describe_cursor (const BallastScene *scene, const BallastCursor *cursor)
{
  BallastMapSpot spot = ballast_map_locate_cursor (cursor, cursor->viewport);

  return ballast_map_spot_describe (cursor->view->map, &spot);
}

/* The map already shows what was picked on it, and must not move under the pointer. */
static void
follow (const BallastView *old, BallastCursor *cursor, BallastReply *reply)
{
  const BallastView *view = cursor->view;

  if (find_area (view) == NULL)
    cursor->place = BALLAST_NOWHERE;
  else if (view->spot.address != cursor->place)
    {
      cursor->place = view->spot.address;
      cursor->detail = view->spot.address == find_area (view)->start;
      if (old != NULL)
        *reply = (BallastReply){ zoom_to_spot (view, cursor->viewport), .glides = TRUE };
    }
}

const BallastChart ballast_chart_map = {
  .kind = { "map", BALLAST_DRAWS_MAP },
  .title = N_ ("Map"),
  .hint = N_ ("The address space (4)"),
  .name = N_ ("Map of the address space"),
  .key = '4',
  .form = BALLAST_FORM_AREA,
  .has_footer = TRUE,
  .lay_out = lay_out,
  .paint = paint,
  .dup_caption = dup_caption,
  .pick = pick,
  .describe = describe,
  .mark = mark,
  .describe_cursor = describe_cursor,
  .respond = ballast_map_respond,
  .follow = follow,
  .blend = ballast_map_viewport_blend,
};
