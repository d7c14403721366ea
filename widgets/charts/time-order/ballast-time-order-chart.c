/* The flame chart: one thread's stacks in time order, above a time axis. */

#include <glib/gi18n.h>
#include <math.h>

#include "model/words/ballast-time-words.h"
#include "widgets/charts/flame/ballast-flame-chart.h"
#include "widgets/charts/paint/ballast-time-axis.h"
#include "widgets/charts/tiles/ballast-tile-painter.h"
#include "widgets/charts/time-order/ballast-time-order-input.h"
#include "widgets/charts/time-order/ballast-time-order-layout.h"

#define HITCH_STRIP 4
#define HITCH_OPACITY 0.13
#define MIN_SAMPLE_WIDTH 7
#define SAMPLE_DASH 3

static void
lay_out (BallastScene *scene)
{
  ballast_flame_lay_out_bars (scene, ballast_time_order_list_bars);
}

/* A band behind the bars, and a strip on the axis, where they cannot hide it. */
static void
paint_hitches (BallastLettering *lettering, const BallastScene *scene)
{
  const BallastPalette *palette = ballast_style_get_palette (scene->style);
  BallastColour colour = palette->grew_text;
  cairo_t *cr = lettering->cr;
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (BallastRect));
  const BallastHitch *hitch;
  BallastRect rect;

  for (guint i = 0; (hitch = ballast_time_order_find_hitch (scene, &i, &rect)) != NULL; i++)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("Hitch, %s"), ballast_format_time (hitch->duration).text);
      BallastRect label = { 0,
                            scene->view->state->flipped ? 3
                                                        : rect.height - lettering->line_height - 3,
                            ballast_lettering_set (lettering, text) };
      gboolean has_room = TRUE;

      cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, HITCH_OPACITY);
      ballast_fill_rounded (cr, rect, 0);
      ballast_colour_use (cr, colour);
      ballast_fill_rounded (cr, (BallastRect){ rect.x, rect.height, rect.width, HITCH_STRIP }, 0);

      /* The longest come first, and keep their labels. */
      label.x = MAX (
          MIN (rect.x + (rect.width - label.width) / 2, scene->picture_width - label.width), 0);
      for (guint j = 0; j < labels->len; j++)
        has_room &= fabs (g_array_index (labels, BallastRect, j).x - label.x) > label.width * 1.3;
      for (guint j = 0; j < scene->items->len && has_room; j++)
        {
          BallastRect tile = g_array_index (scene->items, BallastTile, j).rect;

          has_room = tile.x >= label.x + label.width || tile.x + tile.width <= label.x ||
                     tile.y >= label.y + lettering->line_height || tile.y + tile.height <= label.y;
        }
      if (has_room)
        {
          ballast_lettering_show (lettering, label.x, label.y, colour);
          g_array_append_val (labels, label);
        }
    }
}

/* At close range, a dash at the end of each sample's stack. */
static void
paint_samples (cairo_t *cr, const BallastScene *scene, BallastRange range)
{
  const BallastCalls *calls = scene->view->calls;
  const BallastPaint *page = &ballast_style_get_palette (scene->style)->page;
  double row_height = ballast_viewport_get_row_height (&scene->viewport);

  if (ballast_time_order_locate (scene, (BallastRange){ 0, calls->tick }).width < MIN_SAMPLE_WIDTH)
    return;

  ballast_colour_use (cr, ballast_colour_mix (page->fill, page->quiet_text, 0.6));
  for (guint32 i = ballast_calls_find_slice (calls, range.from);
       calls->slices[i].start < MIN (range.until, calls->range.until); i++)
    {
      BallastRect rect = ballast_time_order_locate (
          scene, ballast_calls_get_range (calls, (BallastCall){ 0, i, i + 1 }));
      double y = calls->slices[i].depth * row_height + 1;

      if (scene->view->state->flipped)
        y = scene->viewport.height - y - SAMPLE_DASH - 1;
      rect = ballast_scene_crop (scene,
                                 (BallastRect){ round (rect.x), y - round (scene->viewport.y),
                                                round (rect.x + rect.width) - round (rect.x) - 2,
                                                SAMPLE_DASH },
                                 0);
      if (calls->slices[i].depth > 0 && !calls->slices[i].is_pause && rect.width > 0 &&
          rect.height > 0)
        ballast_fill_rounded (cr, rect, 0);
    }
}

static void
paint (cairo_t *cr, BallastScene *scene, guint picture)
{
  const BallastViewport *viewport = &scene->viewport;
  BallastRange range = { ballast_time_order_get_time (scene, 0),
                         ballast_time_order_get_time (scene, scene->picture_width) };
  g_auto (BallastLettering) lettering = { 0 };

  ballast_lettering_init (&lettering, cr, scene->style.font_family, scene->style.font_size * 0.9);
  ballast_tiles_paint_background (cr, scene);
  ballast_paint_time_axis (&lettering, ballast_style_get_palette (scene->style), range,
                           (BallastRect){ 0, viewport->height + HITCH_STRIP, scene->picture_width,
                                          viewport->footer - HITCH_STRIP },
                           -viewport->height - HITCH_STRIP);
  paint_hitches (&lettering, scene);
  paint_samples (cr, scene, range);
  ballast_tiles_paint_foreground (cr, scene, picture);
}

static char *
dup_caption (const BallastView *view)
{
  return g_strdup (_ (" · in time order"));
}

static gboolean
pick (const BallastScene *scene, BallastHit *hit)
{
  return hit->y < scene->viewport.height ? ballast_tiles_pick (scene, hit)
                                         : ballast_time_order_pick_hitch (scene, hit) != NULL;
}

static BallastTip
describe (const BallastScene *scene, const BallastHit *hit)
{
  const BallastHitch *hitch;

  if (hit->y < scene->viewport.height)
    return ballast_tiles_describe (scene, hit);

  hitch = &g_array_index (scene->view->hitches->hitches, BallastHitch, hit->index);
  return (BallastTip){ ballast_hitch_dup_summary (hitch),
                       ballast_hitch_dup_cause (hitch, scene->view->capture) };
}

/* The selected call comes first, and is bold. The function's other calls have a thin line. */
static void
mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks)
{
  BallastCall call = ballast_time_order_get_selected (scene, cursor);
  BallastSelection name = cursor->selection;
  float line_width = scene->style.is_high_contrast ? 4 : 2;
  BallastRect rect;

  name.node = BALLAST_NONE;
  if (call.end == call.first)
    {
      ballast_tiles_mark (scene, &(BallastCursor){ .selection = name }, marks);
      return;
    }

  rect = ballast_time_order_locate (scene, ballast_calls_get_range (scene->view->calls, call));
  rect = ballast_time_order_place (scene, rect,
                                   ballast_calls_get_depth (scene->view->calls, call.node) - 1, 1);
  rect.y -= round (scene->viewport.y);
  rect.width = MAX (rect.width, BALLAST_MIN_BAR_WIDTH + 1);

  ballast_scene_outline (scene, name, marks);
  for (guint i = 0; i < marks->len; i++)
    g_array_index (marks, BallastMark, i) =
        (BallastMark){ g_array_index (marks, BallastMark, i).rect, 3, line_width / 2,
                       g_array_index (marks, BallastMark, i).line_opacity < 1 ? 0 : 0.5F };
  g_array_prepend_vals (
      marks,
      &(BallastMark){ ballast_tile_get_painted_rect (&(BallastTile){ rect }), 3, line_width, 1 },
      1);
}

/* Filters and zooms change the bars, but the user stays at the same time. */
static void
follow (const BallastView *old, BallastCursor *cursor, BallastReply *reply)
{
  if (old != NULL && (old->pane.top != cursor->view->pane.top ||
                      old->state->flipped != cursor->view->state->flipped))
    reply->viewport.y = 0;
  if (old != NULL && old->calls->thread_id != cursor->view->calls->thread_id)
    cursor->place = BALLAST_NOWHERE;
}

const BallastChart ballast_chart_time_order = {
  .kind = { "time-order", BALLAST_DRAWS_TREE | BALLAST_DRAWS_CALLS },
  .title = N_ ("Time Order"),
  .hint = N_ ("Flame chart: one thread’s calls in time order (7)"),
  .name = N_ ("Flame chart"),
  .key = '7',
  .form = BALLAST_FORM_ROWS,
  .has_footer = TRUE,
  .lay_out = lay_out,
  .paint = paint,
  .dup_caption = dup_caption,
  .pick = pick,
  .describe = describe,
  .mark = mark,
  .describe_cursor = ballast_tiles_describe_cursor,
  .respond = ballast_time_order_respond,
  .follow = follow,
};
