#include "model/series/ballast-series.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-error.h"
#include "model/capture/ballast-metric-choice.h"
#include "model/capture/ballast-moments.h"
#include "model/series/ballast-gauge-trends.h"
#include "model/series/ballast-growth.h"
#include "model/series/ballast-leak-rule.h"
#include "model/series/ballast-suspects.h"

struct _BallastSeriesBuilder
{
  BallastViewState *state;
  BallastMetric metric; /* the first capture's; owns its texts */
  BallastSites *sites;
  BallastGaugeLog *gauges;
  BallastCapture *latest;
  GStrvBuilder *labels;
  GArray *totals;
  gboolean spans_processes;
  gboolean is_pruned;
  gboolean is_of_moments;
};

BallastSeriesBuilder *
ballast_series_builder_new (const BallastViewState *state)
{
  BallastSeriesBuilder *self = g_new0 (BallastSeriesBuilder, 1);

  self->state = state != NULL ? ballast_view_state_copy (state) : ballast_view_state_new ();
  self->sites = ballast_sites_new ();
  self->gauges = ballast_gauge_log_new ();
  self->labels = g_strv_builder_new ();
  self->totals = g_array_new (FALSE, FALSE, sizeof (gint64));
  return self;
}

static void
clear_metric (BallastMetric *metric)
{
  g_free ((char *) metric->name);
  g_free ((char *) metric->label);
  g_free ((char *) metric->meaning);
}

static BallastMetric
copy_metric (BallastMetric metric)
{
  metric.name = g_strdup (metric.name);
  metric.label = g_strdup (metric.label);
  metric.meaning = g_strdup (metric.meaning);
  return metric;
}

void
ballast_series_builder_free (BallastSeriesBuilder *self)
{
  ballast_view_state_unref (self->state);
  clear_metric (&self->metric);
  ballast_sites_free (self->sites);
  g_ptr_array_unref (self->gauges);
  g_clear_object (&self->latest);
  g_strv_builder_unref (self->labels);
  g_array_unref (self->totals);
  g_free (self);
}

void
ballast_refuse_cpu_series (GError **error)
{
  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_INCOMPARABLE,
                       _ ("This measures CPU time or events, and leaks show only in captures of "
                          "memory. Compare two of them instead."));
}

static guint
choose_first_metric (const BallastSeriesBuilder *self, BallastCapture *capture, GError **error)
{
  guint metric = ballast_choose_metric (
      capture, ballast_capture_name_metric (capture, BALLAST_PURPOSE_SERIES, self->state->metric),
      error);

  if (metric == BALLAST_NONE ||
      (ballast_capture_get_metric (capture, metric)->unit != BALLAST_UNIT_NANOSECONDS &&
       ballast_capture_get_text (capture, BALLAST_FACT_EVENT) == NULL))
    return metric;

  ballast_refuse_cpu_series (error);
  return BALLAST_NONE;
}

static guint
choose_later_metric (const BallastSeriesBuilder *self, BallastCapture *capture, GError **error)
{
  const char *format = ballast_capture_get_format (self->latest);
  guint metric = ballast_capture_find_metric (capture, self->metric.name);

  if (!g_str_equal (ballast_capture_get_format (capture), format))
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_INCOMPARABLE,
                 _ ("A series is captures of one kind, but this is %s and those before it are %s."),
                 ballast_capture_get_format (capture), format);
  else if (metric == BALLAST_NONE ||
           ballast_capture_get_metric (capture, metric)->unit != self->metric.unit)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_INCOMPARABLE,
                 _ ("This lacks the metric “%s” of the captures before it."), self->metric.name);
  else
    return metric;

  return BALLAST_NONE;
}

static gboolean
are_of_other_processes (BallastCapture *a, BallastCapture *b)
{
  gint64 pids[] = { ballast_capture_get_number (a, BALLAST_FACT_PID),
                    ballast_capture_get_number (b, BALLAST_FACT_PID) };
  const char *first = ballast_capture_get_text (a, BALLAST_FACT_PROCESS);
  const char *second = ballast_capture_get_text (b, BALLAST_FACT_PROCESS);

  return (pids[0] != BALLAST_UNKNOWN && pids[1] != BALLAST_UNKNOWN && pids[0] != pids[1]) ||
         (first != NULL && second != NULL && !g_str_equal (first, second));
}

gboolean
ballast_series_builder_add (BallastSeriesBuilder *self,
                            BallastCapture *capture,
                            const char *label,
                            GError **error)
{
  guint metric = self->latest == NULL ? choose_first_metric (self, capture, error)
                                      : choose_later_metric (self, capture, error);
  const BallastMetric *about;
  double factor;

  if (metric == BALLAST_NONE)
    return FALSE;

  about = ballast_capture_get_metric (capture, metric);
  factor = self->latest != NULL ? pow (10, (double) self->metric.decimals - about->decimals) : 1;
  if (!ballast_sites_add (self->sites, capture, metric, factor, error))
    return FALSE;

  if (self->latest == NULL)
    self->metric = copy_metric (*about);
  else
    self->spans_processes |= are_of_other_processes (self->latest, capture);

  self->metric.total = ballast_scale_value (about->total, factor);
  self->is_pruned |= ballast_capture_is_pruned (capture, metric);
  ballast_gauge_log_add (self->gauges, capture, self->totals->len);
  g_array_append_val (self->totals, self->metric.total);
  g_strv_builder_add (self->labels, label);
  g_set_object (&self->latest, capture);
  return TRUE;
}

static void
add_note (BallastSeries *series, gboolean applies, const char *note)
{
  if (applies)
    g_ptr_array_add (series->notes, g_strdup (note));
}

static void
add_notes (const BallastSeriesBuilder *self, BallastSeries *series)
{
  add_note (series, series->n_points < BALLAST_AMPLE_SERIES,
            _ ("So few captures can hardly tell a leak from a warm-up. Take six or more."));
  add_note (series, self->spans_processes,
            _ ("The captures are of different processes, so growth between them may be no leak."));
  add_note (series, self->is_pruned,
            _ ("Not everything is listed by name, and a small leak can hide in what is left out."));
  add_note (series, g_str_has_prefix (series->metric.name, "alloc"),
            _ ("This metric counts what was freed too, so its growth is no sign of a leak."));
}

static gboolean
has_stacks (const BallastSites *sites)
{
  for (guint32 site = 1; site < sites->tree.n_nodes; site++)
    if (ballast_level_is_frame (sites->tree.nodes[site].label.level))
      return TRUE;

  return FALSE;
}

BallastSeries *
ballast_series_builder_finish (BallastSeriesBuilder *self, GError **error)
{
  g_autoptr (BallastOwnCode) own_code = NULL;
  BallastSeries *series;

  if (self->totals->len < BALLAST_MIN_SERIES)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_OPTION,
                   _ ("It takes at least %d captures of one process, in order, to tell a leak "
                      "from a warm-up. Two can be compared, with “ballast diff”."),
                   BALLAST_MIN_SERIES);
      return NULL;
    }

  series = g_atomic_rc_box_new0 (BallastSeries);
  series->is_of_stacks = has_stacks (self->sites);
  series->is_of_moments = self->is_of_moments;
  series->is_pruned = self->is_pruned;
  series->metric = copy_metric (self->metric);
  series->n_points = self->totals->len;
  series->labels = g_strv_builder_end (self->labels);
  series->totals = g_array_steal (self->totals, NULL);
  series->growth = ballast_growth_new (self->sites);
  series->bands = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_trend_free);
  series->suspects = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_trend_free);
  series->cleared = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_trend_free);
  series->counts = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_trend_free);
  series->notes = g_ptr_array_new_with_free_func (g_free);
  add_notes (self, series);
  own_code = series->is_of_stacks ? ballast_own_code_new (self->latest, self->state) : NULL;
  ballast_series_rank (series, self->sites, self->latest, own_code);
  ballast_gauge_log_judge (self->gauges, series,
                           self->state->metric == NULL &&
                               !ballast_capture_lists_leaks (self->latest));
  return series;
}

gboolean
ballast_capture_is_series (BallastCapture *capture)
{
  return ballast_capture_get_n_moments (capture) >= BALLAST_MIN_SERIES;
}

/* Too few to judge by would leave no rule at all, so then every point counts. */
static void
keep_paced (GArray *points, BallastCapture *capture)
{
  guint n_paced = 0;

  for (guint i = 0; i < points->len; i++)
    n_paced += ballast_capture_moment_is_paced (capture, i);
  for (guint i = points->len; i-- > 0 && n_paced >= BALLAST_MIN_SERIES;)
    if (!ballast_capture_moment_is_paced (capture, i))
      g_array_remove_index (points, i);
}

BallastSeries *
ballast_series_new_for_moments (BallastCapture *capture,
                                const BallastViewState *state,
                                GCancellable *cancellable,
                                GError **error)
{
  g_autoptr (BallastSeriesBuilder) builder = ballast_series_builder_new (state);
  guint n_moments = ballast_capture_get_n_moments (capture);
  guint n_working = ballast_capture_get_n_working_moments (capture);
  guint n_points = n_working >= BALLAST_MIN_SERIES ? n_working : n_moments;
  g_autoptr (BallastCapture) end = NULL;
  BallastSeries *series;

  ballast_text_set (&builder->state->metric, NULL);
  for (guint i = 0; i < n_points; i++)
    {
      g_autoptr (BallastCapture) moment = ballast_capture_dup_moment (capture, i);

      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !ballast_series_builder_add (builder, moment,
                                       ballast_capture_get_moment_label (capture, i), error))
        return NULL;
    }

  end = n_points < n_moments ? ballast_capture_dup_moment (capture, n_moments - 1) : NULL;
  if (end != NULL && !ballast_sites_add_end (builder->sites, end, error))
    return NULL;

  keep_paced (builder->sites->paced, capture);
  builder->is_of_moments = TRUE;
  series = ballast_series_builder_finish (builder, error);
  if (series == NULL)
    return NULL;

  add_note (series, TRUE, ballast_capture_get_moments_note (capture));
  add_note (series, end != NULL, _ ("The teardown at the end of the run is left out."));

  return series;
}

BallastSeries *
ballast_series_ref (const BallastSeries *self)
{
  return g_atomic_rc_box_acquire ((BallastSeries *) self);
}

static void
clear_series (gpointer data)
{
  BallastSeries *self = data;

  clear_metric (&self->metric);
  g_strfreev (self->labels);
  g_free (self->totals);
  ballast_growth_free (self->growth);
  g_ptr_array_unref (self->bands);
  g_ptr_array_unref (self->suspects);
  g_ptr_array_unref (self->cleared);
  g_ptr_array_unref (self->counts);
  g_free (self->other_growth);
  g_ptr_array_unref (self->notes);
}

void
ballast_series_unref (BallastSeries *self)
{
  g_atomic_rc_box_release_full (self, clear_series);
}

BallastFigure
ballast_series_format_length (const BallastSeries *self)
{
  BallastFigure length;

  g_snprintf (length.text, sizeof length.text,
              self->is_of_moments ? _ ("%u moments") : _ ("%u captures"), self->n_points);
  return length;
}

char *
ballast_series_dup_course (const BallastSeries *self, const BallastTrend *trend)
{
  const BallastMetric *metric = ballast_trend_get_metric (trend, self);
  const gint64 *values = trend != NULL ? trend->values : self->totals;

  return g_strdup_printf (_ ("%s → %s over %s"), ballast_format_value (metric, values[0]).text,
                          ballast_format_value (metric, values[self->n_points - 1]).text,
                          ballast_series_format_length (self).text);
}

char *
ballast_series_dup_verdict (const BallastSeries *self)
{
  if (self->suspects->len == 0 && self->other_growth != NULL)
    return g_strdup_printf (_ ("%s; no row grows steadily"), self->other_growth);

  return g_strdup_printf (self->suspects->len > 0 ? _ ("Only known leaks grow in these %s")
                                                  : _ ("No steady growth in these %s"),
                          ballast_series_format_length (self).text);
}
