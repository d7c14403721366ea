/* Paints the cards of a map. */

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-names.h"
#include "model/words/ballast-labels.h"
#include "widgets/charts/map/ballast-map-painter.h"
#include "widgets/charts/map/ballast-map-painting.h"

#define PADDING 5
#define GAUGE_HEIGHT 4

/* In font sizes: a card that is too low for a heading names its type if it is this wide. */
#define MIN_LONE_LABEL 5

static void
fill_card (BallastMapPainter *self, BallastRect rect, BallastColour colour)
{
  if (MIN (rect.width, rect.height) < (self->palette->has_edges ? 3 : 12))
    ballast_map_painter_fill (self, rect, colour);
  else
    {
      ballast_colour_use (self->cr, colour);
      ballast_fill_shape (self->cr, self->palette, ballast_map_viewport_crop (self->viewport, rect),
                          3);
    }
}

/* The part of @rect where text can be read, so that it stays in sight as the map moves. */
static BallastRect
get_text_room (const BallastMapPainter *self, BallastRect rect)
{
  double x = MAX (rect.x, 0) + PADDING, y = MAX (rect.y, 0) + 2;

  return (BallastRect){ x, y, MIN (rect.x + rect.width, self->viewport.width) - PADDING - x,
                        rect.y + rect.height - y };
}

/* Takes a line off the top of @room. Unless @may_shorten, text that does not fit is left out. */
static void
write_line (BallastMapPainter *self,
            BallastRect *room,
            const char *text,
            BallastColour colour,
            gboolean may_shorten)
{
  BallastLettering *lettering = &self->lettering;

  if (room->height < lettering->line_height || text[0] == '\0' ||
      (may_shorten ? ballast_lettering_fit (lettering, text, room->width) <= 0
                   : ballast_lettering_set (lettering, text) > room->width))
    return;

  ballast_lettering_show (lettering, room->x, room->y, colour);
  room->y += lettering->line_height;
  room->height -= lettering->line_height;
}

static void
write_heading (BallastMapPainter *self,
               BallastRect room,
               const char *title,
               const char *figure,
               const BallastPaint *paint)
{
  BallastLettering *lettering = &self->lettering;
  double figure_width = ballast_lettering_set (lettering, figure) + PADDING, width;

  ballast_lettering_set_bold (lettering, TRUE);
  width = ballast_lettering_fit (lettering, title, room.width);
  if (width > 0)
    ballast_lettering_show (lettering, room.x, room.y, paint->text);

  ballast_lettering_set_bold (lettering, FALSE);
  if (width > 0 && width + figure_width <= room.width)
    {
      ballast_lettering_set (lettering, figure);
      ballast_lettering_show (lettering, room.x + width + PADDING, room.y, paint->quiet_text);
    }
}

/* A label that floats over the bottom of a card's pages, in the first of its forms that fits. */
static void
write_badge (BallastMapPainter *self,
             BallastRect body,
             const char *const *forms,
             const BallastPaint *paint)
{
  BallastLettering *lettering = &self->lettering;
  BallastRect room = get_text_room (self, body);
  double height = lettering->line_height + 4;
  double y = MIN (body.y + body.height, self->viewport.height) - height - 3;

  for (; *forms != NULL && y >= room.y; forms++)
    {
      double width = ballast_lettering_set (lettering, *forms);

      if (width + PADDING <= room.width)
        {
          fill_card (self, (BallastRect){ room.x - 2, y, width + 2 * PADDING, height },
                     paint->fill);
          ballast_lettering_show (lettering, room.x - 2 + PADDING, y + 2, paint->text);
          return;
        }
    }
}

static void
write_holes (BallastMapPainter *self, const BallastMapCard *card, const BallastMapArea *area)
{
  BallastFigure share = ballast_format_share (area->wasted, area->cost);
  g_autofree char *brief = g_strdup_printf (_ ("%s holes"), share.text);
  g_autofree char *full =
      g_strdup_printf (_ ("%s holes · %s"), share.text, ballast_format_bytes (area->wasted).text);

  ballast_lettering_set_bold (&self->lettering, TRUE);
  write_badge (self, card->body, (const char *[]){ full, brief, share.text, NULL }, &self->alarm);
  ballast_lettering_set_bold (&self->lettering, FALSE);
}

/* Names a block that is most of its card, which otherwise shows only when its pages are opened. */
static void
write_largest_block (BallastMapPainter *self,
                     const BallastMapCard *card,
                     const BallastMapGrid *grid)
{
  const BallastMapArea *area = grid->area;
  const BallastMapBlock *block = &self->map->blocks[area->largest_block];
  BallastFigure size = ballast_format_bytes (block->stated_size);
  g_autofree char *name = NULL;
  g_autofree char *full = NULL;
  g_autofree char *brief = NULL;

  if (block->end - block->start <= area->n_slots * self->map->page_size / 2 ||
      ballast_map_grid_shows_blocks (grid, block->start))
    return;

  name = ballast_name_shorten (ballast_map_get_block_name (self->map, block), BALLAST_NAME_BRIEF);
  brief = g_strdup_printf (_ ("One block of %s"), size.text);
  full = g_strdup_printf ("%s · %s", name, size.text);
  write_badge (self, card->body,
               name[0] != '\0' ? (const char *[]){ full, name, brief, NULL }
                               : (const char *[]){ brief, NULL },
               &self->palette->tiles[area->tint][BALLAST_SHADE_LEAF]);
}

/* A run of pages has no size of its own, and its blocks may be a small part of it. */
static char *
dup_size (const BallastMapArea *area)
{
  if (area->is_region)
    return g_strdup (ballast_format_bytes ((gint64) (area->end - area->start)).text);

  return g_strdup_printf (_ ("%s in blocks"), ballast_format_bytes (area->in_blocks).text);
}

static void
paint_paged_card (BallastMapPainter *self, const BallastMapCard *card, const BallastMapGrid *grid)
{
  const BallastMapArea *area = grid->area;
  gboolean is_fragmented = ballast_map_area_is_fragmented (area);
  const BallastPaint *paint =
      is_fragmented ? &self->alarm : &self->palette->tiles[area->tint][BALLAST_SHADE_INNER];
  BallastFigure address = ballast_format_address (area->start);
  g_autofree char *size = dup_size (area);
  BallastRect heading = card->rect;

  fill_card (self, card->rect, paint->fill);
  ballast_map_painter_paint_pages (self, grid);

  heading.height = card->body.y - card->rect.y;
  if (heading.height > self->lettering.line_height &&
      card->body.y + card->body.height > heading.height)
    {
      heading.y = MAX (heading.y, 0);
      if (card->rect.y < 0)
        ballast_map_painter_fill (self, heading, paint->fill);
      write_heading (self, get_text_room (self, heading),
                     area->is_region ? area->type : address.text, size, paint);
    }

  if (is_fragmented)
    write_holes (self, card, area);
  else
    write_largest_block (self, card, grid);
}

/* How much of a region is in memory. Which of its pages those are, no capture says. */
static void
paint_gauge (BallastMapPainter *self, BallastRect rect, const BallastMapArea *area)
{
  const BallastPaint *paints = self->palette->tiles[area->tint];
  double size = (double) (area->end - area->start);
  BallastRect bar = { rect.x + PADDING, rect.y + rect.height - PADDING - GAUGE_HEIGHT,
                      rect.width - 2 * PADDING, GAUGE_HEIGHT };

  ballast_map_painter_fill (self, bar, self->hole);
  if (area->dirty_swapped > 0)
    {
      bar.width = ceil (bar.width * MIN ((double) area->dirty_swapped / size, 1));
      ballast_map_painter_fill (self, bar, paints[BALLAST_SHADE_SWATCH].fill);
    }
  self->shows_gauges = TRUE;
}

static void
paint_plain_card (BallastMapPainter *self, const BallastMapCard *card, const BallastMapArea *area)
{
  gboolean is_unused = area->resident == 0 && area->dirty_swapped == 0;
  gboolean is_labelled = card->body.y - card->rect.y > self->lettering.line_height;
  const BallastPaint *paint = &self->palette->tiles[area->tint][is_unused ? BALLAST_SHADE_DIM_LEAF
                                                                : is_labelled ? BALLAST_SHADE_LEAF
                                                                              : BALLAST_SHADE_BAR];
  BallastRect room = get_text_room (self, card->rect);
  const char *file = strrchr (area->detail, '/');

  fill_card (self, card->rect,
             ballast_map_area_is_fragmented (area) ? self->alarm.fill : paint->fill);
  if (!is_labelled)
    {
      if (room.width >= self->lettering.size * MIN_LONE_LABEL)
        write_line (self, &room, ballast_map_get_area_label (self->map, area), paint->text, TRUE);
      return;
    }

  if (area->dirty_swapped != BALLAST_UNKNOWN && !is_unused)
    {
      paint_gauge (self, card->rect, area);
      room.height -= GAUGE_HEIGHT + PADDING;
    }

  ballast_lettering_set_bold (&self->lettering, TRUE);
  write_line (self, &room, ballast_map_get_area_label (self->map, area), paint->text, TRUE);
  ballast_lettering_set_bold (&self->lettering, FALSE);
  write_line (self, &room, ballast_format_bytes ((gint64) (area->end - area->start)).text,
              paint->quiet_text, FALSE);
  if (area->dirty_swapped > 0 && (guint64) area->dirty_swapped < area->end - area->start)
    {
      g_autofree char *dirty = g_strdup_printf (_ ("%s dirty + swapped"),
                                                ballast_format_bytes (area->dirty_swapped).text);

      write_line (self, &room, dirty, paint->quiet_text, FALSE);
    }
  if (file != NULL)
    write_line (self, &room, file + 1, paint->quiet_text, TRUE);
  write_line (self, &room, ballast_format_address (area->start).text, paint->quiet_text, FALSE);
}

/* Several areas: in the colour of the heaviest, unless one of them is fragmented. */
static void
paint_shared_card (BallastMapPainter *self, const BallastMapCard *card)
{
  const BallastMapArea *areas = &self->map->areas[card->first], *heaviest = areas;
  gboolean is_fragmented = FALSE;

  for (guint32 i = 0; i < card->n_areas; i++)
    {
      is_fragmented |= ballast_map_area_is_fragmented (&areas[i]);
      if (areas[i].weight > heaviest->weight)
        heaviest = &areas[i];
    }

  self->shown_tints |= 1u << heaviest->tint;
  fill_card (self, card->rect,
             is_fragmented ? self->alarm.fill
                           : self->palette->tiles[heaviest->tint][BALLAST_SHADE_BAR].fill);
}

static void
paint_card (BallastMapPainter *self, const BallastMapCard *card)
{
  const BallastMapArea *area = &self->map->areas[card->first];
  BallastMapGrid grid;

  if (ballast_map_viewport_crop (self->viewport, card->rect).width <= 0)
    return;

  self->shown_tints |= 1u << area->tint;
  if (card->n_areas > 1)
    paint_shared_card (self, card);
  else if (ballast_map_grid_init (&grid, self->map, card))
    paint_paged_card (self, card, &grid);
  else
    paint_plain_card (self, card, area);
}

void
ballast_paint_map_viewport (cairo_t *cr,
                            const BallastMap *map,
                            const BallastStyle *style,
                            BallastViewport viewport)
{
  const BallastPalette *palette = ballast_style_get_palette (*style);
  g_autoptr (GArray) cards = ballast_map_lay_out (map, viewport);
  BallastMapPainter self = {
    .cr = cr,
    .map = map,
    .viewport = viewport,
    .palette = palette,
    .hole = palette->page.fill,
    .alarm = { palette->changes[BALLAST_FILL_GREW], palette->change_text, palette->change_text },
    .pinned = ballast_colour_mix (palette->changes[BALLAST_FILL_GREW_BELOW],
                                  palette->changes[BALLAST_FILL_GREW], 0.35),
    .unlisted = palette->changes[BALLAST_FILL_INNER_GROUP],
  };

  ballast_lettering_init (&self.lettering, cr, style->font_family, style->font_size);
  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, viewport.width, viewport.height);
  cairo_clip (cr);
  for (guint i = 0; i < cards->len; i++)
    paint_card (&self, &g_array_index (cards, BallastMapCard, i));
  cairo_restore (cr);

  ballast_map_painter_paint_legend (
      &self, (BallastRect){ 2, viewport.height, viewport.width - 6, viewport.footer });
  ballast_lettering_clear (&self.lettering);
}
