#include "model/series/ballast-ranker.h"

/* Reports of regions count whole pages. */
#define LARGEST_PAGE 16384

/* A sampled leak must be met in nearly every interval to look steady. */
#define SAMPLES_AN_INTERVAL 6

/* A rate counts if so many in a row show, from it on: a slow leak can show by luck. */
#define N_IN_A_ROW 3

/* A name that moves by less than this share of a rate cannot hide it. */
#define QUIET 0.05

/* 1, 2, 3, 4, 6, 8, 12: these are printed without rounding. */
static gint64
get_next_rate (gint64 rate)
{
  return (rate & (rate - 1)) == 0 ? rate + MAX (rate / 2, 1) : rate / 3 * 4;
}

/* Whether a leak of @rate in @entry, which may be NULL, would be suspected. Beside a batch job's
 * result it shows once it is the larger part.
 */
static gboolean
shows (BallastRanker *self, const BallastEntry *entry, gint64 rate)
{
  guint n_points = self->series->n_points;
  BallastShape shape = entry != NULL ? entry->judgement.shape : BALLAST_SHAPE_CONSTANT;
  BallastJudgement judgement;

  ballast_account_get_values (entry != NULL ? entry->account : (BallastAccount){ 0 }, self->sites,
                              self->values);
  for (guint i = 0; i < n_points; i++)
    self->values[i] += rate * i;

  judgement = ballast_ranker_judge (self, entry, self->values);
  if (shape == BALLAST_SHAPE_RESULT ? rate * (n_points - 1) < entry->growth
                                    : shape == BALLAST_SHAPE_INDEX && judgement.has_doubled)
    return FALSE;

  return ballast_ranker_weigh (self, entry, &judgement);
}

/* The fastest leak that can be planted without overflow. */
static gint64
get_room (const BallastRanker *self, const BallastEntry *entry)
{
  return (G_MAXINT64 - (entry != NULL ? entry->peak : 0)) / 2 / self->series->n_points;
}

/* From @rate on. 0 if there is none that the figures have room for. */
static gint64
find_rate (BallastRanker *self, const BallastEntry *entry, gint64 rate)
{
  guint n_shown = 0;

  for (gint64 tried = rate; tried <= get_room (self, entry); tried = get_next_rate (tried))
    if (!shows (self, entry, tried))
      {
        n_shown = 0;
        rate = get_next_rate (tried);
      }
    else if (++n_shown == N_IN_A_ROW)
      return rate;

  return 0;
}

/* What the captures can resolve at all. */
static gint64
get_least_rate (const BallastRanker *self)
{
  guint64 bits = LARGEST_PAGE;
  gint64 rate = 1;

  for (guint i = 0; i < self->series->n_points; i++)
    bits |= (guint64) self->series->totals[i];

  if (!self->series->is_of_stacks && self->series->metric.unit == BALLAST_UNIT_BYTES)
    rate = (gint64) (bits & -bits);
  while ((double) rate < self->period * SAMPLES_AN_INTERVAL && rate < G_MAXINT64 / 2)
    rate = get_next_rate (rate);

  return rate;
}

static gboolean
could_hide (const BallastRanker *self, const BallastEntry *entry, gint64 rate)
{
  return !entry->is_suspect &&
         (entry->judgement.largest_change > (double) rate * QUIET ||
          (double) entry->peak * self->creep > (double) rate ||
          (double) entry->peak * self->period > (double) rate * (double) rate * QUIET);
}

void
ballast_find_slowest_leaks (BallastRanker *self)
{
  BallastSeries *series = self->series;
  gint64 alone = find_rate (self, NULL, get_least_rate (self));
  gint64 rate = alone;
  guint n = self->entries->len;

  /* Round and round, until all names in a row have shown the same rate. */
  for (guint i = 0, n_shown = 0; n_shown < n && rate != 0; i = (i + 1) % n, n_shown++)
    {
      const BallastEntry *entry = self->entries->pdata[i];

      if (could_hide (self, entry, rate) &&
          (rate > get_room (self, entry) || !shows (self, entry, rate)))
        {
          rate = find_rate (self, entry, rate);
          n_shown = 0;
        }
    }

  series->slowest_leak = rate;
  series->slowest_leak_alone = series->is_pruned ? rate : alone;
}
