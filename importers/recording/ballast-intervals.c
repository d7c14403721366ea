#include "importers/recording/ballast-intervals.h"

#include <math.h>
#include <stdlib.h>

#include "model/base/ballast-sort.h"

#define MAX_DURATION 1e18

/* More would take time to sort, and not change the median. */
#define MAX_INTERVALS 100000

gint64
ballast_to_duration (double nanoseconds)
{
  return nanoseconds >= 1 && nanoseconds < MAX_DURATION ? llround (nanoseconds) : BALLAST_UNKNOWN;
}

gint64
ballast_to_time (double nanoseconds)
{
  return fabs (nanoseconds) < (double) BALLAST_MAX_TIME ? llround (nanoseconds) : BALLAST_MAX_TIME;
}

void
ballast_intervals_add (BallastIntervals *self, BallastBuilder *builder, double nanoseconds)
{
  gint64 interval = ballast_to_duration (nanoseconds);

  if (interval != BALLAST_UNKNOWN && self->len < MAX_INTERVALS)
    ballast_check_memory (builder, ballast_array_append (self, interval));
}

gint64
ballast_intervals_take_usual (BallastIntervals *self)
{
  g_autofree gint64 *intervals = self->items;
  guint32 n = self->len;

  *self = (BallastIntervals){ 0 };
  if (n == 0)
    return BALLAST_UNKNOWN;

  qsort (intervals, n, sizeof *intervals, ballast_compare_keys);
  return intervals[(n - 1) / 2];
}
