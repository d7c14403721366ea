#include "app/cli/ballast-command.h"
#include "app/workspace/ballast-gate.h"
#include "model/series/ballast-owner-path.h"
#include "model/series/ballast-unreachable.h"
#include "model/view/ballast-pins.h"

#define SPARKLINE_WIDTH 24

/* Of a longer stack: so many of the named frame's callers, and of what it calls. */
#define CALLERS_SHOWN 8
#define CALLEES_SHOWN 4

typedef struct
{
  BallastWorkspace *workspace;
  BallastSeries *series; /* may be NULL */
  GPtrArray *suspects;   /* that are not known */
  GPtrArray *known;
  GArray *unreachable; /* may be NULL */
  GPtrArray *notes;
} Answer;

static void
clear_answer (Answer *self)
{
  g_clear_pointer (&self->series, ballast_series_unref);
  g_ptr_array_unref (self->suspects);
  g_ptr_array_unref (self->known);
  g_clear_pointer (&self->unreachable, g_array_unref);
  g_ptr_array_unref (self->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Answer, clear_answer)

static const char *
get_excuse (const Answer *answer, const char *name)
{
  return ballast_known_get_reason (ballast_workspace_get_known (answer->workspace), name);
}

static const char *
get_trend_excuse (const Answer *answer, const BallastTrend *trend)
{
  return ballast_trend_get_known_reason (trend, ballast_workspace_get_known (answer->workspace));
}

static guint
count_shown (const BallastInvocation *invocation, guint n)
{
  return invocation->limit > 0 ? MIN (n, (guint) invocation->limit) : n;
}

static void
add_json_values (JsonBuilder *json,
                 const char *key,
                 const BallastSeries *series,
                 const BallastTrend *trend)
{
  const gint64 *values = trend != NULL ? trend->values : series->totals;

  ballast_json_begin_array (json, key);
  for (guint i = 0; i < series->n_points; i++)
    ballast_json_append_value (json, ballast_trend_get_metric (trend, series), values[i]);
  json_builder_end_array (json);
}

static void
add_json_path (JsonBuilder *json, const GArray *path)
{
  ballast_json_begin_array (json, "path");
  for (guint i = 0; i < path->len; i++)
    {
      const BallastOwnerStep *step = &g_array_index (path, BallastOwnerStep, i);

      json_builder_begin_object (json);
      ballast_json_add_text (json, "id", step->id);
      ballast_json_add_text (json, "class", step->class_name);
      ballast_json_add_text (json, "label", step->label);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_json_instances (JsonBuilder *json, const BallastTrend *trend, guint n_points)
{
  ballast_json_add_text (json, "instance_class", trend->instance_class);
  ballast_json_begin_array (json, "instances");
  for (guint i = 0; i < n_points; i++)
    json_builder_add_int_value (json, trend->instances[i]);
  json_builder_end_array (json);
}

static void
add_json_trends (JsonBuilder *json,
                 const char *key,
                 const Answer *answer,
                 GPtrArray *trends,
                 guint n)
{
  const BallastSeries *series = answer->series;

  ballast_json_begin_array (json, key);
  for (guint i = 0; i < n; i++)
    {
      const BallastTrend *trend = trends->pdata[i];
      const BallastMetric *metric = ballast_trend_get_metric (trend, series);

      json_builder_begin_object (json);
      ballast_json_add_text (json, "name", trend->name);
      ballast_json_add_text (json, "unit", ballast_unit_get_name (metric->unit));
      ballast_json_add_value (json, "growth", metric, trend->growth);
      ballast_json_add_value (json, "rate", metric, trend->rate);
      add_json_values (json, "values", series, trend);
      ballast_json_add_text (json, "summary", trend->summary);
      ballast_json_add_text (json, "reason", trend->reason);
      if (trends != series->cleared)
        ballast_json_add_text (json, "confidence", ballast_confidence_get_name (trend->confidence));
      if (trends == answer->known)
        ballast_json_add_text (json, "known_because", get_trend_excuse (answer, trend));
      if (trend->through != NULL)
        ballast_json_add_text (json, "through", trend->through);
      if (trend->stack != NULL)
        ballast_json_add_texts (json, "stack", (const char *const *) trend->stack,
                                g_strv_length (trend->stack));
      if (trend->merged != NULL)
        ballast_json_add_texts (json, "merged", (const char *const *) trend->merged,
                                g_strv_length (trend->merged));
      if (trend->path != NULL)
        add_json_path (json, trend->path);
      if (trend->instances != NULL)
        add_json_instances (json, trend, series->n_points);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_json_counts (JsonBuilder *json, const BallastSeries *series)
{
  ballast_json_begin_array (json, "counts");
  for (guint i = 0; i < series->counts->len; i++)
    {
      const BallastTrend *count = series->counts->pdata[i];

      json_builder_begin_object (json);
      ballast_json_add_text (json, "name", count->name);
      add_json_values (json, "values", series, count);
      if (count->reason != NULL)
        ballast_json_add_text (json, "reason", count->reason);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_json_verdict (JsonBuilder *json, const BallastSeries *series)
{
  g_autofree char *verdict = ballast_series_dup_verdict (series);

  ballast_json_add_text (json, "verdict", verdict);
  if (series->slowest_leak == 0)
    return;

  ballast_json_add_value (json, "slowest_leak", &series->metric, series->slowest_leak);
  ballast_json_add_value (json, "slowest_leak_alone", &series->metric, series->slowest_leak_alone);
}

static void
add_json (BallastInvocation *invocation, const Answer *answer)
{
  const BallastSeries *series = answer->series;
  JsonBuilder *json = invocation->json;

  ballast_json_add_text (json, "metric", series->metric.name);
  ballast_json_add_text (json, "unit", ballast_unit_get_name (series->metric.unit));
  ballast_json_add_texts (json, "captures", (const char *const *) series->labels, series->n_points);
  add_json_values (json, "totals", series, NULL);
  if (answer->suspects->len == 0)
    add_json_verdict (json, series);
  add_json_trends (json, "suspects", answer, answer->suspects,
                   count_shown (invocation, answer->suspects->len));
  add_json_trends (json, "known", answer, answer->known, answer->known->len);
  add_json_trends (json, "cleared", answer, series->cleared, series->cleared->len);
  if (series->counts->len > 0)
    add_json_counts (json, series);
}

/* From zero, so that a small change looks small. */
static char *
dup_sparkline (const gint64 *values, guint n_points)
{
  guint width = MIN (n_points, SPARKLINE_WIDTH);
  GString *line = g_string_new (NULL);
  gint64 highest = 1;

  for (guint i = 0; i < n_points; i++)
    highest = MAX (highest, values[i]);
  for (guint i = 0; i < width; i++)
    {
      gint64 value = MAX (values[(gsize) i * (n_points - 1) / MAX (width - 1, 1)], 0);

      g_string_append_unichar (line, 0x2581 + (guint) ((double) value / (double) highest * 7.49));
    }

  return g_string_free (line, FALSE);
}

static void
append_frames (GString *text, const BallastTrend *trend, guint from, guint to)
{
  for (guint i = from; i < to; i++)
    g_string_append_printf (text, "   %s %s\n", i == trend->named ? "→" : " ", trend->stack[i]);
}

static void
append_cut (GString *text, guint n_frames)
{
  if (n_frames > 0)
    g_string_append_printf (text, _ ("     (%u more; --limit 0 lists all)\n"), n_frames);
}

/* The named frame and its neighbours are never cut, nor the innermost, nor a single frame. */
static void
append_stack (GString *text, const BallastTrend *trend, gboolean is_whole)
{
  guint depth = g_strv_length (trend->stack);
  guint first = is_whole || trend->named <= CALLERS_SHOWN + 1 ? 0 : trend->named - CALLERS_SHOWN;
  guint end = trend->named + CALLEES_SHOWN;

  if (is_whole || end + 2 >= depth)
    end = depth - 1;

  g_string_append_printf (text, "   %s\n", _ ("Allocated at (outermost first)"));
  append_cut (text, first);
  append_frames (text, trend, first, end);
  append_cut (text, depth - 1 - end);
  append_frames (text, trend, depth - 1, depth);
}

static void
append_place (GString *text, const BallastTrend *trend, gboolean is_whole)
{
  BallastTextTable table;

  if (trend->stack != NULL)
    append_stack (text, trend, is_whole);
  if (trend->path == NULL)
    return;

  g_string_append_printf (text, "   %s\n", _ ("Held by way of"));
  table = ballast_text_table_begin ("llll");
  for (guint i = 0; i < trend->brief_path->len; i++)
    {
      const BallastOwnerStep *step = &g_array_index (trend->brief_path, BallastOwnerStep, i);
      g_autofree char *title = ballast_owner_step_dup_title (step);

      ballast_text_table_add (&table, "   ", step->label, title, step->id, NULL);
    }
  ballast_text_table_end (&table, text);
}

static void
append_others (GString *text, const char *heading, const Answer *answer, GPtrArray *trends)
{
  if (trends->len > 0)
    g_string_append_printf (text, "\n%s\n", heading);

  for (guint i = 0; i < trends->len; i++)
    {
      const BallastTrend *trend = trends->pdata[i];
      g_autofree char *sparkline = dup_sparkline (trend->values, answer->series->n_points);

      g_string_append_printf (
          text, _ ("   %s\n     %s  %s. %s\n"), trend->name, sparkline, trend->summary,
          trends == answer->known ? get_trend_excuse (answer, trend) : trend->reason);
    }
}

static void
append_text (BallastInvocation *invocation, const Answer *answer)
{
  const BallastSeries *series = answer->series;
  guint n_shown = count_shown (invocation, answer->suspects->len);
  g_autofree char *course = ballast_series_dup_course (series, NULL);
  GString *text = invocation->text;

  g_string_append_printf (text, _ ("%s: %s\n"), series->metric.label, course);
  if (n_shown == 0)
    {
      g_autofree char *verdict = ballast_series_dup_verdict (series);
      g_autofree char *reach = ballast_series_dup_reach (series);

      g_string_append_printf (text, _ ("\n%s.\n%s\n"), verdict, reach);
    }

  for (guint i = 0; i < n_shown; i++)
    {
      const BallastTrend *trend = answer->suspects->pdata[i];
      g_autofree char *sparkline = dup_sparkline (trend->values, series->n_points);
      g_autofree char *title =
          trend->through != NULL
              ? g_strdup_printf (_ ("%s, through %s"), trend->name, trend->through)
              : g_strdup (trend->name);

      g_string_append_printf (
          text, _ ("\n%u. %s\n   %s  %s; %s in all\n   %s\n"), i + 1, title, sparkline,
          trend->summary,
          ballast_format_delta (ballast_trend_get_metric (trend, series), trend->growth).text,
          trend->reason);
      append_place (text, trend, invocation->limit == 0);
    }

  ballast_invocation_tell_of_more (invocation, answer->suspects->len - n_shown);
  append_others (text, _ ("Known"), answer, answer->known);
  append_others (text, _ ("Not suspected"), answer, series->cleared);
}

static void
add_json_unreachable (BallastInvocation *invocation, const Answer *answer)
{
  const GArray *rows = answer->unreachable;
  JsonBuilder *json = invocation->json;

  ballast_json_begin_array (json, "unreachable");
  for (guint i = 0; i < count_shown (invocation, rows->len); i++)
    {
      const BallastUnreachable *row = &g_array_index (rows, BallastUnreachable, i);
      const char *excuse = get_excuse (answer, row->class_name);

      json_builder_begin_object (json);
      ballast_json_add_text (json, "name", row->class_name);
      ballast_json_add_count (json, "bytes", row->bytes);
      ballast_json_add_count (json, "count", row->count);
      if (excuse != NULL)
        ballast_json_add_text (json, "known_because", excuse);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
append_unreachable (BallastInvocation *invocation, const Answer *answer)
{
  const GArray *rows = answer->unreachable;
  guint n_shown = count_shown (invocation, rows->len);
  BallastTextTable table = ballast_text_table_begin ("rrll");

  g_string_append (invocation->text, rows->len > 0
                                         ? _ ("Unreachable, as the leaks tool reports:\n\n")
                                         : _ ("The leaks tool found nothing unreachable.\n"));
  if (rows->len > 0)
    ballast_text_table_add (&table, _ ("Size"), _ ("Blocks"), _ ("Class"), "", NULL);
  for (guint i = 0; i < n_shown; i++)
    {
      const BallastUnreachable *row = &g_array_index (rows, BallastUnreachable, i);
      const char *excuse = get_excuse (answer, row->class_name);
      g_autofree char *known = excuse != NULL ? g_strdup_printf (_ ("known: %s"), excuse) : NULL;

      ballast_text_table_add (&table, ballast_format_bytes (row->bytes).text,
                              ballast_format_count (row->count).text, row->class_name,
                              known != NULL ? known : "", NULL);
    }

  ballast_text_table_end (&table, invocation->text);
  ballast_invocation_tell_of_more (invocation, rows->len - n_shown);
}

static void
add_note (Answer *self, const char *note)
{
  g_ptr_array_add (self->notes, (gpointer) note);
}

/* Of a series only pure reports of leaks count: the others are there for what grows. */
static void
list_unreachable (Answer *self, const BallastPlace *place)
{
  const GPtrArray *sources = place->sides[BALLAST_SIDE_B];

  for (guint i = 0; i < sources->len; i++)
    if (sources->len == 1 || ballast_source_get_summary (sources->pdata[i])->lists_leaks)
      ballast_add_unreachable (&self->unreachable, ballast_source_get_capture (sources->pdata[i]));

  for (guint i = 0; self->unreachable != NULL && i < self->unreachable->len; i++)
    {
      const char *name = g_array_index (self->unreachable, BallastUnreachable, i).class_name;

      ballast_workspace_suppress (self->workspace, name, name);
    }

  if (self->unreachable != NULL && self->unreachable->len > 0 && sources->len > 1)
    add_note (self, _ ("Each class is listed as in the report that has most of it."));
  if (self->unreachable != NULL && self->series == NULL)
    add_note (self, _ ("What grows while it is still held shows only in three or more captures."));
}

static gboolean
find_series (Answer *self, BallastInvocation *invocation, GError **error)
{
  const BallastViewState *state = invocation->state;
  BallastCapture *capture;

  if (invocation->batch->series != NULL)
    {
      if (ballast_view_state_has_filters (state) || state->grouping != NULL ||
          state->search != NULL || !ballast_list_is_empty (state->zoom))
        ballast_complain (_ ("warning: a series is of whole captures, without grouping, filters, "
                             "search or zoom."));

      self->series = ballast_series_ref (invocation->batch->series);
      return TRUE;
    }

  capture = ballast_invocation_check_view (invocation, error);
  if (capture == NULL || !ballast_capture_is_series (capture))
    return capture != NULL;
  if (state->metric != NULL)
    ballast_complain (_ ("warning: the moments of one file have only live bytes."));

  self->series = ballast_series_new_for_moments (capture, state, NULL, error);
  return self->series != NULL;
}

static gboolean
find_answer (Answer *self, BallastInvocation *invocation, GError **error)
{
  const BallastArrangement *arrangement = invocation->batch->arrangement;

  if (!find_series (self, invocation, error))
    return FALSE;

  g_ptr_array_extend (self->notes, arrangement->place.notes, NULL, NULL);
  list_unreachable (self, &arrangement->place);
  if (self->series == NULL && self->unreachable == NULL)
    {
      for (guint i = 0; i < self->notes->len; i++)
        ballast_complain (_ ("warning: %s"), (char *) self->notes->pdata[i]);
      g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_OPTION,
                           _ ("One capture cannot show what grows. Give at least 3 of one process, "
                              "in order, or their folder."));
      return FALSE;
    }
  if (self->series == NULL)
    return TRUE;

  ballast_batch_suppress (invocation->batch, self->series);
  g_ptr_array_extend (self->notes, self->series->notes, NULL, NULL);
  for (guint i = 0; i < self->series->suspects->len; i++)
    {
      BallastTrend *suspect = self->series->suspects->pdata[i];

      g_ptr_array_add (get_trend_excuse (self, suspect) != NULL ? self->known : self->suspects,
                       suspect);
    }

  return TRUE;
}

static gboolean
has_found_leak (const Answer *self, BallastConfidence least)
{
  for (guint i = 0; self->unreachable != NULL && i < self->unreachable->len; i++)
    if (get_excuse (self, g_array_index (self->unreachable, BallastUnreachable, i).class_name) ==
        NULL)
      return TRUE;

  for (guint i = 0; i < self->suspects->len; i++)
    if (((BallastTrend *) self->suspects->pdata[i])->confidence >= least)
      return TRUE;

  return FALSE;
}

/* As JSON names it, or with a hyphen for the space. */
static gboolean
parse_confidence (const char *text, BallastConfidence *confidence, GError **error)
{
  g_autofree char *name = g_strdelimit (g_strdup (text), "-", ' ');

  for (*confidence = 0; *confidence <= BALLAST_CONFIDENCE_VERY_LIKELY; (*confidence)++)
    if (g_str_equal (name, ballast_confidence_get_name (*confidence)))
      return TRUE;

  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_OPTION,
                       _ ("After --fail-on-leak=, expected possible, likely or very-likely."));
  return FALSE;
}

static void
answer_in_json (BallastInvocation *invocation, const Answer *answer)
{
  BallastCapture *capture = ballast_source_get_capture (
      ballast_place_get_main_source (&invocation->batch->arrangement->place));

  if (answer->series != NULL)
    add_json (invocation, answer);
  else
    {
      ballast_json_add_text (
          invocation->json, "metric",
          ballast_capture_get_metric (capture, ballast_capture_get_default_metric (capture))->name);
      ballast_json_add_texts (invocation->json, "suspects", NULL, 0);
    }

  if (answer->unreachable != NULL)
    add_json_unreachable (invocation, answer);
  ballast_json_add_texts (invocation->json, "notes", (const char *const *) answer->notes->pdata,
                          answer->notes->len);
  ballast_invocation_add_omissions (invocation);
}

static void
answer_in_text (BallastInvocation *invocation, const Answer *answer)
{
  if (answer->unreachable != NULL)
    append_unreachable (invocation, answer);
  if (answer->unreachable != NULL && answer->series != NULL)
    g_string_append_c (invocation->text, '\n');
  if (answer->series != NULL)
    append_text (invocation, answer);

  for (guint i = 0; i < answer->notes->len; i++)
    g_string_append_printf (invocation->text, "%s%s\n", i == 0 ? "\n" : "",
                            (char *) answer->notes->pdata[i]);
}

static gboolean
run (BallastInvocation *invocation, GError **error)
{
  g_auto (Answer) answer = { .suspects = g_ptr_array_new (),
                             .known = g_ptr_array_new (),
                             .notes = g_ptr_array_new () };
  g_autoptr (GError) doubt = NULL;
  gboolean is_gate = invocation->fail_on_leak != NULL;
  BallastConfidence least = BALLAST_CONFIDENCE_POSSIBLE;

  if ((is_gate && !parse_confidence (invocation->fail_on_leak, &least, error)) ||
      !ballast_invocation_read (invocation, BALLAST_WANT_SERIES, error))
    return FALSE;

  answer.workspace = invocation->batch->workspace;
  if (!find_answer (&answer, invocation, error))
    return FALSE;

  if (invocation->as_json)
    answer_in_json (invocation, &answer);
  else
    answer_in_text (invocation, &answer);

  if (is_gate && has_found_leak (&answer, least))
    invocation->status = BALLAST_EXIT_FOUND;
  else if (is_gate && !ballast_gate_may_pass (invocation->batch->arrangement, &doubt))
    ballast_invocation_close_gate (invocation, doubt);

  return TRUE;
}

const BallastCommand ballast_command_leaks = {
  .name = "leaks",
  .operands = "CAPTURE...",
  .summary = N_ ("Name what keeps growing over three or more captures"),
  .n_operands = 1,
  .options = BALLAST_OPTIONS_CAPTURE | BALLAST_OPTIONS_LIMIT | BALLAST_OPTIONS_LEAKS,
  .run = run,
};
