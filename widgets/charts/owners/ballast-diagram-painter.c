#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-names.h"
#include "model/words/ballast-labels.h"
#include "widgets/charts/owners/ballast-diagram.h"
#include "widgets/charts/paint/ballast-lettering.h"

#define MAX_LABEL 200

typedef struct
{
  cairo_t *cr;
  const BallastDiagram *diagram;
  const BallastPalette *palette;
  gboolean is_dark;
  BallastLettering large, small, tiny;
} Painter;

typedef struct
{
  BallastPaint paint;
  BallastColour border;
} Look;

static Look
get_look (const Painter *self, BallastNeighbourFlags flags)
{
  BallastTint tint = flags & BALLAST_NEIGHBOUR_DOMINATOR  ? BALLAST_TINT_BLUE
                     : flags & BALLAST_NEIGHBOUR_RETAINED ? BALLAST_TINT_GREEN
                                                          : BALLAST_TINT_UNKNOWN;
  const BallastPaint *shades = self->palette->tiles[tint];
  Look look = { shades[self->is_dark ? BALLAST_SHADE_OUTER : BALLAST_SHADE_LEAF] };

  /* Towards the page is away from the text, so it stays legible. */
  look.paint.fill =
      ballast_colour_mix (look.paint.fill, self->palette->page.fill, self->is_dark ? 0.1 : 0.5);
  look.border = self->palette->has_edges
                    ? self->palette->edge
                    : ballast_colour_mix (look.paint.fill, shades[BALLAST_SHADE_SWATCH].fill, 0.5);
  return look;
}

static BallastColour
get_arrow_colour (const Painter *self, BallastArrowKind kind)
{
  if (kind == BALLAST_ARROW_PLAIN)
    return self->palette->has_edges
               ? self->palette->edge
               : ballast_colour_mix (self->palette->page.fill, self->palette->page.text, 0.45);

  return kind == BALLAST_ARROW_PATH ? self->palette->shrank_text : self->palette->grew_text;
}

static void
paint_box (cairo_t *cr, BallastRect rect, double radius, Look look)
{
  ballast_colour_use (cr, look.border);
  ballast_fill_rounded (cr, rect, radius);
  ballast_colour_use (cr, look.paint.fill);
  ballast_fill_rounded (cr,
                        (BallastRect){ rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2 },
                        MAX (radius - 1, 0));
}

static double
get_distance (BallastPoint a, BallastPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

static BallastPoint
move_towards (BallastPoint from, BallastPoint to, double distance)
{
  double part = distance / MAX (get_distance (from, to), 0.001);

  return (BallastPoint){ from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part };
}

static void
paint_line (const Painter *self, BallastArrowKind kind, const BallastPoint *points, guint n_points)
{
  cairo_t *cr = self->cr;
  double em = self->diagram->em, head = em * (kind >= BALLAST_ARROW_PATH ? 0.6 : 0.5);
  BallastPoint tip = move_towards (points[n_points - 1], points[n_points - 2], 1);
  BallastPoint base = move_towards (tip, points[n_points - 2], head);

  cairo_save (cr);
  if (kind < BALLAST_ARROW_PATH)
    cairo_translate (cr, 0.5, 0.5);
  if (kind == BALLAST_ARROW_OTHER_CYCLE)
    cairo_set_dash (cr, (double[]){ 4, 3 }, 2, 0);
  cairo_set_line_width (cr, kind >= BALLAST_ARROW_PATH ? 2 : 1);
  ballast_colour_use (cr, get_arrow_colour (self, kind));

  cairo_move_to (cr, points[0].x, points[0].y);
  for (guint i = 1; i + 1 < n_points; i++)
    {
      BallastPoint corner = points[i];
      double radius = MIN (
          em * 0.6,
          MIN (get_distance (corner, points[i - 1]), get_distance (corner, points[i + 1])) / 2);
      BallastPoint in = move_towards (corner, points[i - 1], radius);
      BallastPoint out = move_towards (corner, points[i + 1], radius);

      cairo_line_to (cr, in.x, in.y);
      cairo_curve_to (cr, (in.x + corner.x) / 2, (in.y + corner.y) / 2, (out.x + corner.x) / 2,
                      (out.y + corner.y) / 2, out.x, out.y);
    }
  cairo_line_to (cr, base.x, base.y);
  cairo_stroke (cr);

  cairo_move_to (cr, tip.x, tip.y);
  cairo_line_to (cr, base.x + (tip.y - base.y) / 2, base.y - (tip.x - base.x) / 2);
  cairo_line_to (cr, base.x - (tip.y - base.y) / 2, base.y + (tip.x - base.x) / 2);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
paint_label (Painter *self, const BallastArrow *arrow)
{
  BallastRect rect = arrow->label_rect;
  g_autofree char *text =
      ballast_arrow_dup_label (self->diagram->neighbourhood, arrow->label, arrow->n_references);
  double width = ballast_lettering_fit (&self->small, text, rect.width);

  if (width > 0)
    ballast_lettering_show (
        &self->small, rect.x + (rect.width - width) * arrow->label_align, rect.y,
        arrow->kind == BALLAST_ARROW_PLAIN ? self->palette->page.quiet_text
                                           : get_arrow_colour (self, arrow->kind));
}

/* A tab on the upper edge of a card where paths start. */
static void
paint_root_tag (Painter *self, BallastRect card)
{
  gboolean is_leak = self->diagram->neighbourhood->has_leaked_roots;
  double width = ballast_lettering_set (&self->tiny, is_leak ? _ ("LEAKED") : _ ("ROOT"));
  double height = self->tiny.line_height;
  BallastRect tag = { round (card.x + card.width - width - height * 1.5),
                      round (card.y - height * 0.55), round (width + height), height };

  if (tag.x < card.x)
    return;

  ballast_colour_use (self->cr, is_leak ? self->palette->grew_text : self->palette->page.text);
  ballast_fill_rounded (self->cr, tag, height / 6);
  ballast_lettering_show (&self->tiny, tag.x + height / 2, tag.y, self->palette->page.fill);
}

/* The id, and "size / retained". Where room is short the size goes first, and then the id. */
static void
paint_figures (Painter *self, const BallastCard *card, BallastRect line, BallastPaint paint)
{
  g_autofree char *id = ballast_card_dup_id (card, self->diagram->neighbourhood);
  g_autofree char *size = g_strdup_printf ("%s / ", ballast_format_bytes (card->block->size).text);
  double id_width = ballast_lettering_set (&self->small, id) + self->small.size * 0.6;
  double width =
      ballast_lettering_set (&self->small, ballast_format_bytes (card->neighbour->retained).text);
  double room = line.width - width;

  if (room < 0)
    return;

  ballast_lettering_show (&self->small, line.x + room, line.y, paint.text);
  width = ballast_lettering_set (&self->small, size);
  if (card->block->size != card->neighbour->retained && width + id_width <= room &&
      !(card->block->flags & (BALLAST_OBJECT_UNCOUNTED | BALLAST_OBJECT_SYNTHETIC)))
    ballast_lettering_show (&self->small, line.x + room - width, line.y, paint.quiet_text);

  /* Addresses differ at their ends. */
  if (id_width > room && strlen (id) > 7)
    {
      g_autofree char *whole = id;

      id = g_strconcat ("…", whole + strlen (whole) - 6, NULL);
    }
  if (ballast_lettering_set (&self->small, id) + self->small.size * 0.6 <= room)
    ballast_lettering_show (&self->small, line.x, line.y, paint.quiet_text);
}

static void
paint_card (Painter *self, const BallastCard *card)
{
  g_autofree char *title = ballast_card_dup_title (card, self->diagram->neighbourhood);
  Look look = get_look (self, card->n_hidden > 0 ? 0 : card->neighbour->flags);
  BallastRect rect = card->rect;
  double padding = round (self->diagram->em * 0.7), room = rect.width - 2 * padding;
  double y = rect.y + (rect.height - self->large.line_height - self->small.line_height) / 2;

  if (card->n_hidden > 0)
    look.paint = self->palette->page;
  else if (card->role == BALLAST_ROLE_CENTRE)
    {
      look.paint =
          self->palette
              ->tiles[BALLAST_TINT_BLUE][self->is_dark ? BALLAST_SHADE_BAR : BALLAST_SHADE_OUTER];
      look.border = self->is_dark ? self->palette->shrank_text : look.paint.fill;
    }
  paint_box (self->cr, rect, card->radius, look);

  if (card->n_hidden > 0)
    {
      double width = ballast_lettering_fit (&self->small, title, room);

      if (width > 0)
        ballast_lettering_show (&self->small, rect.x + (rect.width - width) / 2,
                                rect.y + (rect.height - self->small.line_height) / 2,
                                look.paint.quiet_text);
      return;
    }

  if (ballast_lettering_fit (&self->large, title, room) > 0)
    ballast_lettering_show (&self->large, rect.x + padding, y, look.paint.text);
  paint_figures (self, card, (BallastRect){ rect.x + padding, y + self->large.line_height, room },
                 look.paint);
  if (card->neighbour->flags & BALLAST_NEIGHBOUR_ROOT)
    paint_root_tag (self, rect);
}

/* Writes @text after a sample of @indent, and takes their room from @legend. FALSE if too long. */
static gboolean
take_legend_entry (Painter *self, BallastRect *legend, const char *text, double indent)
{
  double width = indent + ballast_lettering_set (&self->small, text);

  if (width > legend->width)
    return FALSE;

  ballast_lettering_show (&self->small, legend->x + indent,
                          legend->y + (legend->height - self->small.line_height) / 2,
                          self->palette->page.quiet_text);
  legend->x += round (width + self->diagram->em * 1.2);
  legend->width -= round (width + self->diagram->em * 1.2);
  return TRUE;
}

static gboolean
paint_arrow_entry (Painter *self, BallastRect *legend, BallastArrowKind kind, const char *text)
{
  double x = legend->x, y = round (legend->y + legend->height / 2), em = self->diagram->em;

  if (!take_legend_entry (self, legend, text, em * 2))
    return FALSE;

  paint_line (self, kind, (BallastPoint[]){ { x, y }, { x + em * 1.7, y } }, 2);
  return TRUE;
}

static void
paint_card_entry (Painter *self, BallastRect *legend, BallastNeighbourFlags flag, const char *text)
{
  double side = round (self->diagram->em * 0.9);
  BallastRect swatch = { legend->x, round (legend->y + (legend->height - side) / 2), side, side };

  if (take_legend_entry (self, legend, text, side * 1.4))
    paint_box (self->cr, swatch, side / 6, get_look (self, flag));
}

/* Only what the picture shows, the most telling first. */
static void
paint_legend (Painter *self, guint arrow_kinds, BallastNeighbourFlags flags)
{
  const BallastNeighbourhood *around = self->diagram->neighbourhood;
  BallastRect legend = self->diagram->legend;

  if (around->cycle_length > 0)
    {
      g_autofree char *field = ballast_name_dup_start (around->closing_field, MAX_LABEL);
      g_autofree char *whole = ballast_cycle_dup_title (around->cycle_length, field);
      g_autofree char *brief = ballast_cycle_dup_title (around->cycle_length, NULL);

      if (!paint_arrow_entry (self, &legend, BALLAST_ARROW_CYCLE, whole))
        paint_arrow_entry (self, &legend, BALLAST_ARROW_CYCLE, brief);
    }
  if (arrow_kinds & 1u << BALLAST_ARROW_PATH)
    paint_arrow_entry (self, &legend, BALLAST_ARROW_PATH, _ ("Shortest path"));
  if (arrow_kinds & 1u << BALLAST_ARROW_OTHER_CYCLE)
    paint_arrow_entry (self, &legend, BALLAST_ARROW_OTHER_CYCLE, _ ("Other cycles"));
  if (flags & BALLAST_NEIGHBOUR_DOMINATOR)
    paint_card_entry (self, &legend, BALLAST_NEIGHBOUR_DOMINATOR, _ ("Dominator"));
  if (flags & BALLAST_NEIGHBOUR_RETAINED)
    paint_card_entry (self, &legend, BALLAST_NEIGHBOUR_RETAINED, _ ("Retained by selection"));

  take_legend_entry (
      self, &legend, _ ("Size / retained"),
      MAX (legend.width - ballast_lettering_set (&self->small, _ ("Size / retained")) - 1, 0));
}

void
ballast_paint_diagram (cairo_t *cr,
                       const BallastDiagram *diagram,
                       const BallastStyle *style,
                       double width,
                       double height)
{
  Painter self = { cr, diagram, ballast_style_get_palette (*style), style->is_dark };
  const BallastArrow *arrows = (gconstpointer) diagram->arrows->data;
  BallastNeighbourFlags flags = 0;
  guint arrow_kinds = 0;

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  ballast_colour_use (cr, self.palette->page.fill);
  cairo_paint (cr);

  ballast_lettering_init (&self.large, cr, style->font_family, diagram->em);
  ballast_lettering_init (&self.small, cr, style->font_family,
                          diagram->em * BALLAST_DIAGRAM_SMALL_TEXT);
  ballast_lettering_init (&self.tiny, cr, style->font_family, diagram->em * 0.7);
  ballast_lettering_set_bold (&self.large, TRUE);
  ballast_lettering_set_bold (&self.tiny, TRUE);

  for (BallastArrowKind kind = 0; kind < BALLAST_N_ARROW_KINDS; kind++)
    for (guint i = 0; i < diagram->arrows->len; i++)
      if (arrows[i].kind == kind)
        {
          arrow_kinds |= 1u << kind;
          paint_line (&self, kind, arrows[i].points, arrows[i].n_points);
          paint_label (&self, &arrows[i]);
        }

  for (guint i = 0; i < diagram->cards->len; i++)
    {
      const BallastCard *card = ballast_diagram_get_card (diagram, i);

      flags |= card->n_hidden == 0 ? card->neighbour->flags : 0;
      paint_card (&self, card);
    }
  paint_legend (&self, arrow_kinds, flags);

  ballast_lettering_clear (&self.large);
  ballast_lettering_clear (&self.small);
  ballast_lettering_clear (&self.tiny);
  cairo_restore (cr);
}
