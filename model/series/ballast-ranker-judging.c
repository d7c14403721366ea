#include "model/series/ballast-ranker-judging.h"

#include <math.h>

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

void
ballast_judgement_allow_for_sampling (BallastJudgement *self,
                                      const gint64 *values,
                                      guint n_points,
                                      double period)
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
