#include "model/series/ballast-troughs.h"

#include <math.h>

#define MIN_POINTS 8
#define MIN_TROUGHS 3

/* A tooth falls by this share of the deepest fall. */
#define TOOTH 0.25

/* For is_tethered(). Each tooth adds about 12; a random walk of any length has about 20. */
#define TETHERED 50

/* The standard deviation of even rises, as a share of their mean. A random walk's is 0.75. */
#define EVEN 0.35

/* The share of their pace that the troughs keep in the second half, if it is no warm-up. */
#define KEPT_UP 0.4

/* For steps that are larger than the mean. */
#define LEEWAY 1.2

/* By Durbin and Watson's ratio, times the length. */
static gboolean
is_tethered (const gint64 *values, guint n_points)
{
  double middle = (n_points - 1) / 2.0, mean = 0, slope = 0, steps = 0, distances = 0;

  for (guint i = 0; i < n_points; i++)
    {
      mean += (double) values[i] / n_points;
      slope += (double) values[i] * (i - middle) * 12 / n_points / (pow (n_points, 2) - 1);
    }
  for (guint i = 0; i < n_points; i++)
    {
      distances += pow ((double) values[i] - mean - slope * (i - middle), 2);
      steps += i > 0 ? pow ((double) (values[i] - values[i - 1]) - slope, 2) : 0;
    }

  return steps * n_points > distances * TETHERED;
}

static double
get_deepest_fall (const gint64 *values, guint n_points)
{
  gint64 highest = values[0], deepest = 0;

  for (guint i = 1; i < n_points; i++)
    {
      highest = MAX (highest, values[i]);
      deepest = MAX (deepest, highest - values[i]);
    }

  return (double) deepest;
}

static void
measure_teeth (BallastTroughs *self, const gint64 *values, guint n_points)
{
  double sum = 0, squares = 0;
  guint n_rises = 0, n_falls = 0, n_long_falls = 0;

  for (guint i = 1; i < n_points; i++)
    if (values[i] >= values[i - 1])
      {
        sum += (double) (values[i] - values[i - 1]);
        squares += pow ((double) (values[i] - values[i - 1]), 2);
        n_rises++;
      }
    else
      {
        n_long_falls += i > 1 && values[i - 1] < values[i - 2];
        n_falls++;
      }

  self->step = sum / MAX (n_rises, 1);
  self->is_regular = n_long_falls * 5 <= n_falls && squares < sum * self->step * (1 + EVEN * EVEN);
  self->is_tethered = is_tethered (values, n_points);
}

static void
add_trough (BallastTroughs *self, const gint64 *values, guint point)
{
  self->points[self->len] = point;
  self->values[self->len++] = values[point];
}

gboolean
ballast_troughs_find (BallastTroughs *self, const gint64 *values, guint n_points)
{
  double tooth = get_deepest_fall (values, n_points) * TOOTH;
  gboolean is_falling = FALSE;
  guint turn = 0; /* the highest point of this rise so far, or the lowest of this fall */

  if (tooth == 0 || n_points < MIN_POINTS)
    return FALSE;

  measure_teeth (self, values, n_points);
  if (!self->is_regular && !self->is_tethered)
    return FALSE;

  self->values = g_new (gint64, n_points);
  self->points = g_new (guint, n_points);
  for (guint i = 1; i < n_points; i++)
    {
      double back = (double) (is_falling ? values[i] - values[turn] : values[turn] - values[i]);

      if (back >= tooth && is_falling)
        add_trough (self, values, turn);
      is_falling ^= back >= tooth;
      turn = back >= tooth || back < 0 ? i : turn;
    }
  if (is_falling)
    add_trough (self, values, turn);

  /* They must tell of the end of the series. */
  return self->len >= MIN_TROUGHS && self->points[self->len - 1] >= n_points * 2 / 3;
}

void
ballast_troughs_clear (BallastTroughs *self)
{
  g_clear_pointer (&self->values, g_free);
  g_clear_pointer (&self->points, g_free);
}

double
ballast_troughs_get_rate (const BallastTroughs *self, guint from, guint to)
{
  return (double) (self->values[to] - self->values[from]) / (self->points[to] - self->points[from]);
}

gboolean
ballast_troughs_rise_beyond_doubt (const BallastTroughs *self, double least)
{
  guint last = self->len - 1, middle = last / 2, late = last - MAX (last / 3, 1);
  double early_rate = ballast_troughs_get_rate (self, 0, middle);
  double rate = ballast_troughs_get_rate (self, middle, last);
  double garbage = self->step - MIN (early_rate, rate);

  return self->is_regular && early_rate > 0 && rate > early_rate * KEPT_UP &&
         self->values[last] > self->values[late] &&
         (double) (self->values[last] - self->values[middle]) > MAX (garbage * LEEWAY, least);
}
