#include "model/series/ballast-ranker.h"

/* Before its teardown, a batch job's heap falls by less than this share of its height in all. */
#define BUILD_UP 0.1

/* Fewer come and go in a container that is full. */
#define LEAST_REFERENCES 8

/* A container that has paused since a larger cache stopped growing is most likely part of it. An
 * object graph shows whether it still gains entries, unless they are numbers.
 */
static gboolean
is_index (BallastRanker *self, const BallastEntry *entry, gint64 cache_growth)
{
  guint last = self->series->n_points - 1;
  gint64 *references = self->values;

  if (self->sites->are_owners)
    {
      ballast_account_add_up (entry->account, self->sites->references, last + 1, references);
      if (references[last] - references[0] >= LEAST_REFERENCES)
        return references[last] - references[MIN (entry->judgement.point, last - 1)] <
               LEAST_REFERENCES;
    }

  return cache_growth > entry->growth;
}

static void
clear_indexes (BallastRanker *self)
{
  guint last = self->series->n_points - 1;
  g_autofree gint64 *largest = g_new0 (gint64, last + 1); /* of what levelled off from a point on */

  for (guint i = 0; i < self->entries->len; i++)
    {
      const BallastEntry *entry = self->entries->pdata[i];
      guint point = entry->judgement.point;

      if (entry->judgement.shape == BALLAST_SHAPE_LEVELLED && point < last)
        largest[point] = MAX (largest[point], entry->growth);
    }
  for (guint point = last; point > 0; point--)
    largest[point - 1] = MAX (largest[point - 1], largest[point]);

  for (guint i = 0; i < self->entries->len; i++)
    {
      BallastEntry *entry = self->entries->pdata[i];

      if (entry->judgement.has_doubled && is_index (self, entry, largest[entry->judgement.point]))
        entry->judgement.shape = BALLAST_SHAPE_INDEX;
    }
}

static gboolean
grows_until_exit (const BallastEntry *entry)
{
  return entry->is_freed_at_exit && entry->judgement.shape == BALLAST_SHAPE_GROWING;
}

/* Being freed at exit does not clear by itself: an interpreter that is closed frees its leaks too,
 * and so does the destructor of a list that nothing trims. But those programs give memory back as
 * they work, or mostly hold other things.
 */
static gboolean
is_batch_job (const BallastRanker *self)
{
  const gint64 *totals = self->series->totals;
  guint last = self->series->n_points - 1;
  double built = 0, fallen = 0;

  for (guint i = 0; i < self->entries->len; i++)
    if (grows_until_exit (self->entries->pdata[i]))
      built += (double) ((BallastEntry *) self->entries->pdata[i])->growth;
  for (guint i = 0; i < last; i++)
    fallen += (double) MAX (totals[i] - totals[i + 1], 0);

  return built > (double) totals[last] / 2 && fallen < (double) totals[last] * BUILD_UP;
}

void
ballast_clear_by_company (BallastRanker *self)
{
  clear_indexes (self);
  if (!is_batch_job (self))
    return;

  for (guint i = 0; i < self->entries->len; i++)
    if (grows_until_exit (self->entries->pdata[i]))
      ((BallastEntry *) self->entries->pdata[i])->judgement.shape = BALLAST_SHAPE_RESULT;

  ballast_add_caveat (self->series->caveats, (BallastCaveat){ BALLAST_CAVEAT_BATCH_JOB });
}
