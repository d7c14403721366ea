#include "model/series/ballast-series-builder.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-error.h"
#include "model/capture/ballast-metric-choice.h"
#include "model/capture/ballast-moments.h"
#include "model/series/ballast-gauge-trends.h"
#include "model/series/ballast-growth.h"
#include "model/series/ballast-site-points.h"
#include "model/series/ballast-suspects.h"
#include "model/tree/ballast-room.h"

struct _BallastSeriesBuilder
{
  BallastViewState *state;
  BallastSeries *series; /* its metric is the first capture's */
  BallastSites *sites;
  BallastGaugeLog *gauges;
  BallastCapture *latest;
  GStrvBuilder *labels;
  GArray *totals;
  gboolean spans_processes;
};

BallastSeriesBuilder *
ballast_series_builder_new (const BallastViewState *state)
{
  BallastSeriesBuilder *self = g_new0 (BallastSeriesBuilder, 1);

  self->state = state != NULL ? ballast_view_state_copy (state) : ballast_view_state_new ();
  self->series = ballast_series_new ();
  self->sites = ballast_sites_new ();
  self->gauges = ballast_gauge_log_new ();
  self->labels = g_strv_builder_new ();
  self->totals = g_array_new (FALSE, FALSE, sizeof (gint64));
  return self;
}

static void
set_metric (BallastSeries *series, BallastMetric metric)
{
  metric.name = g_string_chunk_insert (series->texts, metric.name);
  metric.label = g_string_chunk_insert (series->texts, metric.label);
  if (metric.meaning != NULL)
    metric.meaning = g_string_chunk_insert (series->texts, metric.meaning);
  series->metric = metric;
}

void
ballast_series_builder_free (BallastSeriesBuilder *self)
{
  ballast_view_state_unref (self->state);
  ballast_series_unref (self->series);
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
  ballast_fail (error, BALLAST_ERROR_INCOMPARABLE,
                _ ("This capture measures CPU time or events, and finding leaks needs memory "
                   "captures. Compare two of them instead."));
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
  guint metric = ballast_capture_find_metric (capture, self->series->metric.name);

  if (!g_str_equal (ballast_capture_get_format (capture), format))
    ballast_fail (error, BALLAST_ERROR_INCOMPARABLE,
                  _ ("All captures in a series must have the same format, but this is %s and the "
                     "earlier ones are %s."),
                  ballast_capture_get_format (capture), format);
  else if (metric == BALLAST_NONE ||
           ballast_capture_get_metric (capture, metric)->unit != self->series->metric.unit)
    ballast_fail (error, BALLAST_ERROR_INCOMPARABLE,
                  _ ("This capture lacks the metric “%s” that the earlier ones have."),
                  self->series->metric.name);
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

  if (metric == BALLAST_NONE ||
      !ballast_check_room (ballast_capture_estimate_work (capture), error))
    return FALSE;

  about = ballast_capture_get_metric (capture, metric);
  factor =
      self->latest != NULL ? pow (10, (double) self->series->metric.decimals - about->decimals) : 1;
  if (!ballast_sites_add (self->sites, capture, metric, factor, error))
    return FALSE;

  if (self->latest == NULL)
    set_metric (self->series, *about);
  else
    self->spans_processes |= are_of_other_processes (self->latest, capture);

  self->series->metric.total = ballast_scale_value (about->total, factor);
  self->series->is_pruned |= ballast_capture_is_pruned (capture, metric);
  ballast_gauge_log_add (self->gauges, capture, self->totals->len);
  g_array_append_val (self->totals, self->series->metric.total);
  g_strv_builder_add (self->labels, label);
  g_set_object (&self->latest, capture);
  return TRUE;
}

static void
add_caveats (const BallastSeriesBuilder *self, BallastSeries *series)
{
  if (series->n_points < BALLAST_AMPLE_SERIES)
    ballast_add_caveat (series->caveats, (BallastCaveat){ BALLAST_CAVEAT_FEW_POINTS });
  if (self->spans_processes)
    ballast_add_caveat (series->caveats, (BallastCaveat){ BALLAST_CAVEAT_SEVERAL_PROCESSES });
  if (series->is_pruned)
    ballast_add_caveat (series->caveats, (BallastCaveat){ BALLAST_CAVEAT_PRUNED });
  if (g_str_has_prefix (series->metric.name, "alloc"))
    ballast_add_caveat (series->caveats, (BallastCaveat){ BALLAST_CAVEAT_COUNTS_FREED });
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
  BallastSeries *series = self->series;

  if (self->totals->len < BALLAST_MIN_SERIES)
    {
      ballast_fail (error, BALLAST_ERROR_OPTION,
                    _ ("Telling a leak from a warm-up needs at least %d captures of the same "
                       "process, in order. To compare two, use “ballast diff”."),
                    BALLAST_MIN_SERIES);
      return NULL;
    }

  series->is_of_stacks = has_stacks (self->sites);
  series->n_points = self->totals->len;
  series->labels = g_strv_builder_end (self->labels);
  series->totals = g_array_steal (self->totals, NULL);
  ballast_series_keep_gains (series, self->sites);
  add_caveats (self, series);
  own_code = series->is_of_stacks ? ballast_own_code_new (self->latest, self->state) : NULL;
  ballast_series_rank (series, self->sites, self->latest, own_code);
  ballast_gauge_log_judge (self->gauges, series,
                           self->state->metric == NULL &&
                               !ballast_capture_lists_leaks (self->latest));
  return ballast_series_ref (series);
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
  const char *note;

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
  builder->series->is_of_moments = TRUE;
  series = ballast_series_builder_finish (builder, error);
  if (series == NULL)
    return NULL;

  note = g_string_chunk_insert (series->texts, ballast_capture_get_moments_note (capture));
  ballast_add_caveat (series->caveats, (BallastCaveat){ BALLAST_CAVEAT_HOW_TAKEN, note });
  if (end != NULL)
    ballast_add_caveat (series->caveats, (BallastCaveat){ BALLAST_CAVEAT_TEARDOWN });

  return series;
}
