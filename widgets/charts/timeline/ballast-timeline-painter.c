/* What the view keeps is in colour, and what it leaves out is grey. */

#include "widgets/charts/timeline/ballast-timeline-painter.h"

#include <math.h>

#include "model/words/ballast-time-words.h"
#include "widgets/charts/paint/ballast-time-axis.h"

#define NAME_INSET 10
#define BADGE_PADDING 5
#define BLUR 4 /* pixels */
#define TINT_B BALLAST_TINT_BLUE
#define TINT_A BALLAST_TINT_GREEN
#define TINT_HITCH BALLAST_TINT_RED

typedef struct
{
  cairo_t *cr;
  const BallastScene *scene;
  const BallastTimeline *layout;
  const BallastCut *cut;
  const BallastPalette *palette;
  BallastLettering lettering;
} Painter;

static BallastColour
get_swatch (const Painter *self, BallastTint tint)
{
  return self->palette->tiles[tint][BALLAST_SHADE_SWATCH].fill;
}

static void
fill (const Painter *self, BallastRect rect, double radius, BallastColour colour, double opacity)
{
  cairo_set_source_rgba (self->cr, colour.red, colour.green, colour.blue, opacity);
  ballast_fill_rounded (self->cr, rect, radius);
}

static BallastRect
locate_excerpt (const Painter *self, const BallastExcerpt *excerpt)
{
  return ballast_timeline_locate (self->layout, ballast_cut_clamp (self->cut, excerpt),
                                  self->layout->plot, 2);
}

/* For each pixel, the part of its time that the thread ran. */
static double *
dup_buckets (const BallastTimeline *layout, const BallastThread *thread, int width)
{
  double *buckets = g_new0 (double, width);
  gint64 time = layout->shown.from, work = ballast_thread_get_work_before (thread, time);

  for (int column = 0; column < width; column++)
    {
      gint64 next = ballast_timeline_get_time (layout, layout->plot.x + column + 1);
      gint64 ran = ballast_thread_get_work_before (thread, next) - work;

      if (next > time)
        buckets[column] = MIN ((double) ran / (double) (next - time), 1);
      else if (column > 0)
        buckets[column] = buckets[column - 1];
      time = next;
      work += ran;
    }

  return buckets;
}

/* Frames of a few pixels each would otherwise beat against the pixels. */
static double
smooth (const double *buckets, int width, int column)
{
  double sum = 0, weights = 0;

  for (int i = MAX (column - BLUR + 1, 0); i < MIN (column + BLUR, width); i++)
    {
      sum += buckets[i] * (BLUR - ABS (i - column));
      weights += BLUR - ABS (i - column);
    }

  return sum / weights;
}

/* Whatever ran is a pixel high at least. */
static cairo_path_t *
trace_bars (const Painter *self, const BallastThread *thread, BallastRect strip)
{
  int width = (int) strip.width;
  g_autofree double *buckets = dup_buckets (self->layout, thread, width);
  double bottom = strip.y + strip.height;

  cairo_move_to (self->cr, strip.x, bottom);
  for (int column = 0; column <= width; column++)
    {
      double part = smooth (buckets, width, MIN (column, width - 1));

      cairo_line_to (self->cr, strip.x + column,
                     bottom - (part > 0 ? MAX (part * strip.height, 1) : 0));
    }

  cairo_line_to (self->cr, strip.x + width, bottom);
  return cairo_copy_path (self->cr);
}

/* Only within the present path. */
static void
fill_bars (const Painter *self, const cairo_path_t *bars, BallastColour colour)
{
  cairo_save (self->cr);
  cairo_clip (self->cr);
  cairo_append_path (self->cr, bars);
  ballast_colour_use (self->cr, colour);
  cairo_fill (self->cr);
  cairo_restore (self->cr);
}

static void
add_rect (const Painter *self, BallastRect rect)
{
  cairo_rectangle (self->cr, rect.x, rect.y, rect.width, rect.height);
}

static void
paint_bars (const Painter *self, const BallastThread *thread, BallastRect strip, gboolean is_kept)
{
  const BallastCut *cut = self->cut;
  const GArray *hitches = self->scene->view->hitches->hitches;
  cairo_path_t *bars = trace_bars (self, thread, strip);

  ballast_colour_use (
      self->cr, ballast_colour_mix (self->palette->page.fill, self->palette->page.quiet_text, 0.4));
  cairo_fill (self->cr);

  if (is_kept && cut->compares)
    {
      add_rect (self, cut->baseline.is_outside ? strip : locate_excerpt (self, &cut->baseline));
      fill_bars (self, bars, get_swatch (self, TINT_A));
    }
  if (is_kept)
    {
      add_rect (self, locate_excerpt (self, &cut->excerpt));
      fill_bars (self, bars, get_swatch (self, TINT_B));
    }

  for (guint i = 0; i < hitches->len; i++)
    {
      const BallastHitch *hitch = &g_array_index (hitches, BallastHitch, i);
      BallastRange range = { hitch->start, hitch->start + hitch->duration };

      if (hitch->thread_id == thread->id)
        add_rect (self, ballast_timeline_locate (self->layout, range, strip, 1));
    }
  fill_bars (self, bars, get_swatch (self, TINT_HITCH));
  cairo_path_destroy (bars);
}

static void
paint_strip (Painter *self, guint index)
{
  const BallastThread *thread = ballast_activity_get (self->scene->view->activity, index);
  const BallastPaint *page = &self->palette->page;
  BallastRect strip = ballast_timeline_locate_strip (self->scene, index);
  gboolean is_kept = ballast_cut_keeps_thread (self->cut, thread->name, thread->id);
  g_autofree char *name = ballast_thread_dup_label (thread, ballast_cut_get_whole (self->cut));
  double inset = self->scene->page != NULL ? 0 : NAME_INSET;

  ballast_lettering_set_bold (&self->lettering,
                              is_kept && !ballast_list_is_empty (self->cut->excerpt.threads));
  ballast_lettering_set (&self->lettering, name);
  pango_layout_set_width (self->lettering.layout,
                          (int) MAX (strip.x - inset - NAME_INSET, 1) * PANGO_SCALE);
  ballast_lettering_show (&self->lettering, inset, strip.y,
                          is_kept ? page->text : page->quiet_text);

  cairo_new_path (self->cr);
  fill (self, strip, 0, page->text, 0.05);
  paint_bars (self, thread, strip, is_kept);
}

static void
paint_strips (Painter *self)
{
  const BallastScene *scene = self->scene;
  double top = self->layout->top, height = scene->viewport.height;

  /* Namesakes differ at the end. */
  pango_layout_set_ellipsize (self->lettering.layout, PANGO_ELLIPSIZE_MIDDLE);
  cairo_save (self->cr);
  add_rect (self, (BallastRect){ 0, top, scene->viewport.width, MAX (height - top, 0) });
  cairo_clip (self->cr);
  for (guint i = ballast_timeline_find_strip (scene, top);
       i < scene->view->activity->threads->len &&
       ballast_timeline_locate_strip (scene, i).y < height;
       i++)
    paint_strip (self, i);
  cairo_restore (self->cr);
}

static void
paint_scrollbar (const Painter *self)
{
  BallastRect bar = self->scene->minimap;
  double length = MAX (bar.height * bar.height / (bar.height + self->scene->max_y), 14);

  if (bar.height > 0)
    fill (
        self,
        (BallastRect){ bar.x + 3,
                       bar.y + (bar.height - length) * self->scene->viewport.y / self->scene->max_y,
                       4, length },
        0.8, self->palette->page.quiet_text, 0.6);
}

/* A bar over a long hitch, and a wedge over a short one. */
static void
paint_marker (const Painter *self, const BallastHitch *hitch)
{
  BallastRect rect = ballast_timeline_locate_marker (self->layout, hitch);
  double slope = rect.height / 2;

  if (rect.width <= 0)
    return;

  cairo_move_to (self->cr, rect.x, rect.y + 1);
  cairo_rel_line_to (self->cr, rect.width, 0);
  cairo_rel_line_to (self->cr, -slope, rect.height - 2);
  cairo_rel_line_to (self->cr, 2 * slope - rect.width, 0);
  ballast_colour_use (self->cr, get_swatch (self, TINT_HITCH));
  cairo_fill (self->cr);

  if (ballast_transcript_wants_tips (self->cr))
    ballast_transcript_take_tip (
        self->cr, rect,
        (BallastTip){ ballast_hitch_dup_summary (hitch),
                      ballast_hitch_dup_cause (hitch, ballast_cut_get_whole (self->cut)) });
}

static void
paint_range (const Painter *self, BallastRect rect, BallastTint tint)
{
  if (rect.width <= 0)
    return;

  fill (self, rect, 0, get_swatch (self, tint), 0.14);
  fill (self, (BallastRect){ rect.x - 1, 0, 1, rect.height }, 0, self->palette->page.text, 0.75);
  fill (self, (BallastRect){ rect.x + rect.width, 0, 1, rect.height }, 0, self->palette->page.text,
        0.75);
}

/* At @x, or with @ends_there before it; within the plot. */
static void
paint_badge (Painter *self, const char *letter, BallastTint tint, double x, gboolean ends_there)
{
  const BallastPaint *paint = &self->palette->tiles[tint][BALLAST_SHADE_BAR];
  BallastRect plot = self->layout->plot;
  double width = ballast_lettering_set (&self->lettering, letter) + 2 * BADGE_PADDING;
  double y = plot.height - self->lettering.line_height;

  x = MIN (ends_there ? x - width : x, plot.x + plot.width - width);
  fill (self, (BallastRect){ x, y, width, self->lettering.line_height }, 3, paint->fill, 1);
  ballast_lettering_show (&self->lettering, x + BADGE_PADDING, y, paint->text);
}

/* A's stands before B where it is the rest, or would lie under B's. */
static void
paint_badges (Painter *self)
{
  BallastRect a = locate_excerpt (self, &self->cut->baseline);
  BallastRect b = locate_excerpt (self, &self->cut->excerpt);
  gboolean is_crowded = b.width > 0 && fabs (a.x - b.x) < 2 * self->lettering.size;

  ballast_lettering_set_bold (&self->lettering, TRUE);
  if (self->cut->baseline.is_outside || a.width > 0)
    paint_badge (self, "A", TINT_A, is_crowded ? b.x - 1 : MAX (a.x, self->layout->plot.x),
                 is_crowded);
  if (b.width > 0)
    paint_badge (self, "B", TINT_B, b.x, FALSE);
}

void
ballast_paint_timeline (cairo_t *cr, BallastScene *scene, guint picture)
{
  const BallastTimeline *layout = scene->layout;
  const BallastCut *cut = scene->view->cut;
  const GArray *hitches = scene->view->hitches->hitches;
  Painter self = { cr, scene, layout, cut, ballast_style_get_palette (scene->style) };
  BallastRect axis = { layout->plot.x, 0, layout->plot.width, layout->lane.y };

  ballast_lettering_init (&self.lettering, cr, scene->style.font_family, scene->style.font_size);
  ballast_paint_time_axis (&self.lettering, self.palette, layout->shown, axis,
                           MAX (layout->plot.height - axis.height, 0));
  cairo_new_path (cr);
  if (cut->compares && !cut->baseline.is_outside)
    paint_range (&self, locate_excerpt (&self, &cut->baseline), TINT_A);
  if (cut->excerpt.has_range)
    paint_range (&self, locate_excerpt (&self, &cut->excerpt), TINT_B);

  paint_strips (&self);
  paint_scrollbar (&self);
  for (guint i = 0; i < hitches->len; i++)
    paint_marker (&self, &g_array_index (hitches, BallastHitch, i));
  if (cut->compares)
    paint_badges (&self);

  ballast_lettering_clear (&self.lettering);
}
