/* Launches as bars of their phases, against the budget: each side's mean, and under those a thin
 * bar for each launch if there is room.
 */

#include <glib/gi18n.h>
#include <math.h>

#include "model/words/ballast-run-words.h"
#include "widgets/charts/paint/ballast-time-axis.h"
#include "widgets/charts/runs/ballast-run-marks.h"

#define LEAST_PITCH 7
#define GAP 6
#define PADDING 6

typedef struct
{
  BallastRect plot;
  double highest;
  double pitch; /* of the launches; 0 without them */
} Layout;

static const BallastRunFigures *
get_figures (const BallastRunSheet *sheet, const BallastRunMark *mark)
{
  return mark->run != BALLAST_NONE ? &sheet->figures[mark->run] : &sheet->sides[mark->side].mean;
}

static double
get_x (const Layout *layout, double time)
{
  return round (layout->plot.x + layout->plot.width * time / layout->highest);
}

static void
add_bar (BallastScene *scene, BallastSide side, guint run, double y, double height)
{
  BallastRunMark mark = { { ((Layout *) scene->layout)->plot.x, y, 0, height }, side, run };

  g_array_append_val (scene->items, mark);
}

/* Gives where they end. */
static double
add_bars (BallastScene *scene, Layout *layout)
{
  const BallastRunSheet *sheet = scene->view->runs;
  BallastSide first = ballast_run_sheet_get_first_side (sheet);
  guint n_sides = BALLAST_N_SIDES - first, n_runs = sheet->entrants->len;
  double line = scene->viewport.line_height, y = layout->plot.y + GAP;
  double room = layout->plot.height - GAP * (2 * n_sides + 1), thickness = round (line * 2);

  layout->pitch = MIN (floor ((room - thickness * n_sides) / n_runs), round (line * 1.2));
  if (layout->pitch < LEAST_PITCH || n_runs == n_sides)
    {
      layout->pitch = 0;
      thickness = floor (CLAMP (room / n_sides, 1, line * 3.5));
    }

  for (BallastSide side = first; side < BALLAST_N_SIDES; side++, y += thickness + GAP)
    add_bar (scene, side, BALLAST_NONE, y, thickness);

  for (guint run = 0; run < n_runs && layout->pitch > 0; run++, y += layout->pitch)
    {
      const BallastEntrant *entrant = ballast_run_sheet_get (sheet, run);

      y += entrant->number == 1 ? GAP : 0;
      add_bar (scene, entrant->side, run, y, layout->pitch - ceil (layout->pitch / 5));
    }

  return y;
}

static void
lay_out (BallastScene *scene)
{
  const BallastRunSheet *sheet = scene->view->runs;
  double line = scene->viewport.line_height, size = scene->style.font_size,
         width = scene->viewport.width;
  double left = round (MIN (size * 13, width * 0.22)),
         right = round (MIN (size * 11.5, width * 0.22));
  Layout *layout = scene->layout = g_new0 (Layout, 1);

  scene->free_layout = g_free;
  scene->items = g_array_new (FALSE, FALSE, sizeof (BallastRunMark));
  layout->plot = (BallastRect){ left, round (line * 1.2), MAX (width - left - right, 1),
                                MAX (round (scene->viewport.height - line * 3.8), 1) };
  layout->plot.height = fmin (add_bars (scene, layout) - layout->plot.y, layout->plot.height);
  if (scene->page != NULL && !scene->page->is_fixed)
    scene->page->height = round (layout->plot.height + line * 3.8);

  layout->highest = (double) sheet->budget * 1.1;
  for (guint i = 0; i < scene->items->len; i++)
    layout->highest =
        MAX (layout->highest,
             (double) get_figures (sheet, &g_array_index (scene->items, BallastRunMark, i))->value);

  for (guint i = 0; i < scene->items->len; i++)
    {
      BallastRunMark *mark = &g_array_index (scene->items, BallastRunMark, i);

      mark->rect.width = get_x (layout, (double) get_figures (sheet, mark)->value) - left;
    }
}

static double
get_budget_x (const BallastScene *scene)
{
  return get_x (scene->layout, (double) scene->view->runs->budget);
}

/* Where the budget's line passes, in the wider part. */
static void
label_phase (BallastLettering *text,
             const BallastScene *scene,
             BallastRect rect,
             gint64 time,
             BallastColour colour)
{
  double width = ballast_lettering_set (text, ballast_format_time (time).text);
  double left = rect.x, right = rect.x + rect.width, budget = get_budget_x (scene);

  if (fabs (budget - (left + right) / 2) < width / 2 + PADDING)
    *(budget - left > right - budget ? &right : &left) = budget;
  if (width + PADDING <= right - left && text->line_height <= rect.height)
    ballast_lettering_show (text, (left + right - width) / 2,
                            rect.y + (rect.height - text->line_height) / 2, colour);
}

/* The bar of a launch that is left out is hollow. */
static void
paint_phases (BallastLettering *text, const BallastScene *scene, const BallastRunMark *mark)
{
  const BallastPalette *palette = ballast_style_get_palette (scene->style);
  const BallastRunFigures *figures = get_figures (scene->view->runs, mark);
  gboolean is_mean = mark->run == BALLAST_NONE;
  gboolean is_hollow =
      !is_mean && ballast_run_sheet_get (scene->view->runs, mark->run)->is_left_out;
  BallastRect rect = mark->rect;
  gint64 end = 0;

  for (guint phase = 0; phase < BALLAST_N_PHASES; phase++)
    {
      const BallastPaint *paints = palette->tiles[ballast_phase_get_tint (phase)];

      rect.x = get_x (scene->layout, (double) end);
      end += figures->phases[phase];
      rect.width = get_x (scene->layout, (double) end) - rect.x - 1;
      if (rect.width <= 0)
        continue;

      ballast_colour_use (text->cr,
                          paints[is_hollow ? BALLAST_SHADE_SWATCH : BALLAST_SHADE_BAR].fill);
      ballast_fill_shape (text->cr, palette, rect, is_mean ? 2 : 0);
      if (is_hollow && rect.width > 2)
        {
          ballast_colour_use (text->cr, palette->page.fill);
          ballast_fill_rounded (
              text->cr,
              (BallastRect){ rect.x + 1, rect.y + 1, rect.width - 2, MAX (rect.height - 2, 1) }, 0);
        }

      if (is_mean)
        label_phase (text, scene, rect, figures->phases[phase], paints[BALLAST_SHADE_BAR].text);
    }
}

static void
show_fitted (BallastLettering *text, const char *label, double room, double y, BallastColour colour)
{
  if (ballast_lettering_fit (text, label, room) > 0)
    ballast_lettering_show (text, 1, y, colour);
}

/* In the column to the right of the bars. */
static void
show_figure (BallastLettering *text,
             const BallastScene *scene,
             const char *label,
             double y,
             BallastColour colour)
{
  BallastRect plot = ((const Layout *) scene->layout)->plot;
  double width = ballast_lettering_set (text, label), x = scene->viewport.width - width - 2;

  if (x >= plot.x + plot.width + 2)
    ballast_lettering_show (text, x, y, colour);
}

static void
label_mean (BallastLettering *text, const BallastScene *scene, const BallastRunMark *mark)
{
  const BallastPalette *palette = ballast_style_get_palette (scene->style);
  const BallastRunSheet *sheet = scene->view->runs;
  gint64 time = get_figures (sheet, mark)->value;
  g_autofree char *title = ballast_run_sheet_dup_side_title (sheet, mark->side);
  g_autofree char *count = ballast_run_sheet_dup_mean_label (sheet, mark->side);
  g_autofree char *excess = ballast_run_sheet_dup_excess (sheet, time);
  double middle = mark->rect.y + mark->rect.height / 2, line = text->line_height;
  gboolean has_two_lines = mark->rect.height + 1 >= line * 2;
  double top = middle - (has_two_lines ? line : line / 2);

  ballast_lettering_set_bold (text, TRUE);
  show_fitted (text, title, mark->rect.x - PADDING * 2, top, palette->page.text);
  show_figure (text, scene, ballast_format_time (time).text, top, palette->page.text);
  ballast_lettering_set_bold (text, FALSE);
  if (!has_two_lines)
    return;

  show_fitted (text, count, mark->rect.x - PADDING * 2, middle, palette->page.quiet_text);
  show_figure (text, scene, excess, middle,
               time > sheet->budget ? palette->grew_text : palette->page.quiet_text);
}

/* Where the bars are too thin for their own names, each side's are named together. */
static void
label_launch (BallastLettering *text, const BallastScene *scene, const BallastRunMark *mark)
{
  const BallastRunSheet *sheet = scene->view->runs;
  const BallastEntrant *run = ballast_run_sheet_get (sheet, mark->run);
  const BallastSheetSide *side = &sheet->sides[mark->side];
  BallastColour colour = ballast_style_get_palette (scene->style)->page.quiet_text;
  double pitch = ((const Layout *) scene->layout)->pitch,
         y = mark->rect.y + (mark->rect.height - text->line_height) / 2;
  g_autofree char *label = NULL;

  if (pitch >= text->line_height)
    {
      label = g_strconcat (run->name, run->is_outlier ? " · " : NULL, _ ("Outlier"), NULL);
      show_figure (text, scene, ballast_format_time (sheet->figures[mark->run].value).text, y,
                   colour);
    }
  else if (run->number == 1 && pitch * side->n_runs + GAP >= text->line_height)
    {
      label =
          g_strconcat (run->name, side->n_runs > 1 ? "–" : NULL,
                       ballast_run_sheet_get (sheet, side->first + side->n_runs - 1)->name, NULL);
      y += pitch * (side->n_runs - 1) / 2;
    }

  if (label != NULL)
    show_fitted (text, label, mark->rect.x - PADDING * 2, y, colour);
}

static void
paint_legend (BallastLettering *text, const BallastScene *scene)
{
  const BallastPalette *palette = ballast_style_get_palette (scene->style);
  const BallastSheetSide *sides = scene->view->runs->sides;
  BallastRect plot = ((const Layout *) scene->layout)->plot;
  double x = 1, y = plot.y + plot.height + text->line_height * 1.5,
         size = round (text->size * 0.85);

  for (guint phase = 0; phase < BALLAST_N_PHASES; phase++)
    {
      double width = ballast_lettering_fit (text, ballast_phase_get_name (phase),
                                            scene->viewport.width - x - size * 1.5);

      if (width == 0 ||
          sides[BALLAST_SIDE_A].mean.phases[phase] + sides[BALLAST_SIDE_B].mean.phases[phase] == 0)
        continue;

      ballast_colour_use (text->cr,
                          palette->tiles[ballast_phase_get_tint (phase)][BALLAST_SHADE_BAR].fill);
      ballast_fill_shape (
          text->cr, palette,
          (BallastRect){ x, round (y + (text->line_height - size) / 2), size, size }, 2);
      ballast_lettering_show (text, x + size * 1.5, y, palette->page.quiet_text);
      x = round (x + width + size * 3);
    }
}

static void
paint (cairo_t *cr, BallastScene *scene, guint picture)
{
  const Layout *layout = scene->layout;
  const BallastRunMark *marks = (gconstpointer) scene->items->data;
  double x = get_budget_x (scene), width;
  g_autofree char *budget = ballast_dup_launch_budget_label ();
  g_auto (BallastLettering) text = { 0 };
  BallastColour colour;

  ballast_lettering_init (&text, cr, scene->style.font_family, scene->style.font_size);
  ballast_paint_time_axis (&text, ballast_style_get_palette (scene->style),
                           (BallastRange){ 0, llround (layout->highest) },
                           (BallastRect){ layout->plot.x - 1, layout->plot.y + layout->plot.height,
                                          layout->plot.width, text.line_height },
                           -layout->plot.height);
  for (guint i = 0; i < scene->items->len; i++)
    paint_phases (&text, scene, &marks[i]);

  colour = ballast_paint_budget_line (cr, ballast_style_get_palette (scene->style),
                                      (BallastRect){ x, layout->plot.y, 0, layout->plot.height });
  width = ballast_lettering_set (&text, budget);
  ballast_lettering_show (&text, x - width / 2, layout->plot.y - text.line_height - 1, colour);

  for (guint i = 0; i < scene->items->len; i++)
    (marks[i].run == BALLAST_NONE ? label_mean : label_launch) (&text, scene, &marks[i]);
  paint_legend (&text, scene);
  ballast_run_marks_transcribe (cr, scene);
}

const BallastChart ballast_chart_phases = {
  .kind = { "phases", BALLAST_DRAWS_LAUNCHES },
  .title = N_ ("Phases"),
  .hint = N_ ("Launch phases against the budget"),
  .name = N_ ("Launch phases"),
  .lay_out = lay_out,
  .paint = paint,
  .pick = ballast_run_marks_pick,
  .describe = ballast_run_marks_describe,
  .mark = ballast_run_marks_mark,
  .describe_cursor = ballast_run_marks_describe_cursor,
  .respond = ballast_run_marks_respond,
};
