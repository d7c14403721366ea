/* Arrows run in the gaps between cards. Those of a list share a trunk beside the centre, which
 * leaves each a level stretch of its own for its label.
 */

#include <math.h>

#include "widgets/charts/owners/ballast-diagram-parts.h"
#include "widgets/charts/paint/ballast-lettering.h"

#define TRUNK_OFFSET 1.0
#define HEAD_ROOM 0.6
#define LABEL_PADDING 0.35

typedef struct
{
  double left, right, top, bottom, x, y;
} Sides;

static Sides
get_sides (const BallastCard *card)
{
  BallastRect rect = card->rect;

  return (Sides){ rect.x,
                  rect.x + rect.width,
                  rect.y,
                  rect.y + rect.height,
                  round (rect.x + rect.width / 2),
                  rect.y + rect.height / 2 };
}

static void
route (BallastArrow *arrow, double x, double y)
{
  arrow->points[arrow->n_points++] = (BallastPoint){ x, y };
}

/* Between @left and @right, above the line at @y (@side -1), across it (0) or below it (1). */
static void
place_label (const BallastDiagram *self,
             BallastArrow *arrow,
             double left,
             double right,
             double y,
             int side)
{
  double height = ballast_lettering_get_line_height (self->em * BALLAST_DIAGRAM_SMALL_TEXT);
  double padding = self->em * LABEL_PADDING;

  arrow->label_rect = (BallastRect){ left + padding, y - height / 2 + side * (height / 2 + 2),
                                     MAX (right - left - 2 * padding, 0), height };
}

/* From the right of @from to the left of @to, at @y there. */
static void
route_across (const BallastDiagram *self, BallastArrow *arrow, Sides from, Sides to, double y)
{
  double trunk = from.right + MIN (round (self->em * TRUNK_OFFSET), (to.left - from.right) / 3);

  route (arrow, from.right, from.y);
  route (arrow, trunk, from.y);
  route (arrow, trunk, y);
  route (arrow, to.left, y);
  place_label (self, arrow, trunk, to.left - self->em * (HEAD_ROOM - LABEL_PADDING), y, -1);
}

/* From the right of a holder to the left of the centre. */
static void
route_inwards (const BallastDiagram *self, BallastArrow *arrow, Sides from, Sides to)
{
  double trunk =
      to.left - MIN (round (self->em * (TRUNK_OFFSET + HEAD_ROOM)), (to.left - from.right) / 2);

  route (arrow, from.right, from.y);
  route (arrow, trunk, from.y);
  route (arrow, trunk, to.y);
  route (arrow, to.left, to.y);
  place_label (self, arrow, from.right, trunk, from.y, -1);
}

static void
route_upright (const BallastDiagram *self, BallastArrow *arrow, Sides from, Sides to)
{
  double x = from.left + round (MIN (self->em * 1.6, (from.right - from.left) / 2));
  double start = from.y < to.y ? from.bottom : from.top, end = from.y < to.y ? to.top : to.bottom;

  route (arrow, x, start);
  route (arrow, x, end);
  place_label (self, arrow, x + self->em * LABEL_PADDING, from.right, (start + end) / 2, 0);
  arrow->label_align = 0;
}

static void
route_path (const BallastDiagram *self, BallastArrow *arrow, const BallastCard *card)
{
  Sides from = get_sides (card - 1), to = get_sides (card);

  if (card[-1].column == card->column)
    route_upright (self, arrow, from, to);
  else if (card->role == BALLAST_ROLE_CENTRE && self->neighbourhood->holders.length > 0)
    route_inwards (self, arrow, from, to);
  else
    {
      route (arrow, from.right, from.y);
      route (arrow, to.left, to.y);
      place_label (self, arrow, from.right, to.left, to.y, -1);
    }
}

/* A card that is entered and left on one side has two lanes: in above, out below. */
static double
get_lane_offset (const BallastDiagram *self, const BallastCard *card)
{
  gboolean is_last = card == ballast_diagram_get_card (self, self->cards->len - 1);
  gboolean leads_down =
      !is_last && card[1].role == BALLAST_ROLE_LOOP && card[1].column == card->column;

  return card[-1].role == BALLAST_ROLE_CENTRE && card->rect.y > card[-1].rect.y && !leads_down
             ? round (self->em * 0.45)
             : 0;
}

static void
route_loop (const BallastDiagram *self, BallastArrow *arrow, const BallastCard *card)
{
  Sides from = get_sides (card - 1), to = get_sides (card);
  double y;

  if (card[-1].role == BALLAST_ROLE_CENTRE)
    {
      route_across (self, arrow, from, to, to.y - get_lane_offset (self, card));
      return;
    }

  if (card[-1].column == card->column)
    {
      route_upright (self, arrow, from, to);
      return;
    }

  y = from.y + get_lane_offset (self, card - 1);
  route (arrow, from.left, y);
  route (arrow, to.right, y);
  place_label (self, arrow, to.right, from.left, y, 1);
}

static void
route_to_itself (const BallastDiagram *self, BallastArrow *arrow, Sides card)
{
  double step = round (MIN (self->em * 1.4, (card.right - card.left) / 3));
  double y = card.bottom + round (self->em * 1.5);

  route (arrow, card.left + 2 * step, card.bottom);
  route (arrow, card.left + 2 * step, y);
  route (arrow, card.left + step, y);
  route (arrow, card.left + step, card.bottom);
  place_label (self, arrow, card.left + 2 * step, card.right, y, -1);
  arrow->label_align = 0;
}

/* From @card, the last of the loop or else the centre, back to the path. */
static void
route_closing (const BallastDiagram *self, BallastArrow *arrow, const BallastCard *card)
{
  const BallastCard *junction = ballast_diagram_get_card (self, self->junction);
  Sides from = get_sides (card), to = get_sides (junction);
  Sides centre = get_sides (ballast_diagram_get_card (self, self->centre));
  gboolean is_stacked = to.y<centre.y, is_below = from.y> centre.y;
  double x = is_stacked ? to.left - round (self->em * 1.1) : to.x;
  double y = centre.bottom + round (self->em * 1.5);

  if (is_below && card->column == junction->column)
    {
      route_upright (self, arrow, from, to);
      return;
    }

  if (is_below && card->column > junction->column)
    {
      y = from.y + get_lane_offset (self, card);
      route (arrow, from.left, y);
      place_label (self, arrow, x, from.left, y, 1);
    }
  else
    {
      route (arrow, from.x, is_below ? from.top : from.bottom);
      route (arrow, from.x, y);
      place_label (self, arrow, MIN (x, from.x), MAX (x, from.x), y, -1);
    }

  route (arrow, x, y);
  route (arrow, x, is_stacked ? to.y : to.bottom);
  if (is_stacked)
    route (arrow, to.left, to.y);
}

static BallastArrowKind
get_kind (const BallastDiagram *self, guint index)
{
  const BallastCard *card = ballast_diagram_get_card (self, index);

  if (card->role == BALLAST_ROLE_HOLDER || card->role == BALLAST_ROLE_HELD)
    return card->n_hidden == 0 && (card->neighbour->flags & BALLAST_NEIGHBOUR_IN_CYCLE)
               ? BALLAST_ARROW_OTHER_CYCLE
               : BALLAST_ARROW_PLAIN;

  return self->neighbourhood->cycle_length > 0 && index > self->junction ? BALLAST_ARROW_CYCLE
                                                                         : BALLAST_ARROW_PATH;
}

void
ballast_diagram_add_arrows (BallastDiagram *self)
{
  const BallastCard *last = ballast_diagram_get_card (self, self->centre);
  Sides centre = get_sides (last);

  for (guint i = 1; i < self->cards->len; i++)
    {
      const BallastCard *card = ballast_diagram_get_card (self, i);
      BallastArrow arrow = { get_kind (self, i), .label = card->label, .label_align = 0.5,
                             .n_references =
                                 card->n_hidden > 0 ? 1 : card->neighbour->n_references };

      if (card->role == BALLAST_ROLE_HOLDER)
        route_inwards (self, &arrow, get_sides (card), centre);
      else if (card->role == BALLAST_ROLE_HELD)
        route_across (self, &arrow, centre, get_sides (card), get_sides (card).y);
      else if (card->role == BALLAST_ROLE_LOOP)
        route_loop (self, &arrow, last = card);
      else
        route_path (self, &arrow, card);

      g_array_append_val (self->arrows, arrow);
    }

  if (self->neighbourhood->cycle_length > 0)
    {
      BallastArrow arrow = { BALLAST_ARROW_CYCLE, .label = self->neighbourhood->closing_label,
                             .label_align = 0.5, .n_references = 1 };

      if (self->neighbourhood->cycle_length == 1)
        route_to_itself (self, &arrow, centre);
      else
        route_closing (self, &arrow, last);
      g_array_append_val (self->arrows, arrow);
    }
}
