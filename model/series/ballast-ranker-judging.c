/* The rule for each name of a series, with allowances for what its captures cannot show. */

#include "model/series/ballast-ranker.h"

#include <math.h>

#include "model/series/ballast-owner-blame.h"
#include "model/series/ballast-site-owners.h"

/* The least growth that counts. A runtime's compiled code and shapes creep by themselves. */
#define LEAST_BYTES 1024
#define LEAST_COUNT 4
#define LEAST_SAMPLES 3
#define RUNTIME_CREEP 32

/* A full heap still touches a few new pages, as its blocks move about. */
#define PAGE_CREEP 0.01

/* Another name is a rival if it once fell by this share of a suspect's rate. */
#define RIVAL 0.5

/* Standard deviations. */
#define BEYOND_NOISE 2
/* The share of its earlier pace that a full cache may seem to keep. */
#define STALLED 0.4

/* Samples are a Poisson count, each of which stands for @period. */
static double
get_noise (double level, double period)
{
  return BEYOND_NOISE * sqrt (MAX (level, 0) * period);
}

/* Whether it only wavers from @knee on, and has fallen behind its earlier pace beyond doubt. */
static gboolean
is_full_at (const gint64 *values, guint knee, guint last, double period)
{
  double due = (double) (values[knee] - values[0]) / knee * (last - knee);
  double growth = (double) (values[last] - values[knee]);

  return growth < get_noise ((double) values[knee] + (double) values[last], period) &&
         growth < due * STALLED && due - growth > get_noise (due * last / knee, period);
}

/* Clears growth that a profiler which samples once in @period bytes could have made up, as the
 * blocks of a full cache are replaced.
 */
static void
allow_for_sampling (BallastJudgement *self, const gint64 *values, guint n_points, double period)
{
  guint last = n_points - 1, n_after_warm_up = last - last / 3;

  if (period == 0 || self->shape != BALLAST_SHAPE_GROWING)
    return;

  for (guint knee = 1; knee + MAX (2, last / 5) <= last && !self->has_doubled; knee++)
    if (is_full_at (values, knee, last, period))
      {
        self->shape = BALLAST_SHAPE_LEVELLED;
        self->point = knee;
        return;
      }

  if (self->rate * n_after_warm_up < get_noise ((double) values[last], period))
    self->shape = BALLAST_SHAPE_SLIGHT;
}

BallastJudgement
ballast_ranker_judge (const BallastRanker *self, const BallastEntry *entry, const gint64 *values)
{
  guint n_points = self->series->n_points;
  gboolean creeps = entry != NULL && self->sites->are_owners &&
                    ballast_is_runtime_class (ballast_entry_get_name (self, entry));
  double least = MAX (self->least * (creeps ? RUNTIME_CREEP * (n_points - 1.0) : 1),
                      self->creep * (double) values[n_points - 1]);
  BallastJudgement judgement = ballast_sites_judge (self->sites, values, least);

  allow_for_sampling (&judgement, values, n_points, self->period);
  return judgement;
}

/* What has no name at each point. */
static gint64 *
dup_remainder (const BallastSites *sites, const GArray *charges)
{
  gint64 *remainder = g_new0 (gint64, sites->n_points);

  for (guint i = 0; i < charges->len; i++)
    {
      const BallastCharge *charge = &g_array_index (charges, BallastCharge, i);
      const char *name = ballast_strings_get (sites->names, charge->name);

      if (g_str_equal (name, BALLAST_UNLISTED) || g_str_equal (name, BALLAST_UNLISTED_CALLERS))
        ballast_history_add_changes (ballast_sites_get_history (sites, charge->site), remainder);
    }

  ballast_changes_to_values (remainder, sites->n_points);
  return remainder;
}

/* Pruned captures list a name only once it is large enough, so a steady leak would be one step. If
 * @values start where the @remainder falls by about as much, this fills in their share of it before
 * that, and gives that point; otherwise 0.
 */
static guint
fill_in (const gint64 *remainder, gint64 *values, guint n_points)
{
  guint first = 0;
  double fall, share;

  while (first < n_points && values[first] == 0)
    first++;
  if (first == 0 || first == n_points || values[first] < 0)
    return 0;

  fall = (double) (remainder[first - 1] - remainder[first]);
  if (fall < (double) values[first] / 2)
    return 0;

  /* Others may have left it at the same point. */
  share = MIN ((double) values[first] / fall, 1);
  for (guint i = 0; i < first; i++)
    values[i] = llround ((double) MAX (remainder[i] - remainder[first], 0) * share);

  return first;
}

/* Whether the teardown freed most of what it had gained. */
static gboolean
is_freed_at_exit (const BallastSites *sites, const BallastEntry *entry, gint64 start)
{
  gint64 left = 0;

  if (sites->left == NULL)
    return FALSE;

  for (guint i = 0; i < entry->account.n_charges; i++)
    left += g_array_index (sites->left, gint64, entry->account.charges[i].site);

  return left - start < entry->growth / 2;
}

static void
add_entry (BallastRanker *self, BallastAccount account, const gint64 *remainder)
{
  guint n_points = self->series->n_points;
  BallastEntry *entry = g_new0 (BallastEntry, 1);

  entry->account = account;
  ballast_account_get_values (account, self->sites, self->values);
  entry->growth = self->values[n_points - 1] - self->values[0];
  entry->is_freed_at_exit = is_freed_at_exit (self->sites, entry, self->values[0]);
  for (guint i = 0; i < n_points; i++)
    entry->peak = MAX (entry->peak, self->values[i]);

  entry->first_listed = fill_in (remainder, self->values, n_points);
  entry->judgement = ballast_ranker_judge (self, entry, self->values);
  entry->rank = entry->judgement.rate;
  g_ptr_array_add (self->entries, entry);
}

void
ballast_ranker_add_entries (BallastRanker *self, const BallastOwnCode *own_code)
{
  const BallastSeries *series = self->series;
  gboolean is_bytes = series->metric.unit == BALLAST_UNIT_BYTES;
  double one = pow (10, series->metric.decimals);
  gint64 period = ballast_capture_get_origin (self->last)->byte_period;
  g_autofree gint64 *remainder = NULL;
  guint n_regions;

  ballast_capture_get_regions (self->last, &n_regions);
  self->creep = n_regions > 0 && !series->is_of_stacks && !self->sites->are_owners ? PAGE_CREEP : 0;
  self->period = is_bytes && period > 1 ? (double) period * one : 0;
  self->least = MAX ((is_bytes ? LEAST_BYTES : LEAST_COUNT) * one, self->period * LEAST_SAMPLES);

  self->charges = self->sites->are_owners
                      ? ballast_sites_blame_owners (self->sites, self->least)
                      : ballast_sites_assign_blame (self->sites, own_code, self->least);
  remainder = dup_remainder (self->sites, self->charges);
  for (BallastAccount account = { 0 }; ballast_account_next (&account, self->charges);)
    add_entry (self, account, remainder);
}

gboolean
ballast_ranker_weigh (const BallastRanker *self,
                      const BallastEntry *entry,
                      BallastJudgement *judgement)
{
  double fall = judgement->rate * RIVAL;
  guint low = 0, high = self->entries->len;

  while (low < high)
    if (((BallastEntry *) self->entries->pdata[(low + high) / 2])->judgement.largest_fall >= fall)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;

  return ballast_judgement_weigh (judgement,
                                  low - (entry != NULL && entry->judgement.largest_fall >= fall));
}
