#include "widgets/charts/map/ballast-map-scene.h"

#include <math.h>

/* A card is divided into at most about twice this many. */
#define N_SHARES 24

/* Room grows more slowly than weight, so that small areas can be seen beside large ones. */
#define ROOM_EXPONENT 0.5
#define LEAST_ROOM 0.3

#define CARD_ASPECT 1.5
#define LEAST_DIVIDED_SIDE 10
#define LEAST_AREA_OF_PART 150.0
#define CROP_MARGIN 16

typedef struct
{
  BallastMapCard cards[2 * N_SHARES + 2];
  double rooms[2 * N_SHARES + 2];
  guint n;
} Division;

static guint64
sum_weights (const BallastMap *map, guint32 first, guint32 end)
{
  return map->areas[end - 1].weight_before + map->areas[end - 1].weight -
         map->areas[first].weight_before;
}

/* The end of the longest stretch from @first that is within @limit; it has at least one area. */
static guint32
find_stretch (const BallastMap *map, guint32 first, guint32 end, guint64 limit)
{
  guint32 low = first + 1, high = end;

  while (low < high)
    {
      guint32 middle = high - (high - low) / 2;

      if (sum_weights (map, first, middle) <= limit)
        low = middle;
      else
        high = middle - 1;
    }

  return low;
}

static void
cut (const BallastMap *map, const BallastMapCard *parent, Division *division)
{
  guint32 end = parent->first + parent->n_areas;
  guint64 limit = sum_weights (map, parent->first, end) / N_SHARES + 1;

  division->n = 0;
  for (guint32 first = parent->first, next; first < end; first = next)
    {
      double room;

      next = parent->n_areas <= N_SHARES ? first + 1 : find_stretch (map, first, end, limit);
      room = pow ((double) sum_weights (map, first, next) / (double) limit, ROOM_EXPONENT);
      division->cards[division->n] = (BallastMapCard){ .first = first, .n_areas = next - first };
      division->rooms[division->n++] = MAX (room, LEAST_ROOM);
    }
}

static double
sum_rooms (const Division *division, guint first, guint end)
{
  double sum = 0;

  for (guint i = first; i < end; i++)
    sum += division->rooms[i];

  return sum;
}

/* How ill-shaped the cards of a row are. @aspect is that of a row with a room of 1. */
static double
rate_row (const Division *division, guint first, guint end, double aspect)
{
  double room = sum_rooms (division, first, end), fault = 0;

  for (guint i = first; i < end; i++)
    {
      double error = log (aspect * division->rooms[i] / (room * room) / CARD_ASPECT);

      fault += error * error;
    }

  return fault;
}

/* Breaks the cards into the rows that shape them best, as a paragraph is broken into lines. */
static void
place (Division *division, BallastRect whole)
{
  double total = sum_rooms (division, 0, division->n), y = whole.y;
  double faults[G_N_ELEMENTS (division->rooms) + 1] = { 0 };
  guint ends[G_N_ELEMENTS (division->rooms)] = { 0 };

  for (guint first = division->n; first-- > 0;)
    for (guint end = first + 1; end <= division->n; end++)
      {
        double fault =
            rate_row (division, first, end, total * whole.width / whole.height) + faults[end];

        /* The margin keeps rounding from settling a tie differently at each scale. */
        if (end == first + 1 || fault < faults[first] - 1e-4)
          {
            faults[first] = fault;
            ends[first] = end;
          }
      }

  for (guint first = 0; first < division->n; first = ends[first])
    {
      double room = sum_rooms (division, first, ends[first]);
      double x = whole.x, height = whole.height * room / total;

      for (guint i = first; i < ends[first]; i++)
        {
          double width = whole.width * division->rooms[i] / room;

          division->cards[i].share = (BallastRect){ x, y, width, height };
          x += width;
        }
      y += height;
    }
}

static void
trim (BallastMapCard *card, double line_height)
{
  BallastRect share = card->share;
  double side = MIN (share.width, share.height), gap = side >= 30 ? 3 : side >= 3 ? 1 : 0;
  double x = round (share.x), y = round (share.y), border = side >= 30 ? 2 : side >= 8 ? 1 : 0;
  double heading = share.width >= line_height * 3 && share.height >= line_height * 2.5
                       ? line_height + 4
                       : border;

  card->rect = (BallastRect){ x, y, MAX (round (share.x + share.width) - x - gap, 1),
                              MAX (round (share.y + share.height) - y - gap, 1) };
  card->body = (BallastRect){ x + border, y + heading, card->rect.width - 2 * border,
                              card->rect.height - heading - border };
}

/* FALSE when @card is drawn as one. */
static gboolean
divide (const BallastMap *map,
        BallastViewport viewport,
        const BallastMapCard *card,
        Division *division)
{
  BallastRect share = card->share;

  if (card->n_areas == 1 || MIN (share.width, share.height) < LEAST_DIVIDED_SIDE ||
      share.width * share.height < MIN (card->n_areas, N_SHARES) * LEAST_AREA_OF_PART)
    return FALSE;

  cut (map, card, division);
  place (division, share);
  for (guint i = 0; i < division->n; i++)
    trim (&division->cards[i], viewport.line_height);

  return TRUE;
}

static BallastMapCard
get_whole (const BallastMap *map, BallastViewport viewport)
{
  BallastMapCard card = { .n_areas = map->n_areas,
                          .share = { -viewport.x, -viewport.y, viewport.width * viewport.scale,
                                     viewport.height * viewport.scale } };

  trim (&card, viewport.line_height);
  return card;
}

BallastRect
ballast_map_viewport_crop (BallastViewport viewport, BallastRect rect)
{
  rect = ballast_rect_crop (rect, viewport.width, viewport.height, CROP_MARGIN);
  return rect.width > 0 && rect.height > 0 ? rect : (BallastRect){ 0 };
}

GArray *
ballast_map_lay_out (const BallastMap *map, BallastViewport viewport)
{
  GArray *cards = g_array_new (FALSE, FALSE, sizeof (BallastMapCard));
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (BallastMapCard));
  BallastMapCard card = get_whole (map, viewport);
  Division division;

  if (map->n_areas > 0)
    g_array_append_val (pending, card);

  while (pending->len > 0)
    {
      card = g_array_index (pending, BallastMapCard, pending->len - 1);
      g_array_set_size (pending, pending->len - 1);
      if (ballast_map_viewport_crop (viewport, card.share).width <= 0)
        continue;

      if (!divide (map, viewport, &card, &division))
        g_array_append_val (cards, card);
      else
        while (division.n > 0)
          g_array_append_vals (pending, &division.cards[--division.n], 1);
    }

  return cards;
}

BallastMapSpot
ballast_map_spot_card (const BallastMap *map, BallastMapCard card)
{
  guint64 start = map->areas[card.first].start, end = map->areas[card.first + card.n_areas - 1].end;

  return (BallastMapSpot){ BALLAST_SPOT_CARD, card, start, start, end, card.rect };
}

BallastMapSpot
ballast_map_pick (const BallastMap *map, BallastViewport viewport, double x, double y)
{
  BallastMapCard card = get_whole (map, viewport);
  BallastMapSpot spot = { 0 };
  BallastMapGrid grid;
  Division division;

  if (map->n_areas == 0 ||
      !ballast_rect_contains ((BallastRect){ 0, 0, viewport.width, viewport.height }, x, y))
    return spot;

  while (divide (map, viewport, &card, &division))
    {
      guint i = 0;

      while (i + 1 < division.n && !ballast_rect_contains (division.cards[i].share, x, y))
        i++;
      card = division.cards[i];
    }

  spot = ballast_map_spot_card (map, card);
  if (ballast_map_grid_init (&grid, map, &card))
    ballast_map_grid_pick (&grid, x, y, &spot);

  return spot;
}

BallastMapSpot
ballast_map_locate (const BallastMap *map,
                    BallastViewport viewport,
                    guint64 address,
                    gboolean whole_area)
{
  BallastMapCard card = get_whole (map, viewport);
  guint32 area = ballast_map_seek_area (map, address);
  BallastMapSpot spot = { 0 };
  BallastMapGrid grid;
  Division division;

  if (ballast_map_find_area (map, address) == NULL)
    return spot;

  while (divide (map, viewport, &card, &division))
    for (guint i = 0; i < division.n && division.cards[i].first <= area; i++)
      card = division.cards[i];

  spot = ballast_map_spot_card (map, card);
  if (!whole_area && ballast_map_grid_init (&grid, map, &card))
    ballast_map_grid_locate (&grid, address, &spot);

  return spot;
}
