/* What object counts and the footprint say of a series, beside its rows. */

#include "model/series/ballast-gauge-trends.h"

#include <math.h>

#include "model/capture/ballast-gauges.h"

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
judge (const Track *track, const gint64 *values, BallastJudgement *judgement)
{
  *judgement =
      ballast_judge_values (values, track->values->len, track->stated, (double) track->gauge.least);
  return ballast_judgement_weigh (judgement, 0);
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

/* In the order of the others. Rates in different units do not compare, so a count yields. */
static void
add_suspect (BallastSeries *series, BallastTrend *suspect)
{
  guint place = 0;

  suspect->is_suspect = TRUE;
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

static void
judge_count (const Track *track, BallastSeries *series)
{
  BallastTrend *count = ballast_trend_new (series, track->gauge.name, get_values (track)), *suspect;
  gboolean is_growing = judge (track, count->values, &count->judgement);

  count->own_metric = &count_metric;
  g_ptr_array_add (series->counts, count);
  if (!is_growing &&
      !ballast_gauge_is_far_above (&track->gauge, count->values[0], get_final_floor (track)))
    return;

  count->kind = BALLAST_TREND_OF_GAUGE;
  count->confidence = is_growing ? count->judgement.confidence : BALLAST_CONFIDENCE_LIKELY;
  count->gauge =
      (BallastCaveat){ is_growing ? BALLAST_CAVEAT_COUNT_GROWS : BALLAST_CAVEAT_COUNT_STAYS,
                       count->name, count->values[0], track->gauge.value };
  if (track->gauge.kind != BALLAST_GAUGE_STRICT_COUNT)
    {
      ballast_add_caveat (series->caveats, count->gauge);
      return;
    }

  suspect = g_memdup2 (count, sizeof *count);
  suspect->values = g_memdup2 (count->values, series->n_points * sizeof (gint64));
  add_suspect (series, suspect);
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
  BallastCaveat caveat = { BALLAST_CAVEAT_UNATTRIBUTED, track->gauge.name,
                           get_values (track)[first], track->gauge.value };
  BallastJudgement judgement;
  BallastTrend *suspect;

  caveat.amount =
      ballast_gauge_get_unattributed (&track->gauge, caveat.before, caveat.after, listed);
  if (caveat.amount == 0)
    return;

  /* An allocator's overhead grows with a leak that the rows show, and is not a second one. */
  if (!may_accuse || (series->suspects->len > 0 && rest[last] - rest[first] < listed) ||
      !judge (track, get_values (track), &judgement) || !judge (track, rest, &judgement))
    {
      ballast_add_caveat (series->caveats, caveat);
      return;
    }

  suspect = ballast_trend_new (series, BALLAST_UNATTRIBUTED, rest);
  suspect->kind = BALLAST_TREND_OF_GAUGE;
  suspect->gauge = caveat;
  suspect->judgement = judgement;
  suspect->rate = llround (judgement.rate);
  suspect->confidence = judgement.confidence;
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
