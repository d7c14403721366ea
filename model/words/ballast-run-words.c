#include "model/words/ballast-run-words.h"

#include <glib/gi18n.h>

#include "model/base/ballast-names.h"
#include "model/words/ballast-time-words.h"

#define MAX_NAME_LENGTH 60

char *
ballast_view_dup_runs_subject (const BallastView *view)
{
  const char *name = view->state->subject != NULL ? view->state->subject
                     : view->pane.top != BALLAST_NODE_ROOT
                         ? ballast_tree_get_name (view->pane.tree, view->pane.top)
                         : NULL;
  g_autofree char *printable = NULL;
  g_autofree char *brief = NULL;

  if (name == NULL || !ballast_view_draws_scope (view))
    return g_strdup (view->runs->metric.label);

  printable = ballast_dup_printable (ballast_span (name));
  brief = ballast_name_dup_brief (printable, MAX_NAME_LENGTH);
  return g_strdup_printf (C_ ("a metric, and a name's total", "%s in %s"), view->runs->metric.label,
                          brief);
}

char *
ballast_run_sheet_dup_title (const BallastRunSheet *self, guint run)
{
  const BallastEntrant *entrant = ballast_run_sheet_get (self, run);
  const char *label = self->labels->pdata[entrant->source];

  return label != NULL ? g_strdup_printf (_ ("Run %s (%s)"), entrant->name, label)
                       : g_strdup_printf (_ ("Run %s"), entrant->name);
}

static void
append_line (GString *text, const char *label, const char *figure)
{
  if (text->len > 0)
    g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("%s: %s"), label, figure);
}

static GString *
describe (const BallastRunSheet *self, const char *label, const BallastRunFigures *figures)
{
  GString *text = g_string_new (NULL);
  g_autofree char *excess =
      self->budget > 0 ? ballast_run_sheet_dup_excess (self, figures->value) : NULL;

  append_line (text, label, ballast_format_value (&self->metric, figures->value).text);
  if (excess != NULL)
    g_string_append_printf (text, "%s%s", C_ ("between choices", ", "), excess);
  for (guint phase = 0; phase < BALLAST_N_PHASES; phase++)
    if (figures->phases[phase] != 0)
      append_line (text, ballast_phase_get_name (phase),
                   ballast_format_time (figures->phases[phase]).text);

  return text;
}

char *
ballast_view_dup_run_figures (const BallastView *view, guint run)
{
  const BallastRunSheet *sheet = view->runs;
  const BallastEntrant *entrant = ballast_run_sheet_get (sheet, run);
  g_autofree char *subject = ballast_view_dup_runs_subject (view);
  GString *text = describe (sheet, subject, &sheet->figures[run]);

  append_line (text, _ ("From the median"),
               ballast_format_delta (&sheet->metric,
                                     sheet->figures[run].value - sheet->sides[entrant->side].median)
                   .text);
  if (entrant->is_outlier || entrant->is_left_out)
    g_string_append_printf (text, "\n%s",
                            !entrant->is_outlier   ? _ ("Left out")
                            : entrant->is_left_out ? _ ("Outlier, left out")
                                                   : _ ("Outlier, counted"));

  return g_string_free (text, FALSE);
}

char *
ballast_run_sheet_dup_side_title (const BallastRunSheet *self, BallastSide side)
{
  const char *label = self->sides[side].label != NULL ? self->sides[side].label : "";
  g_autofree char *printable = ballast_dup_printable (ballast_span (label));

  return ballast_run_sheet_get_first_side (self) == BALLAST_SIDE_A
             ? g_strchomp (g_strdup_printf ("%s  %s", ballast_side_get_name (side), printable))
             : g_steal_pointer (&printable);
}

char *
ballast_run_sheet_dup_median (const BallastRunSheet *self, BallastSide side)
{
  guint n = self->sides[side].n_counted;

  return g_strdup_printf (g_dngettext (NULL, "%u run: %s", "Median of %u runs: %s", n), n,
                          ballast_format_value (&self->metric, self->sides[side].median).text);
}

char *
ballast_run_sheet_dup_mean_label (const BallastRunSheet *self, BallastSide side)
{
  guint n = self->sides[side].n_counted;

  return g_strdup_printf (g_dngettext (NULL, "%u launch", "Mean of %u launches", n), n);
}

char *
ballast_run_sheet_dup_mean_figures (const BallastRunSheet *self, BallastSide side)
{
  g_autofree char *label = ballast_run_sheet_dup_mean_label (self, side);

  return g_string_free (describe (self, label, &self->sides[side].mean), FALSE);
}

char *
ballast_run_sheet_dup_excess (const BallastRunSheet *self, gint64 time)
{
  return g_strdup_printf (time > self->budget ? _ ("%s over budget") : _ ("%s under budget"),
                          ballast_format_value (&self->metric, ABS (time - self->budget)).text);
}

char *
ballast_dup_launch_budget_label (void)
{
  return g_strdup_printf (
      _ ("Budget %s"), ballast_format_instant (BALLAST_LAUNCH_BUDGET, BALLAST_LAUNCH_BUDGET).text);
}

static void
note_runs (GPtrArray *notes, const char *label, GStrv runs)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (; runs != NULL && *runs != NULL; runs++)
    {
      g_string_append (names, names->len > 0 ? C_ ("between choices", ", ") : "");
      if (g_str_equal (*runs, BALLAST_ALL_OUTLIERS))
        g_string_append (names, *runs);
      else
        g_string_append_printf (names, _ ("run %s"), *runs);
    }

  if (names->len > 0)
    g_ptr_array_add (notes, g_strdup_printf (_ ("%s: %s."), label, names->str));
}

void
ballast_note_chosen_runs (GPtrArray *notes, const BallastViewState *state)
{
  note_runs (notes, _ ("Left out by choice"), state->left_out);
  note_runs (notes, _ ("Outliers counted by choice"), state->kept_outliers);
}
