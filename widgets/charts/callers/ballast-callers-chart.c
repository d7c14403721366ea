/* Two flame graphs that grow apart from the row of their subject. */

#include <glib/gi18n.h>

#include "widgets/charts/flame/ballast-flame-chart.h"

static char *
dup_caption (const BallastView *view)
{
  return g_strdup (view->state->flipped ? _ (" · callees above, callers below")
                                        : _ (" · callers above, callees below"));
}

/* The middle row belongs to both halves. */
static void
step (const BallastView *view, BallastSelection from, double dx, double dy, BallastReply *reply)
{
  gboolean is_middle = from.tree != NULL && from.node != BALLAST_NONE &&
                       from.tree->nodes[from.node].parent == BALLAST_NODE_ROOT;
  gboolean is_callers = is_middle ? dy < 0 : from.tree == view->callers.tree;
  const BallastPane *pane = is_callers ? &view->callers : &view->callees;
  BallastNodeId node = is_middle && pane->tree->n_nodes > 1 ? 1
                       : from.tree == pane->tree            ? from.node
                                                            : BALLAST_NONE;

  ballast_tiles_step (pane, node, dx, is_callers ? -dy : dy, reply);
}

static gboolean
respond (const BallastScene *scene,
         BallastGesture gesture,
         BallastCursor *cursor,
         BallastReply *reply)
{
  if (gesture.kind != BALLAST_GESTURE_STEP)
    return ballast_flame_respond (scene, gesture, cursor, reply);

  step (cursor->view, cursor->selection, gesture.dx,
        cursor->view->state->flipped ? -gesture.dy : gesture.dy, reply);
  ballast_flame_reveal (scene, cursor, reply->selection, reply);
  return TRUE;
}

const BallastChart ballast_chart_callers = {
  .kind = { "callers", BALLAST_DRAWS_TREE | BALLAST_DRAWS_CALLERS },
  .title = N_ ("Callers"),
  .hint = N_ ("Callers and callees, or referrers, of the selection (3)"),
  .name = N_ ("Callers and callees"),
  .key = '3',
  .owners_title = N_ ("Referrers"),
  .form = BALLAST_FORM_ROWS,
  .lay_out = ballast_flame_lay_out,
  .paint = ballast_tiles_paint,
  .pick = ballast_tiles_pick,
  .describe = ballast_tiles_describe,
  .mark = ballast_tiles_mark,
  .describe_cursor = ballast_tiles_describe_cursor,
  .respond = respond,
  .follow = ballast_tiles_follow,
  .find_anchors = ballast_tiles_find_anchors,
  .dup_caption = dup_caption,
};
