#include "model/series/ballast-doubling.h"

#include <math.h>

/* The latest rises, which tell the pace at which it fills. */
#define MAX_STEPS 4

/* Below this share of the largest rise, a change is of something else under the same name. */
#define RIPPLE 0.04

/* Go's slices grow by 1.25, most others by 1.5 or 2. */
#define LEAST_FACTOR 1.2
#define GREATEST_FACTOR 2.3

/* In powers of the factor: sizes are rounded, and have headers. */
#define INEXACT 0.08

typedef struct
{
  guint point;
  double from, to;
} Step;

/* The latest first, and not the one that made it. None if it fell among them. */
static guint
find_steps (const gint64 *values, guint n_points, Step *steps)
{
  double ripple = 0;
  guint n = 0;

  for (guint i = 1; i < n_points; i++)
    ripple = MAX (ripple, (double) (values[i] - values[i - 1]) * RIPPLE);

  for (guint i = n_points - 1; i > 0 && values[i - 1] > 0 && n < MAX_STEPS; i--)
    if ((double) (values[i - 1] - values[i]) > ripple)
      return 0;
    else if ((double) (values[i] - values[i - 1]) > ripple)
      steps[n++] = (Step){ i, (double) values[i - 1], (double) values[i] };

  return n;
}

static double
get_rise (const Step *step)
{
  return step->to - step->from;
}

/* It may have grown more than once between two captures. */
static gboolean
has_one_factor (const Step *steps, guint n)
{
  double factor = G_MAXDOUBLE;

  n = MIN (n, 3);
  for (guint i = 0; i < n; i++)
    factor = MIN (factor, steps[i].to / steps[i].from);

  for (guint i = 0; i < n; i++)
    if (fabs (remainder (log (steps[i].to / steps[i].from) / log (factor), 1)) > INEXACT)
      return FALSE;

  return factor >= LEAST_FACTOR && factor <= GREATEST_FACTOR;
}

/* Where the name holds more than the container, only its rises show the factor. */
static gboolean
rises_by_one_factor (const Step *steps, guint n)
{
  Step rises[MAX_STEPS];

  for (guint i = 1; i < n; i++)
    rises[i - 1] = (Step){ .from = get_rise (&steps[i]), .to = get_rise (&steps[i - 1]) };

  return n >= 3 && steps[0].point - steps[2].point > 2 && has_one_factor (rises, 2);
}

guint
ballast_find_last_doubling (const gint64 *values, guint n_points)
{
  Step steps[MAX_STEPS];
  guint n = find_steps (values, n_points, steps), pause;
  double pace = 0;

  if (n < 2 || !(has_one_factor (steps, n) || rises_by_one_factor (steps, n)))
    return 0;

  /* What it holds had not passed a size before the rise from it, and has after. */
  for (guint i = 1; i < n; i++)
    pace = MAX (pace, (steps[0].from - steps[i].from) / (steps[0].point - steps[i].point + 1));

  /* Two rises in a row may be the last of a ring that fills evenly. */
  if (n == 2 && steps[0].point == steps[1].point + 1 &&
      get_rise (&steps[0]) < get_rise (&steps[1]) * LEAST_FACTOR)
    return 0;

  pause = n_points - 1 - steps[0].point;
  return pause <= steps[0].point && pause * pace <= get_rise (&steps[0]) ? steps[0].point : 0;
}
