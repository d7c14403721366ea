#include "widgets/charts/time-order/ballast-time-order-input.h"

#include "widgets/charts/flame/ballast-flame-chart.h"
#include "widgets/charts/time-order/ballast-time-order-layout.h"

#define ZOOM_MARGIN 0.04 /* of the picture's width, on each side */
#define LEAST_SPAN 1000  /* nanoseconds */
#define LEAST_SAMPLES 3
#define REVEALED_WIDTH 80

BallastCall
ballast_time_order_get_selected (const BallastScene *scene, const BallastCursor *cursor)
{
  const BallastCalls *calls = scene->view->calls;
  BallastSelection selection = cursor->selection;

  if (selection.tree != calls->tree || selection.node == BALLAST_NONE ||
      selection.node <= calls->base || cursor->place >= calls->n_slices)
    return (BallastCall){ 0 };

  return ballast_calls_get (calls, (guint32) cursor->place, selection.node);
}

const BallastHitch *
ballast_time_order_pick_hitch (const BallastScene *scene, BallastHit *hit)
{
  const BallastHitch *hitch;
  BallastRect rect;

  for (hit->index = 0; (hitch = ballast_time_order_find_hitch (scene, &hit->index, &rect)) != NULL;
       hit->index++)
    if (hit->y >= scene->viewport.height && hit->x >= rect.x - 2 &&
        hit->x < rect.x + rect.width + 2)
      {
        hit->mark = (BallastMark){ rect, 0, 1, 0.3F, 0.04F };
        return hitch;
      }

  return NULL;
}

static double
get_max_scale (const BallastCalls *calls)
{
  double scale = (double) (calls->range.until - calls->range.from) /
                 MAX ((double) calls->tick * LEAST_SAMPLES, LEAST_SPAN);

  return CLAMP (scale, 1, BALLAST_MAX_SCALE);
}

static void
fill_with (const BallastScene *scene, BallastRange range, BallastReply *reply)
{
  BallastRect rect = ballast_time_order_locate (scene, range);
  double factor = scene->picture_width * (1 - 2 * ZOOM_MARGIN) / MAX (rect.width, 1e-9);

  reply->viewport.scale =
      CLAMP (scene->viewport.scale * factor, 1, get_max_scale (scene->view->calls));
  factor = reply->viewport.scale / scene->viewport.scale;
  reply->viewport.x =
      (scene->viewport.x + rect.x + rect.width / 2) * factor - scene->picture_width / 2;
  reply->glides = TRUE;
}

/* Pans only if it is out of sight. */
static void
reveal (const BallastScene *scene, BallastCall call, BallastReply *reply)
{
  const BallastCalls *calls = scene->view->calls;
  BallastRect rect = ballast_time_order_locate (scene, ballast_calls_get_range (calls, call));
  double factor = reply->viewport.scale / scene->viewport.scale;
  double left = (scene->viewport.x + rect.x) * factor, right = left + rect.width * factor;
  double margin = MIN (right - left, REVEALED_WIDTH) + scene->picture_width * ZOOM_MARGIN;

  if (right < reply->viewport.x + 1)
    reply->viewport.x = right - margin;
  else if (left > reply->viewport.x + scene->picture_width - 1)
    reply->viewport.x = left + margin - scene->picture_width;
  reply->viewport.y = ballast_flame_get_y_showing (scene, calls->tree, call.node);
}

/* A name's heaviest node may be in another thread, so that is looked for under the base. */
static BallastNodeId
find_node (const BallastView *view, BallastSelection selection)
{
  BallastView of_thread = *view;

  of_thread.pane.top = MAX (view->calls->base, view->pane.top);
  return ballast_selection_find_node (selection, &of_thread);
}

/* The longest call of what is selected: of those in sight, if any is. */
static BallastCall
choose_call (const BallastScene *scene, const BallastCursor *cursor)
{
  const BallastCalls *calls = scene->view->calls;
  BallastCall call = ballast_time_order_get_selected (scene, cursor);
  BallastNodeId node = find_node (scene->view, cursor->selection);
  const BallastTile *tile;

  if (call.end > call.first || node == BALLAST_NONE || node <= calls->base)
    return call;

  tile = ballast_scene_find (scene, calls->tree, node, FALSE);
  return tile != NULL && tile->kind == BALLAST_TILE_BAR
             ? ballast_calls_get (calls, tile->slice, node)
             : ballast_calls_find_longest (calls, node);
}

/* The caller, the first callee, or the call before or after it in its row. Without any, itself. */
static BallastCall
find_neighbour (const BallastScene *scene, BallastCall call, int dx, int dy)
{
  const BallastCalls *calls = scene->view->calls;
  guint32 depth = ballast_calls_get_depth (calls, call.node), slice;

  if (call.end == call.first)
    {
      depth = 1;
      slice = ballast_calls_find_deeper (
          calls, ballast_calls_find_slice (calls, ballast_time_order_get_time (scene, 0)), 1, 0);
    }
  else if (dy < 0)
    slice = --depth > 0 ? call.first : BALLAST_NONE;
  else if (dy > 0)
    slice = ballast_calls_find_deeper (calls, call.first, 1, depth++);
  else
    slice = ballast_calls_find_deeper (calls, dx > 0 ? call.end : call.first, dx, depth - 1);

  if (slice == BALLAST_NONE || (dy > 0 && call.end > call.first && slice >= call.end))
    return call;

  return ballast_calls_get_at_depth (calls, slice, depth);
}

static void
select_call (const BallastScene *scene,
             BallastCall call,
             BallastCursor *cursor,
             BallastReply *reply)
{
  cursor->place = call.first;
  reply->selects = TRUE;
  reply->selection = ballast_select_node (scene->view->calls->tree, call.node);
}

static void
click (const BallastScene *scene,
       BallastGesture gesture,
       BallastCursor *cursor,
       BallastReply *reply)
{
  const BallastCalls *calls = scene->view->calls;
  const BallastHitch *hitch =
      ballast_time_order_pick_hitch (scene, &(BallastHit){ gesture.x, gesture.y });
  const BallastTile *tile =
      gesture.y < scene->viewport.height ? ballast_scene_pick (scene, gesture.x, gesture.y) : NULL;
  BallastCall call;

  reply->selects = hitch == NULL;
  if (hitch != NULL && gesture.kind == BALLAST_GESTURE_DOUBLE_CLICK)
    fill_with (scene, (BallastRange){ hitch->start, hitch->start + hitch->duration }, reply);
  if (tile == NULL)
    return;

  call = ballast_calls_get (calls, tile->slice, tile->node);
  select_call (scene, call, cursor, reply);
  if (gesture.kind == BALLAST_GESTURE_DOUBLE_CLICK)
    fill_with (scene, ballast_calls_get_range (calls, call), reply);
}

static void
go_to_call (const BallastScene *scene,
            BallastGesture gesture,
            BallastCursor *cursor,
            BallastReply *reply)
{
  BallastCall call = choose_call (scene, cursor);
  gboolean zooms = gesture.kind == BALLAST_GESTURE_ENTER || gesture.kind == BALLAST_GESTURE_BACK;

  if (gesture.kind == BALLAST_GESTURE_STEP)
    call = find_neighbour (scene, call, (int) gesture.dx,
                           (int) (scene->view->state->flipped ? -gesture.dy : gesture.dy));
  else if (gesture.kind == BALLAST_GESTURE_BACK)
    {
      /* Callers that last no longer would look the same. */
      BallastCall inner = call;

      while (call.end > call.first && call.end - call.first == inner.end - inner.first)
        call = scene->view->calls->tree->nodes[call.node].parent > scene->view->calls->base
                   ? find_neighbour (scene, call, 0, -1)
                   : (BallastCall){ 0 };
      if (call.end == call.first)
        fill_with (scene, scene->view->calls->range, reply);
    }

  if (call.end == call.first)
    return;

  select_call (scene, call, cursor, reply);
  reply->selects = gesture.kind != BALLAST_GESTURE_REVEAL;
  reveal (scene, call, reply);
  if (zooms)
    fill_with (scene, ballast_calls_get_range (scene->view->calls, call), reply);
}

gboolean
ballast_time_order_respond (const BallastScene *scene,
                            BallastGesture gesture,
                            BallastCursor *cursor,
                            BallastReply *reply)
{
  double max_factor = get_max_scale (scene->view->calls) / cursor->viewport.scale;

  if (gesture.kind == BALLAST_GESTURE_CLICK || gesture.kind == BALLAST_GESTURE_DOUBLE_CLICK)
    click (scene, gesture, cursor, reply);
  else if (gesture.kind == BALLAST_GESTURE_STEP || gesture.kind == BALLAST_GESTURE_ENTER ||
           gesture.kind == BALLAST_GESTURE_REVEAL ||
           (gesture.kind == BALLAST_GESTURE_BACK && cursor->viewport.scale > 1))
    go_to_call (scene, gesture, cursor, reply);
  else if (gesture.kind == BALLAST_GESTURE_MAGNIFY && gesture.factor > max_factor)
    {
      reply->viewport = ballast_viewport_magnify (cursor->viewport, max_factor, gesture.x, 0);
      reply->viewport.y = cursor->viewport.y;
    }
  else
    return FALSE;

  return TRUE;
}
