/* What object counts and the footprint say of a series, beside its rows. */

#include "model/series/ballast-gauge-trends.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/capture/ballast-gauges.h"
#include "model/series/ballast-leak-words.h"
#include "model/series/ballast-suspects.h"

typedef struct
{
  BallastGauge gauge; /* with the latest value, and the widest least change */
  GArray *values;     /* of gint64; where a capture lacks the gauge, a neighbour's value */
  GArray *stated;     /* of guint: the points that have it */
} Track;

static const BallastMetric count_metric = { .name = "count", .unit = BALLAST_UNIT_COUNT };

static void
free_track (gpointer data)
{
  Track *track = data;

  g_array_unref (track->values);
  g_array_unref (track->stated);
  g_free (track);
}

BallastGaugeLog *
ballast_gauge_log_new (void)
{
  return g_ptr_array_new_with_free_func (free_track);
}

static Track *
intern_track (BallastGaugeLog *self, const BallastGauge *gauge)
{
  Track *track;

  for (guint i = 0; i < self->len; i++)
    if (g_str_equal (((Track *) self->pdata[i])->gauge.name, gauge->name))
      return self->pdata[i];

  track = g_new (Track, 1);
  *track = (Track){ *gauge, g_array_new (FALSE, FALSE, sizeof (gint64)),
                    g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_ptr_array_add (self, track);
  return track;
}

static void
extend (Track *track, guint n_points)
{
  while (track->values->len < n_points)
    g_array_append_val (track->values, track->gauge.value);
}

void
ballast_gauge_log_add (BallastGaugeLog *self, BallastCapture *capture, guint point)
{
  guint n_gauges;
  const BallastGauge *gauges = ballast_capture_get_gauges (capture, &n_gauges);

  for (guint i = 0; i < n_gauges; i++)
    {
      Track *track = intern_track (self, &gauges[i]);

      extend (track, point);
      track->gauge.value = gauges[i].value;
      track->gauge.least = MAX (track->gauge.least, gauges[i].least);
      extend (track, point + 1);
      g_array_append_val (track->stated, point);
    }
}

static const gint64 *
get_values (const Track *track)
{
  return (const gint64 *) (gpointer) track->values->data;
}

/* Whether @values keep growing, by the rule for rows. */
static gboolean
judge (const Track *track,
       const gint64 *values,
       BallastJudgement *judgement,
       BallastConfidence *confidence)
{
  *judgement = ballast_judge_paced_values (values, track->values->len, track->stated,
                                           (double) track->gauge.least);
  return judgement->shape == BALLAST_SHAPE_GROWING &&
         ballast_judgement_get_confidence (judgement, track->stated->len, 0, confidence);
}

/* The lowest of the last third, which a single peak does not raise. */
static gint64
get_final_floor (const Track *track)
{
  guint n_points = track->stated->len;
  gint64 floor = track->gauge.value;

  for (guint i = n_points - MAX (n_points / 3, 2); i < n_points; i++)
    floor = MIN (floor, get_values (track)[g_array_index (track->stated, guint, i)]);

  return floor;
}

static BallastTrend *
new_trend (const BallastSeries *series, const char *name, const gint64 *values)
{
  BallastTrend *trend = g_new0 (BallastTrend, 1);

  trend->name = g_strdup (name);
  trend->last_name = g_strdup (name);
  trend->values = g_memdup2 (values, series->n_points * sizeof (gint64));
  trend->growth = values[series->n_points - 1] - values[0];
  trend->rate = llround ((double) trend->growth / (series->n_points - 1));
  return trend;
}

/* In the order of the others. Rates in different units do not compare, so a count yields. */
static void
add_suspect (BallastSeries *series, BallastTrend *suspect)
{
  guint place = 0;

  for (; place < series->suspects->len; place++)
    {
      const BallastTrend *other = series->suspects->pdata[place];

      if (other->confidence != suspect->confidence
              ? other->confidence < suspect->confidence
              : suspect->own_metric == NULL && other->rate < suspect->rate)
        break;
    }

  g_ptr_array_insert (series->suspects, (int) place, suspect);
}

/* Takes @note. The verdict tells of the first gauge that rose. */
static void
add_note (BallastSeries *series,
          char *note,
          const char *name,
          const BallastMetric *metric,
          const Track *track)
{
  gint64 first = get_values (track)[0], last = track->gauge.value;

  g_ptr_array_add (series->notes, note);
  if (series->other_growth == NULL && last > first)
    series->other_growth = g_strdup_printf (_ ("%s rose from %s to %s"), name,
                                            ballast_format_value (metric, first).text,
                                            ballast_format_value (metric, last).text);
}

static char *
dup_count_sentence (const BallastSeries *series, const BallastTrend *trend, gboolean is_growing)
{
  return g_strdup_printf (is_growing ? _ ("Live %s: %s → %s, and still growing.")
                                     : _ ("Live %s: %s → %s, and they stay alive."),
                          trend->name, ballast_format_count (trend->values[0]).text,
                          ballast_format_count (trend->values[series->n_points - 1]).text);
}

static void
accuse_count (BallastSeries *series, const BallastTrend *count, const BallastJudgement *growing)
{
  BallastTrend *suspect = new_trend (series, count->name, count->values);
  GString *reason = g_string_new (count->reason);

  g_string_append_printf (reason, " %s",
                          _ ("No cache holds these; a Java heap dump shows what does."));
  if (growing != NULL)
    ballast_judgement_append_confidence (growing, series, count->confidence, reason);

  suspect->own_metric = count->own_metric;
  suspect->confidence = count->confidence;
  suspect->summary = g_strdup_printf (_ ("%s alive, up from %s"),
                                      ballast_format_count (count->values[0] + count->growth).text,
                                      ballast_format_count (count->values[0]).text);
  suspect->reason = g_string_free (reason, FALSE);
  add_suspect (series, suspect);
}

static void
judge_count (const Track *track, BallastSeries *series)
{
  BallastTrend *count = new_trend (series, track->gauge.name, get_values (track));
  BallastJudgement judgement;
  gboolean is_growing = judge (track, count->values, &judgement, &count->confidence);

  count->own_metric = &count_metric;
  g_ptr_array_add (series->counts, count);
  if (!is_growing &&
      !ballast_gauge_is_far_above (&track->gauge, count->values[0], get_final_floor (track)))
    return;

  if (!is_growing)
    count->confidence = BALLAST_CONFIDENCE_LIKELY;
  count->reason = dup_count_sentence (series, count, is_growing);
  if (track->gauge.kind == BALLAST_GAUGE_STRICT_COUNT)
    accuse_count (series, count, is_growing ? &judgement : NULL);
  else
    add_note (series, g_strdup (count->reason), count->name, &count_metric, track);
}

/* Rows may count address space that is not charged, so the rest is measured from its lowest. */
static gint64 *
new_rest (const Track *track, const BallastSeries *series)
{
  gint64 *rest = g_new (gint64, series->n_points), lowest = 0;

  for (guint i = 0; i < series->n_points; i++)
    {
      rest[i] = get_values (track)[i] - series->totals[i];
      lowest = MIN (lowest, rest[i]);
    }
  for (guint i = 0; i < series->n_points; i++)
    rest[i] -= lowest;

  return rest;
}

static void
judge_footprint (const Track *track, BallastSeries *series, gboolean may_accuse)
{
  guint first = g_array_index (track->stated, guint, 0);
  guint last = g_array_index (track->stated, guint, track->stated->len - 1);
  gint64 listed = series->totals[last] - series->totals[first];
  g_autofree gint64 *rest = new_rest (track, series);
  g_autofree char *sentence = ballast_gauge_dup_unattributed (
      &track->gauge, get_values (track)[first], track->gauge.value, listed);
  BallastJudgement judgement;
  BallastConfidence confidence;
  BallastTrend *suspect;
  GString *reason;

  if (sentence == NULL)
    return;

  /* An allocator's overhead grows with a leak that the rows show, and is not a second one. */
  if (!may_accuse || (series->suspects->len > 0 && rest[last] - rest[first] < listed) ||
      !judge (track, get_values (track), &judgement, &confidence) ||
      !judge (track, rest, &judgement, &confidence))
    {
      add_note (series, g_steal_pointer (&sentence), _ ("Physical footprint"), &series->metric,
                track);
      return;
    }

  reason = g_string_new (sentence);
  ballast_judgement_append_confidence (&judgement, series, confidence, reason);
  suspect = new_trend (series, BALLAST_UNATTRIBUTED, rest);
  suspect->rate = llround (judgement.rate);
  suspect->confidence = confidence;
  suspect->summary = ballast_judgement_dup_summary (&judgement, series, suspect);
  suspect->reason = g_string_free (reason, FALSE);
  add_suspect (series, suspect);
}

void
ballast_gauge_log_judge (BallastGaugeLog *self,
                         BallastSeries *series,
                         gboolean answers_for_footprint)
{
  for (guint i = 0; i < self->len; i++)
    {
      Track *track = self->pdata[i];

      if (track->stated->len < BALLAST_MIN_SERIES)
        continue;

      extend (track, series->n_points);
      if (track->gauge.kind != BALLAST_GAUGE_FOOTPRINT)
        judge_count (track, series);
      else if (series->metric.unit == BALLAST_UNIT_BYTES)
        judge_footprint (track, series, answers_for_footprint);
    }
}
