#include "widgets/charts/paint/ballast-axis.h"

#include <math.h>

double
ballast_axis_choose_step (const BallastMetric *metric, double least, double highest)
{
  double one = pow (10, metric->decimals), unit = 1;

  while (metric->unit == BALLAST_UNIT_BYTES && MAX (unit, one) * 1000 < highest)
    unit = MAX (unit, one) * 1024;

  /* Steps of 200 KiB would put "1.2 MiB" on a line at 1.17. */
  if (unit > 1 && least <= unit / 2)
    return unit / 2;

  while (unit * 5 < least)
    unit *= 10;

  return unit * (least <= unit ? 1 : least <= unit * 2 ? 2 : 5);
}
