/* References run from left to right along a spine. A path that is too long for it comes down
 * the first column, and a cycle returns along a row below it:
 *
 *   root       holder ─┐           ┌─> held
 *    v                 │           │
 *   step ────> step ───┴─> CENTRE ─┼─> n more
 *               ^                  │
 *               └───────── loop <──┴─> loop
 *
 * Lengths are in ems.
 */

#include "widgets/charts/owners/ballast-diagram.h"

#include <math.h>

#include "model/base/ballast-names.h"

#define MARGIN 1.4
#define LEGEND_HEIGHT 2.3
#define CARD_HEIGHT 3.2
#define ROW_GAP 0.7
#define STACK_GAP 1.9
#define LOOP_GAP 2.3
#define SUMMARY_HEIGHT 1.9
#define COLUMN_PITCH 20.0
#define LETTER_WIDTH 0.6
#define MAX_COLUMNS 10

typedef struct
{
  BallastDiagram *diagram;
  const BallastNeighbourhood *around;
  BallastRect room;
  double card_height, pitch, stack_pitch, loop_drop;

  guint centre_column, n_columns;
  guint n_above, n_below; /* rows beside the spine */
  guint n_stacked;        /* steps of the path above the spine */
} Plan;

static double
to_pixels (const Plan *self, double ems)
{
  return round (ems * self->diagram->em);
}

/* Cards start with the spine at 0, and without a width. */
static void
add_card (Plan *self, BallastCard card, guint column, double y)
{
  double height = card.n_hidden > 0 ? to_pixels (self, SUMMARY_HEIGHT / 2) * 2 : self->card_height;

  card.block = &ballast_capture_get_graph (self->around->capture)->objects[card.neighbour->object];
  card.column = column;
  card.rect = (BallastRect){ 0, y - height / 2, 0, height };
  g_array_append_val (self->diagram->cards, card);
}

/* The card in @slot when a list has @n_slots, of which @summary stands for all that do not fit. */
static BallastCard
get_card (const BallastNeighbours *list,
          BallastCardRole role,
          guint slot,
          guint n_slots,
          guint summary)
{
  guint32 n_extra = list->length - n_slots;
  const BallastNeighbour *first =
      ballast_neighbours_get (list, slot > summary ? slot + n_extra : slot);
  BallastCard card = { .role = role, .neighbour = first, .label = first->label };

  if (slot == summary && n_extra > 0)
    {
      card.n_hidden = n_extra + 1;
      if (role == BALLAST_ROLE_PATH)
        card.neighbour = ballast_neighbours_get (list, slot + n_extra);
      else if (role != BALLAST_ROLE_LOOP)
        card.label = BALLAST_STRING_EMPTY;
    }

  return card;
}

/* A loop of one block can stay on the spine if nothing else is there. */
static gboolean
has_loop_row (const BallastNeighbourhood *around)
{
  return around->loop.length > (around->held.length == 0);
}

static void
plan_columns (Plan *self)
{
  const BallastNeighbourhood *around = self->around;
  guint n_right = around->held.length > 0 || around->loop.length > 0;
  double fitting = self->room.width / to_pixels (self, COLUMN_PITCH) + 0.4;
  guint most = (guint) CLAMP (fitting, 3, MAX_COLUMNS) - 1 - n_right;
  guint wanted = MAX (around->path.length - 1, around->holders.length > 0);

  /* The first column has room above the spine for the path or for holders, not both. */
  if (around->cycle_length > 0 && around->holders.length > 0 && around->path.length > 2)
    most = MAX (most, 2);

  self->centre_column = MIN (MAX (wanted, MAX (around->loop.length, 2) - 2), most);
  self->n_columns = self->centre_column + 1 + n_right;
}

/* With the path coming down their column, the holders hang below the spine. */
static gboolean
has_holders_below (const Plan *self)
{
  return self->centre_column == 1 && self->n_stacked > 0 && self->around->holders.length > 0;
}

static void
plan_rows (Plan *self)
{
  const BallastNeighbourhood *around = self->around;
  double spare = self->room.height - self->card_height - self->loop_drop;
  guint n_rows = (guint) CLAMP (spare / self->pitch, 2, BALLAST_NEIGHBOURS_KEPT - 2);
  guint longest = MAX (around->holders.length + (around->path.length > 1), around->held.length);
  guint n_wanted = MIN (MAX (longest, 1) - 1, n_rows), n_for_stack;
  double stack_room = n_rows * self->pitch;

  self->n_stacked = MAX (around->path.length - 1, self->centre_column) - self->centre_column;
  if (has_holders_below (self))
    stack_room -= self->pitch * MIN (around->holders.length, MAX (n_rows / 3, 1));

  self->n_stacked = MIN (self->n_stacked, (guint) CLAMP (stack_room / self->stack_pitch, 2,
                                                         BALLAST_NEIGHBOURS_KEPT - MAX_COLUMNS));
  n_for_stack = (guint) ceil (self->n_stacked * self->stack_pitch / self->pitch);
  self->n_above = around->cycle_length > 0 ? n_wanted : n_wanted / 2;
  if (has_holders_below (self))
    self->n_above = 0;

  self->n_above = MAX (self->n_above, MIN (n_for_stack, n_rows));
  self->n_below = around->cycle_length > 0 ? 0 : n_rows - self->n_above;
  if (has_holders_below (self))
    self->n_below = MAX (self->n_below, 1);
}

static void
add_path (Plan *self)
{
  const BallastNeighbours *path = &self->around->path;
  guint n_slots = MIN (path->length, self->centre_column + 1) + self->n_stacked;
  guint32 junction = self->around->junction, n_extra = path->length - n_slots;

  for (guint slot = 0; slot < n_slots; slot++)
    {
      guint to_go = n_slots - 1 - slot, along = MIN (to_go, self->centre_column);

      add_card (
          self,
          get_card (path, to_go > 0 ? BALLAST_ROLE_PATH : BALLAST_ROLE_CENTRE, slot, n_slots, 1),
          self->centre_column - along, -self->stack_pitch * (to_go - along));
    }

  self->diagram->centre = n_slots - 1;
  self->diagram->junction = junction > n_extra ? junction - n_extra : MIN (junction, 1);
}

/* What the row has no room for comes down the last column first, as far as there is height. */
static void
add_loop (Plan *self)
{
  const BallastNeighbours *loop = &self->around->loop;
  double above = MAX (self->n_above * self->pitch, self->n_stacked * self->stack_pitch);
  double spare = self->room.height - above - self->card_height - self->loop_drop;
  double top = has_loop_row (self->around) ? self->loop_drop : 0;

  /* A way round to the stacked path leaves the first column free for its label. */
  guint n_across =
      MIN (loop->length, self->n_columns - (self->diagram->junction < self->n_stacked));
  guint n_down =
      (guint) CLAMP (spare / self->stack_pitch, 0, BALLAST_NEIGHBOURS_KEPT - MAX_COLUMNS);
  guint n_slots = MIN (loop->length, n_across + n_down);

  n_down = n_slots - n_across;
  for (guint slot = 0; slot < n_slots; slot++)
    add_card (self, get_card (loop, BALLAST_ROLE_LOOP, slot, n_slots, MAX (n_slots, 2) - 2),
              self->n_columns - 1 - (MAX (slot, n_down) - n_down),
              top + self->stack_pitch * MIN (slot, n_down));
}

/* As evenly about the spine as there is room for. */
static void
add_list (Plan *self, const BallastNeighbours *list, BallastCardRole role)
{
  gboolean is_held = role == BALLAST_ROLE_HELD;
  guint n_taken = !is_held && self->around->path.length > 1;
  guint n_above = !is_held && has_holders_below (self) ? 0 : self->n_above;
  guint n_rows =
      MIN (list->length + n_taken, MIN (n_above + 1 + self->n_below, BALLAST_NEIGHBOURS_KEPT));
  guint n_slots = n_rows - n_taken;
  int row = -CLAMP (((int) n_rows - 1) / 2, (int) n_rows - 1 - (int) self->n_below, (int) n_above);

  for (guint slot = 0; slot < n_slots; slot++, row++)
    {
      row += row == 0 && n_taken > 0;
      add_card (self, get_card (list, role, slot, n_slots, n_slots - 1),
                is_held ? self->centre_column + 1 : self->centre_column - 1, row * self->pitch);
    }
}

static double
guess_width (const char *text)
{
  return MIN (ballast_count_columns (text), 200) * LETTER_WIDTH;
}

/* Tracks are the columns and, at odd numbers, the gaps between them. */
static void
find_wanted_widths (const Plan *self, double *tracks)
{
  const BallastDiagram *diagram = self->diagram;

  for (guint i = 0; i < 2 * self->n_columns - 1; i++)
    tracks[i] = i % 2 == 0 ? 12 : 5;

  for (guint i = 0; i < diagram->cards->len; i++)
    {
      const BallastCard *card = ballast_diagram_get_card (diagram, i);
      g_autofree char *title = ballast_card_dup_title (card, self->around);
      g_autofree char *id = ballast_card_dup_id (card, self->around);
      g_autofree char *label =
          ballast_arrow_dup_label (self->around, card->label, card->neighbour->n_references);
      double *track = &tracks[(gsize) card->column * 2];
      gboolean is_from_right =
          card->role == BALLAST_ROLE_HOLDER ||
          (card->role == BALLAST_ROLE_LOOP && card->column <= self->centre_column);

      *track = MAX (*track, MIN (MAX (guess_width (title) + 1.8, guess_width (id) + 8.2), 19));
      if (is_from_right || card->column > 0)
        {
          double *gap = is_from_right ? track + 1 : track - 1;

          *gap = MAX (*gap, MIN (guess_width (label) * BALLAST_DIAGRAM_SMALL_TEXT + 2.6, 15));
        }
    }
}

static void
place_cards (Plan *self)
{
  double tracks[2 * MAX_COLUMNS] = { 0 }, starts[2 * MAX_COLUMNS] = { 0 };
  double wanted = 0, top = 0, bottom = self->loop_drop / 2 + self->card_height / 2, scale;
  guint n_tracks = 2 * self->n_columns - 1;
  BallastCard *cards = (gpointer) self->diagram->cards->data;

  /* The way round to the stacked path. */
  if (self->around->cycle_length > 0 && self->diagram->junction < self->n_stacked)
    {
      self->room.x += to_pixels (self, 1);
      self->room.width = MAX (self->room.width - to_pixels (self, 1), 1);
    }

  find_wanted_widths (self, tracks);
  for (guint i = 0; i < n_tracks; i++)
    wanted += tracks[i];

  scale = MIN (self->room.width / wanted, self->diagram->em * 1.12);
  starts[0] = self->room.x + (self->room.width - wanted * scale) / 2;
  for (guint i = 0; i < n_tracks; i++)
    starts[i + 1] = starts[i] + tracks[i] * scale;

  for (guint i = 0; i < self->diagram->cards->len; i++)
    {
      top = MIN (top, cards[i].rect.y);
      bottom = MAX (bottom, cards[i].rect.y + cards[i].rect.height);
    }

  for (guint i = 0; i < self->diagram->cards->len; i++)
    {
      const double *start = &starts[(gsize) cards[i].column * 2];

      cards[i].rect.x = round (start[0]);
      cards[i].rect.width = round (start[1]) - round (start[0]);
      cards[i].radius = MIN (cards[i].rect.height, cards[i].rect.width) / 6;
      cards[i].rect.y += round (self->room.y + (self->room.height - bottom - top) / 2);
    }
}

BallastDiagram *
ballast_diagram_new (const BallastNeighbourhood *neighbourhood,
                     double font_size,
                     double width,
                     double height)
{
  BallastDiagram *self = g_new0 (BallastDiagram, 1);
  Plan plan = { self, neighbourhood };
  double margin;

  /* Larger in a large picture, and smaller only where the fewest rows would not fit. */
  self->em = font_size * CLAMP (MIN (width / font_size / 100, height / font_size / 46), 1, 1.3);
  self->em = MAX (MIN (self->em, MIN (height / 24, width / 44)), 3);
  self->neighbourhood = ballast_neighbourhood_ref (neighbourhood);
  self->cards = g_array_new (FALSE, FALSE, sizeof (BallastCard));
  self->arrows = g_array_new (FALSE, FALSE, sizeof (BallastArrow));

  margin = to_pixels (&plan, MARGIN);
  self->legend = (BallastRect){ margin, height - to_pixels (&plan, LEGEND_HEIGHT),
                                width - 2 * margin, to_pixels (&plan, LEGEND_HEIGHT) };
  plan.room = (BallastRect){ margin, to_pixels (&plan, 1), MAX (width - 2 * margin, 1),
                             self->legend.y - to_pixels (&plan, 1.3) };
  plan.card_height = to_pixels (&plan, CARD_HEIGHT / 2) * 2;
  plan.pitch = plan.card_height + to_pixels (&plan, ROW_GAP);
  plan.stack_pitch = plan.card_height + to_pixels (&plan, STACK_GAP);
  if (neighbourhood->cycle_length > 0)
    plan.loop_drop =
        to_pixels (&plan, LOOP_GAP) + (has_loop_row (neighbourhood) ? plan.card_height : 0);

  plan_columns (&plan);
  plan_rows (&plan);
  add_path (&plan);
  add_loop (&plan);
  add_list (&plan, &neighbourhood->holders, BALLAST_ROLE_HOLDER);
  add_list (&plan, &neighbourhood->held, BALLAST_ROLE_HELD);
  place_cards (&plan);
  ballast_diagram_add_arrows (self);
  return self;
}

void
ballast_diagram_free (BallastDiagram *self)
{
  ballast_neighbourhood_unref (self->neighbourhood);
  g_array_unref (self->cards);
  g_array_unref (self->arrows);
  g_free (self);
}

guint
ballast_diagram_pick (const BallastDiagram *self, double x, double y)
{
  for (guint i = 0; i < self->cards->len; i++)
    if (ballast_rect_contains (ballast_diagram_get_card (self, i)->rect, x, y))
      return i;

  return BALLAST_NONE;
}

guint
ballast_diagram_step (const BallastDiagram *self, guint card, int dx, int dy)
{
  const BallastCard *from = ballast_diagram_get_card (self, card);
  guint nearest = BALLAST_NONE;
  double least = G_MAXDOUBLE;

  for (guint i = 0; i < self->cards->len; i++)
    {
      const BallastCard *to = ballast_diagram_get_card (self, i);
      double down = to->rect.y + to->rect.height / 2 - from->rect.y - from->rect.height / 2;

      if (to->column == from->column + dx && (dy == 0 || down * dy > 0) && fabs (down) < least)
        {
          least = fabs (down);
          nearest = i;
        }
    }

  return nearest;
}
