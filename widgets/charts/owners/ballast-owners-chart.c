/* The scene's layout is its diagram, or NULL where there is no block to show. The cursor's place is
 * a card, and its detail the block at the centre when it was moved there.
 */

#include <glib/gi18n.h>

#include "widgets/charts/ballast-chart.h"
#include "widgets/charts/owners/ballast-diagram.h"

#define RING_GAP 3

static void
lay_out (BallastScene *scene)
{
  const BallastNeighbourhood *around = scene->view->neighbourhood;
  g_autoptr (BallastNeighbourhood) veiled = NULL;

  if (around == NULL)
    return;

  if (scene->page != NULL && scene->page->hides_data)
    veiled = ballast_neighbourhood_dup_veiled (around);
  scene->layout = ballast_diagram_new (veiled != NULL ? veiled : around, scene->style.font_size,
                                       scene->viewport.width, scene->viewport.height);
  scene->free_layout = (GDestroyNotify) ballast_diagram_free;
}

static BallastTip
describe_card (const BallastDiagram *diagram, guint index)
{
  const BallastCard *card = ballast_diagram_get_card (diagram, index);

  return (BallastTip){ ballast_card_dup_title (card, diagram->neighbourhood),
                       ballast_card_dup_figures (card, diagram->neighbourhood) };
}

static void
paint (cairo_t *cr, BallastScene *scene, guint picture)
{
  const BallastDiagram *diagram = scene->layout;

  if (diagram == NULL)
    return;

  ballast_paint_diagram (cr, diagram, &scene->style, scene->viewport.width, scene->viewport.height);
  for (guint i = 0; i < diagram->cards->len && ballast_transcript_wants_tips (cr); i++)
    ballast_transcript_take_tip (cr, ballast_diagram_get_card (diagram, i)->rect,
                                 describe_card (diagram, i));
}

static char *
dup_caption (const BallastView *view)
{
  return g_strdup (_ ("Object Graph"));
}

static BallastMark
ring (const BallastDiagram *diagram, guint index, float opacity)
{
  const BallastCard *card = ballast_diagram_get_card (diagram, index);

  return (BallastMark){ { card->rect.x - RING_GAP, card->rect.y - RING_GAP,
                          card->rect.width + 2 * RING_GAP, card->rect.height + 2 * RING_GAP },
                        (float) card->radius + RING_GAP,
                        2,
                        opacity };
}

static gboolean
pick (const BallastScene *scene, BallastHit *hit)
{
  const BallastDiagram *diagram = scene->layout;

  if (diagram == NULL ||
      (hit->index = ballast_diagram_pick (diagram, hit->x, hit->y)) == BALLAST_NONE)
    return FALSE;

  hit->mark = ring (diagram, hit->index, 0.35F);
  hit->is_link = hit->index != diagram->centre;
  return TRUE;
}

static BallastTip
describe (const BallastScene *scene, const BallastHit *hit)
{
  return describe_card (scene->layout, hit->index);
}

/* The card that the keys are on. */
static guint
get_card (const BallastScene *scene, const BallastCursor *cursor)
{
  const BallastDiagram *diagram = scene->layout;

  return cursor->detail == scene->view->spot.why.object && cursor->place < diagram->cards->len
             ? cursor->place
             : diagram->centre;
}

static void
mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks)
{
  const BallastDiagram *diagram = scene->layout;
  BallastMark focus;

  if (diagram == NULL)
    return;

  focus = ring (diagram, get_card (scene, cursor), 0.9F);
  focus.needs_focus = get_card (scene, cursor) == diagram->centre;
  g_array_append_val (marks, focus);
}

static BallastTip
describe_cursor (const BallastScene *scene, const BallastCursor *cursor)
{
  return scene->layout != NULL ? describe_card (scene->layout, get_card (scene, cursor))
                               : (BallastTip){ 0 };
}

static void
walk (const BallastDiagram *diagram, guint card, BallastReply *reply)
{
  BallastGraph *graph = ballast_capture_get_graph (diagram->neighbourhood->capture);

  if (card != BALLAST_NONE)
    ballast_reply_with_subject (
        reply,
        ballast_graph_format_id (graph, ballast_diagram_get_card (diagram, card)->neighbour->object)
            .text);
}

static void
step (const BallastScene *scene, BallastCursor *cursor, int dx, int dy)
{
  guint card = ballast_diagram_step (scene->layout, get_card (scene, cursor), dx, dy);

  if (card == BALLAST_NONE)
    return;

  cursor->place = card;
  cursor->detail = scene->view->spot.why.object;
}

static gboolean
respond (const BallastScene *scene,
         BallastGesture gesture,
         BallastCursor *cursor,
         BallastReply *reply)
{
  if (scene->layout == NULL)
    return FALSE;

  if (gesture.kind == BALLAST_GESTURE_CLICK || gesture.kind == BALLAST_GESTURE_DOUBLE_CLICK)
    walk (scene->layout, ballast_diagram_pick (scene->layout, gesture.x, gesture.y), reply);
  else if (gesture.kind == BALLAST_GESTURE_ENTER)
    walk (scene->layout, get_card (scene, cursor), reply);
  else if (gesture.kind == BALLAST_GESTURE_STEP || gesture.kind == BALLAST_GESTURE_EXTEND)
    step (scene, cursor, (int) gesture.dx, (int) gesture.dy);
  else
    return FALSE;

  return TRUE;
}

/* Coming back to a block starts at its card again. */
static void
follow (const BallastView *old, BallastCursor *cursor, BallastReply *reply)
{
  if (old != NULL && old->neighbourhood != cursor->view->neighbourhood)
    cursor->place = BALLAST_NOWHERE;
}

const BallastChart ballast_chart_owners = {
  .kind = { "owners", BALLAST_DRAWS_NEIGHBOURHOOD },
  .title = N_ ("Object Graph"),
  .hint = N_ ("References to and from the selection (6)"),
  .name = N_ ("Object graph"),
  .key = '6',
  .lay_out = lay_out,
  .paint = paint,
  .dup_caption = dup_caption,
  .pick = pick,
  .describe = describe,
  .mark = mark,
  .describe_cursor = describe_cursor,
  .respond = respond,
  .follow = follow,
};
