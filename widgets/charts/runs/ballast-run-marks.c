#include "widgets/charts/runs/ballast-run-marks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/words/ballast-run-words.h"

#define REACH 6.0 /* from which the pointer finds a mark */
#define RING_GAP 2.0F

static const BallastRunMark *
get_mark (const BallastScene *scene, guint64 index)
{
  return index < scene->items->len ? &g_array_index (scene->items, BallastRunMark, index) : NULL;
}

static BallastMark
get_ring (const BallastRunMark *mark, float line_width, float opacity)
{
  BallastRect rect = mark->rect;

  return (BallastMark){ { rect.x - RING_GAP * 2, rect.y - RING_GAP * 2, rect.width + RING_GAP * 4,
                          rect.height + RING_GAP * 4 },
                        mark->radius + RING_GAP * 2,
                        line_width,
                        opacity };
}

gboolean
ballast_run_marks_pick (const BallastScene *scene, BallastHit *hit)
{
  double nearest = REACH;

  for (guint i = 0; i < scene->items->len; i++)
    {
      const BallastRunMark *mark = get_mark (scene, i);
      BallastRect rect = mark->rect;
      double dx = fabs (hit->x - rect.x - rect.width / 2) - rect.width / 2;
      double dy = fabs (hit->y - rect.y - rect.height / 2) - rect.height / 2;

      if (MAX (dx, dy) < nearest)
        {
          nearest = MAX (dx, dy);
          *hit = (BallastHit){ hit->x, hit->y, i, get_ring (mark, 1.5F, 0.6F),
                               mark->run != BALLAST_NONE };
        }
    }

  return nearest < REACH;
}

static BallastTip
describe (const BallastView *view, const BallastRunMark *mark)
{
  char *title;

  if (mark->run != BALLAST_NONE)
    return (BallastTip){ ballast_run_sheet_dup_title (view->runs, mark->run),
                         ballast_view_dup_run_figures (view, mark->run) };

  title = ballast_run_sheet_dup_side_title (view->runs, mark->side);
  if (title[0] == '\0')
    ballast_text_set (&title, view->runs->metric.label);
  return (BallastTip){ title, ballast_run_sheet_dup_mean_figures (view->runs, mark->side) };
}

BallastTip
ballast_run_marks_describe (const BallastScene *scene, const BallastHit *hit)
{
  return describe (scene->view, get_mark (scene, hit->index));
}

void
ballast_run_marks_mark (const BallastScene *scene, const BallastCursor *cursor, GArray *marks)
{
  BallastMark ring;

  if (get_mark (scene, cursor->place) == NULL)
    return;

  ring = get_ring (get_mark (scene, cursor->place), 2, 1);
  g_array_append_val (marks, ring);
}

/* Without a place, what the picture comes to. */
BallastTip
ballast_run_marks_describe_cursor (const BallastScene *scene, const BallastCursor *cursor)
{
  const BallastRunSheet *sheet = scene->view->runs;
  g_autoptr (GString) sides = g_string_new (NULL);

  if (get_mark (scene, cursor->place) != NULL)
    return describe (scene->view, get_mark (scene, cursor->place));

  for (BallastSide side = ballast_run_sheet_get_first_side (sheet); side < BALLAST_N_SIDES; side++)
    {
      g_autofree char *title = ballast_run_sheet_dup_side_title (sheet, side);
      g_autofree char *figures = ballast_view_draws (scene->view, BALLAST_DRAWS_LAUNCHES)
                                     ? ballast_run_sheet_dup_mean_figures (sheet, side)
                                     : ballast_run_sheet_dup_median (sheet, side);

      g_string_append_printf (sides, "%s\n%s\n", title, figures);
    }

  return (BallastTip){ ballast_view_dup_runs_subject (scene->view),
                       g_strdup (g_strstrip (sides->str)) };
}

gboolean
ballast_run_marks_respond (const BallastScene *scene,
                           BallastGesture gesture,
                           BallastCursor *cursor,
                           BallastReply *reply)
{
  BallastHit hit = { gesture.x, gesture.y };
  guint64 last = scene->items->len - 1;
  const BallastRunMark *mark;

  if (gesture.kind == BALLAST_GESTURE_STEP)
    {
      cursor->place = cursor->place > last          ? 0
                      : gesture.dx + gesture.dy > 0 ? MIN (cursor->place + 1, last)
                                                    : MAX (cursor->place, 1) - 1;
      return TRUE;
    }

  if (gesture.kind == BALLAST_GESTURE_CLICK || gesture.kind == BALLAST_GESTURE_DOUBLE_CLICK)
    cursor->place = ballast_run_marks_pick (scene, &hit) ? hit.index : BALLAST_NOWHERE;
  else if (gesture.kind != BALLAST_GESTURE_ENTER)
    return FALSE;

  mark = get_mark (scene, cursor->place);
  if (mark != NULL && mark->run != BALLAST_NONE)
    {
      reply->action = "win.toggle-run";
      reply->target =
          g_variant_new_string (ballast_run_sheet_get (scene->view->runs, mark->run)->name);
    }

  return TRUE;
}

void
ballast_run_marks_transcribe (cairo_t *cr, const BallastScene *scene)
{
  for (guint i = 0; i < scene->items->len && ballast_transcript_wants_tips (cr); i++)
    ballast_transcript_take_tip (cr, get_mark (scene, i)->rect,
                                 describe (scene->view, get_mark (scene, i)));
}

BallastColour
ballast_paint_budget_line (cairo_t *cr, const BallastPalette *palette, BallastRect line)
{
  cairo_save (cr);
  cairo_set_dash (cr, (double[]){ 6, 4 }, 2, 0);
  cairo_set_line_width (cr, 2);
  cairo_move_to (cr, line.x, line.y);
  cairo_rel_line_to (cr, line.width, line.height);
  ballast_colour_use (cr, palette->grew_text);
  cairo_stroke (cr);
  cairo_restore (cr);
  return palette->grew_text;
}
