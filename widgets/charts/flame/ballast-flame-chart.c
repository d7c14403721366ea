#include "widgets/charts/flame/ballast-flame-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_ROW_STRETCH 2.2
#define LEAST_FITTED_HEIGHT 200

/* Callers and callees start from the middle, however unequal their depths. */
static gboolean
is_centred (const BallastScene *scene)
{
  return ballast_view_draws (scene->view, BALLAST_DRAWS_CALLERS);
}

/* FALSE if there are no rows. */
static gboolean
measure_rows (const BallastScene *scene, double *top, double *bottom)
{
  *top = scene->viewport.height;
  *bottom = 0;
  for (guint i = 0; i < scene->items->len; i++)
    {
      BallastRect rect = g_array_index (scene->items, BallastTile, i).rect;

      *top = MIN (*top, rect.y);
      *bottom = MAX (*bottom, rect.y + rect.height);
    }

  return *bottom > *top;
}

/* On a slide, a shallow flame graph has taller rows rather than an empty lower half. */
static void
stretch_rows (BallastScene *scene, BallastListBars list_bars)
{
  BallastViewport viewport = scene->viewport;
  double middle = viewport.height / 2, top, bottom, stretch;

  if (!measure_rows (scene, &top, &bottom))
    return;

  stretch = is_centred (scene) ? middle / MAX (middle - top, bottom - middle)
                               : viewport.height / (bottom - top);
  if (stretch * viewport.line_height < viewport.line_height + 2)
    return;

  viewport.line_height = floor (viewport.line_height * MIN (stretch, MAX_ROW_STRETCH)) - 1;
  ballast_flame_lay_out_at (scene, list_bars, viewport);
}

/* The trial is wider, so that a minimap takes no bars from it. */
static void
fit_depth (BallastScene *scene, BallastListBars list_bars, BallastViewport viewport)
{
  BallastPage *page = scene->page;

  ballast_flame_lay_out_at (scene, list_bars,
                            (BallastViewport){ viewport.width + 100, LEAST_FITTED_HEIGHT, 1,
                                               .line_height = viewport.line_height });
  page->height =
      MIN (LEAST_FITTED_HEIGHT + MAX (scene->max_y, -scene->min_y) * (is_centred (scene) ? 2 : 1) +
               viewport.footer,
           page->max_height);
  viewport.height = MAX (page->height - viewport.footer, 1);
  ballast_flame_lay_out_at (scene, list_bars, viewport);
}

/* A flame graph that is too deep for its page is scrolled to what is marked in it. */
static void
show_marks (BallastScene *scene, BallastListBars list_bars)
{
  const BallastView *view = scene->view;
  BallastCallout mark = { view->pane.tree,
                          ballast_selection_find_node (scene->page->outlined, view) };
  BallastViewport viewport = scene->viewport;

  if (mark.node == BALLAST_NONE && view->callouts->len > 0)
    mark = g_array_index (view->callouts, BallastCallout, 0);
  if (is_centred (scene) || mark.node == BALLAST_NONE)
    return;

  viewport.y = ballast_flame_get_y_showing (scene, mark.tree, mark.node);
  ballast_flame_lay_out_at (scene, list_bars, viewport);
}

static void
cut_empty_rows (BallastScene *scene)
{
  double top, bottom;

  if (!measure_rows (scene, &top, &bottom) || scene->view->callouts->len > 0 ||
      scene->minimap.width > 0 || scene->viewport.footer > 0)
    return;

  scene->page->top = floor (MAX (top, 0));
  scene->page->height = ceil (MIN (bottom, scene->viewport.height)) - scene->page->top;
}

void
ballast_flame_lay_out_bars (BallastScene *scene, BallastListBars list_bars)
{
  const BallastPage *page = scene->page;

  if (page != NULL && !page->is_fixed)
    fit_depth (scene, list_bars, scene->viewport);
  else
    ballast_flame_lay_out_at (scene, list_bars, scene->viewport);
  if (page == NULL)
    return;

  if (page->is_fixed)
    stretch_rows (scene, list_bars);
  show_marks (scene, list_bars);
  if (page->is_figure)
    cut_empty_rows (scene);
}

void
ballast_flame_lay_out (BallastScene *scene)
{
  ballast_flame_lay_out_bars (scene, ballast_flame_list_bars);
}

void
ballast_flame_reveal (const BallastScene *scene,
                      const BallastCursor *cursor,
                      BallastSelection selection,
                      BallastReply *reply)
{
  if (scene->view != cursor->view || selection.tree == NULL)
    return;

  reply->viewport.y =
      selection.node != BALLAST_NONE
          ? ballast_flame_get_y_showing (scene, selection.tree, selection.node)
          : ballast_flame_get_y_showing (scene, scene->view->pane.tree,
                                         ballast_selection_find_node (selection, scene->view));
}

gboolean
ballast_flame_respond (const BallastScene *scene,
                       BallastGesture gesture,
                       BallastCursor *cursor,
                       BallastReply *reply)
{
  if (gesture.kind == BALLAST_GESTURE_REVEAL)
    ballast_flame_reveal (scene, cursor, cursor->selection, reply);
  else if (!ballast_tiles_respond (scene, gesture, cursor, reply))
    return FALSE;

  if (gesture.kind == BALLAST_GESTURE_STEP)
    ballast_flame_reveal (scene, cursor, reply->selection, reply);
  return TRUE;
}

const BallastChart ballast_chart_flame = {
  .kind = { "flame", BALLAST_DRAWS_TREE },
  .title = N_ ("Flame"),
  .hint = N_ ("Flame graph (2)"),
  .name = N_ ("Flame graph"),
  .key = '2',
  .form = BALLAST_FORM_ROWS,
  .lay_out = ballast_flame_lay_out,
  .paint = ballast_tiles_paint,
  .pick = ballast_tiles_pick,
  .describe = ballast_tiles_describe,
  .mark = ballast_tiles_mark,
  .describe_cursor = ballast_tiles_describe_cursor,
  .respond = ballast_flame_respond,
  .follow = ballast_tiles_follow,
  .find_anchors = ballast_tiles_find_anchors,
};
