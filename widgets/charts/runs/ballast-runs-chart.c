/* A panel for each side, with a dot for each run: across in the order of the runs, so that a drift
 * shows, and up by its figure. The scale takes in those left out too, so a click moves no dot.
 */

#include <glib/gi18n.h>
#include <math.h>

#include "model/words/ballast-run-words.h"
#include "widgets/charts/paint/ballast-axis.h"
#include "widgets/charts/runs/ballast-run-marks.h"

#define PANEL_GAP 24
#define LEAST_RANGE 0.04 /* of the largest figure, so that a hair is not drawn as a gulf */
#define PAGE_ASPECT 0.36

typedef struct
{
  BallastRect plot;
  BallastRect panels[BALLAST_N_SIDES];
  double low, high;
  double first_tick, step;
  guint n_ticks;
} Layout;

static double
get_y (const Layout *layout, double value)
{
  return layout->plot.y +
         layout->plot.height * (1 - (value - layout->low) / (layout->high - layout->low));
}

static void
choose_scale (Layout *layout, const BallastRunSheet *sheet, double line)
{
  double low = (double) (sheet->budget > 0 ? sheet->budget : sheet->figures[0].value), high = low;
  double margin;

  for (guint run = 0; run < sheet->entrants->len; run++)
    {
      low = MIN (low, (double) sheet->figures[run].value);
      high = MAX (high, (double) sheet->figures[run].value);
    }

  margin = MAX (MAX (high - low, fabs (high) * LEAST_RANGE) / 12,
                (fabs (high) * LEAST_RANGE - (high - low)) / 2);
  low = low >= 0 ? MAX (low - margin, 0) : low - margin;
  high = MAX (high + margin, low + 1);
  layout->step = ballast_axis_choose_step (
      &sheet->metric, (high - low) / MAX (layout->plot.height / (line * 1.4), 4), high - low);
  layout->low = low;
  layout->high = high;
  layout->first_tick = ceil (low / layout->step) * layout->step;
  layout->n_ticks = (guint) (floor (high / layout->step) - ceil (low / layout->step) + 1);
}

static void
lay_out (BallastScene *scene)
{
  const BallastRunSheet *sheet = scene->view->runs;
  BallastSide first = ballast_run_sheet_get_first_side (sheet);
  double line = scene->viewport.line_height, left = round (scene->style.font_size * 5.8), width;
  Layout *layout = scene->layout = g_new0 (Layout, 1);

  if (scene->page != NULL && !scene->page->is_fixed)
    scene->page->height = scene->viewport.height =
        MIN (scene->page->height, round (MAX (scene->viewport.width * PAGE_ASPECT, line * 12)));

  scene->free_layout = g_free;
  scene->items = g_array_new (FALSE, FALSE, sizeof (BallastRunMark));
  layout->plot = (BallastRect){ left, round (line * 1.6), MAX (scene->viewport.width - left - 2, 1),
                                MAX (round (scene->viewport.height - line * 4.6), 1) };
  choose_scale (layout, sheet, line);

  width = MAX (
      floor (first == BALLAST_SIDE_A ? (layout->plot.width - PANEL_GAP) / 2 : layout->plot.width),
      1);
  for (BallastSide side = first; side < BALLAST_N_SIDES; side++)
    layout->panels[side] = (BallastRect){ left + (side - first) * (width + PANEL_GAP),
                                          layout->plot.y, width, layout->plot.height };

  for (guint run = 0; run < sheet->entrants->len; run++)
    {
      const BallastEntrant *entrant = ballast_run_sheet_get (sheet, run);
      double pitch = width / sheet->sides[entrant->side].n_runs;
      double radius = CLAMP (pitch * 0.4, 2.5, scene->style.font_size * 0.45);
      BallastRunMark mark = {
        { layout->panels[entrant->side].x + pitch * (entrant->number - 0.5) - radius,
          get_y (layout, (double) sheet->figures[run].value) - radius, radius * 2, radius * 2 },
        entrant->side,
        run,
        (float) radius
      };

      g_array_append_val (scene->items, mark);
    }
}

/* An outlier is a diamond, and a run that is left out is hollow. */
static void
paint_dot (cairo_t *cr,
           const BallastPalette *palette,
           double x,
           double y,
           double radius,
           BallastEntrant run)
{
  BallastColour colour =
      palette
          ->tiles[run.is_outlier ? BALLAST_TINT_AMBER : BALLAST_TINT_INDIGO][BALLAST_SHADE_SWATCH]
          .fill;

  cairo_new_path (cr);
  for (int corner = 0; corner < 4 && run.is_outlier; corner++)
    cairo_line_to (cr, x + radius * 1.25 * cos (corner * G_PI_2),
                   y + radius * 1.25 * sin (corner * G_PI_2));
  if (!run.is_outlier)
    cairo_arc (cr, x, y, radius - 0.5, 0, 2 * G_PI);
  cairo_close_path (cr);

  ballast_colour_use (cr, run.is_left_out ? palette->page.fill : colour);
  cairo_fill_preserve (cr);
  ballast_colour_use (cr, palette->has_edges
                              ? palette->page.text
                              : ballast_colour_mix (colour, palette->page.text, 0.3));
  cairo_set_line_width (cr, radius > 4 ? 1.5 : 1);
  cairo_stroke (cr);
}

static void
paint_rule (cairo_t *cr, double x, double y, double width, double thickness, BallastColour colour)
{
  ballast_colour_use (cr, colour);
  ballast_fill_rounded (cr, (BallastRect){ x, round (y - thickness / 2), width, thickness }, 0);
}

static void
paint_medians (cairo_t *cr, const BallastScene *scene, gboolean of_crowds)
{
  const BallastRunSheet *sheet = scene->view->runs;
  const Layout *layout = scene->layout;

  for (BallastSide side = ballast_run_sheet_get_first_side (sheet); side < BALLAST_N_SIDES; side++)
    if ((layout->panels[side].width < sheet->sides[side].n_runs * scene->style.font_size) ==
        of_crowds)
      paint_rule (cr, layout->panels[side].x, get_y (layout, (double) sheet->sides[side].median),
                  layout->panels[side].width, 2,
                  ballast_style_get_palette (scene->style)->page.text);
}

static void
paint_panel (BallastLettering *text, const BallastScene *scene, BallastSide side)
{
  const BallastPalette *palette = ballast_style_get_palette (scene->style);
  const BallastRunSheet *sheet = scene->view->runs;
  const Layout *layout = scene->layout;
  BallastRect panel = layout->panels[side];
  guint n_runs = sheet->sides[side].n_runs;
  double pitch = panel.width / n_runs, top = text->line_height * 0.2, room = panel.width;
  guint stride = (guint) ballast_axis_choose_step (
      &(BallastMetric){ 0 }, text->size * (log10 (n_runs) * 0.6 + 1.2) / pitch, n_runs);
  g_autofree char *title = ballast_run_sheet_dup_side_title (sheet, side);
  g_autofree char *median = ballast_run_sheet_dup_median (sheet, side);

  for (guint i = 0; i < layout->n_ticks; i++)
    paint_rule (text->cr, panel.x, get_y (layout, layout->first_tick + layout->step * i),
                panel.width, 1,
                ballast_colour_mix (palette->page.fill, palette->page.quiet_text, 0.2));

  if (ballast_lettering_set (text, median) < room - text->size * 2)
    {
      room -= ballast_lettering_set (text, median);
      ballast_lettering_show (text, panel.x + room, top, palette->page.text);
    }
  ballast_lettering_set_bold (text, TRUE);
  if (ballast_lettering_fit (text, title, room - text->size) > 0)
    ballast_lettering_show (text, panel.x, top, palette->page.text);
  ballast_lettering_set_bold (text, FALSE);

  for (guint number = stride; number <= n_runs; number += stride)
    {
      double width = ballast_lettering_set (text, ballast_format_count (number).text);

      ballast_lettering_show (
          text, MIN (panel.x + pitch * (number - 0.5) - width / 2, panel.x + panel.width - width),
          panel.y + panel.height + text->line_height * 0.25, palette->page.quiet_text);
    }
}

/* Gives where the next entry of the legend begins. */
static double
show_key (BallastLettering *text, const BallastScene *scene, double x, const char *label)
{
  double width = ballast_lettering_fit (text, label, scene->viewport.width - x);

  if (width > 0)
    ballast_lettering_show (text, x, scene->viewport.height - text->line_height * 1.2,
                            ballast_style_get_palette (scene->style)->page.quiet_text);
  return x + width + text->size * 1.3;
}

static void
paint_legend (BallastLettering *text, const BallastScene *scene)
{
  const BallastPalette *palette = ballast_style_get_palette (scene->style);
  const char *labels[] = { _ ("Run"), _ ("Outlier"), _ ("Left out") };
  double x = 1, y = scene->viewport.height - text->line_height * 0.7, size = text->size;
  g_autofree char *subject = ballast_view_dup_runs_subject (scene->view);
  g_autofree char *budget = ballast_dup_launch_budget_label ();
  double width;

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      paint_dot (text->cr, palette, x + size / 2, y, size * 0.38,
                 (BallastEntrant){ .is_outlier = i == 1, .is_left_out = i == 2 });
      x = show_key (text, scene, x + size * 1.3, labels[i]);
    }

  paint_rule (text->cr, x, y, 16, 2, palette->page.text);
  x = show_key (text, scene, x + 16 + size * 0.4, _ ("Median"));
  if (scene->view->runs->budget > 0)
    {
      ballast_paint_budget_line (text->cr, palette, (BallastRect){ x, round (y), 16 });
      x = show_key (text, scene, x + 16 + size * 0.4, budget);
    }

  ballast_lettering_set_bold (text, TRUE);
  width = ballast_lettering_fit (text, subject, scene->viewport.width - x - 2);
  if (width > 0)
    ballast_lettering_show (text, scene->viewport.width - width - 2, y - text->line_height / 2,
                            palette->page.text);
}

static void
paint (cairo_t *cr, BallastScene *scene, guint picture)
{
  const BallastPalette *palette = ballast_style_get_palette (scene->style);
  const BallastRunSheet *sheet = scene->view->runs;
  const Layout *layout = scene->layout;
  g_auto (BallastLettering) text = { 0 };

  ballast_lettering_init (&text, cr, scene->style.font_family, scene->style.font_size);
  for (guint i = 0; i < layout->n_ticks; i++)
    {
      double value = layout->first_tick + layout->step * i;
      double width = ballast_lettering_set (
          &text, ballast_format_brief (&sheet->metric, llround (value)).text);

      ballast_lettering_show (&text, layout->plot.x - width - 8,
                              get_y (layout, value) - text.line_height / 2,
                              palette->page.quiet_text);
    }

  for (BallastSide side = ballast_run_sheet_get_first_side (sheet); side < BALLAST_N_SIDES; side++)
    paint_panel (&text, scene, side);
  if (sheet->budget > 0)
    ballast_paint_budget_line (cr, palette,
                               (BallastRect){ layout->plot.x,
                                              round (get_y (layout, (double) sheet->budget)),
                                              layout->plot.width });

  /* A median lies under the dots, unless they would hide it. */
  paint_medians (cr, scene, FALSE);
  for (guint run = 0; run < scene->items->len; run++)
    {
      const BallastRunMark *mark = &g_array_index (scene->items, BallastRunMark, run);

      paint_dot (cr, palette, mark->rect.x + mark->radius, mark->rect.y + mark->radius,
                 mark->radius, *ballast_run_sheet_get (sheet, run));
    }

  paint_medians (cr, scene, TRUE);
  paint_legend (&text, scene);
  ballast_run_marks_transcribe (cr, scene);
}

static char *
dup_caption (const BallastView *view)
{
  return g_strdup (_ (" · a dot for each run"));
}

const BallastChart ballast_chart_runs = {
  .kind = { "runs", BALLAST_DRAWS_RUNS },
  .title = N_ ("Runs"),
  .hint = N_ ("A dot for each run; click one to leave it out (8)"),
  .name = N_ ("Runs"),
  .key = '8',
  .lay_out = lay_out,
  .paint = paint,
  .dup_caption = dup_caption,
  .pick = ballast_run_marks_pick,
  .describe = ballast_run_marks_describe,
  .mark = ballast_run_marks_mark,
  .describe_cursor = ballast_run_marks_describe_cursor,
  .respond = ballast_run_marks_respond,
};
