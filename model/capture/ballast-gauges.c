#include "model/capture/ballast-gauges.h"

#include <math.h>

#include "model/capture/ballast-builder-private.h"

/* Leaves room for differences, and for sums of them. */
#define MAX_VALUE (G_GINT64_CONSTANT (1) << 60)

/* Far above: so many times what it was, and more by so many times the least change. */
#define FAR_FACTOR 3
#define FAR_STEPS 5

/* Of a footprint. Less moves between any two captures. */
#define NOTABLE_SHARE 0.02

void
ballast_builder_set_gauge (BallastBuilder *self, BallastGauge gauge)
{
  BallastGauge *earlier = (BallastGauge *) ballast_capture_find_gauge (self->capture, gauge.name);

  if (gauge.value < 0 || gauge.value > MAX_VALUE)
    return;

  if (earlier != NULL)
    *earlier = gauge;
  else if (!ballast_array_append (&self->capture->gauges, gauge))
    ballast_builder_fail_out_of_memory (self);
}

const BallastGauge *
ballast_capture_get_gauges (BallastCapture *self, guint *n)
{
  *n = self->gauges.len;
  return self->gauges.items;
}

const BallastGauge *
ballast_capture_find_gauge (BallastCapture *self, const char *name)
{
  for (guint i = 0; i < self->gauges.len; i++)
    if (g_str_equal (self->gauges.items[i].name, name))
      return &self->gauges.items[i];

  return NULL;
}

gboolean
ballast_gauge_is_far_above (const BallastGauge *self, gint64 before, gint64 after)
{
  return after >= before * FAR_FACTOR && after - before >= self->least * FAR_STEPS;
}

gint64
ballast_gauge_get_unattributed (const BallastGauge *self,
                                gint64 before,
                                gint64 after,
                                gint64 listed)
{
  gint64 change = after - before;
  gint64 rest = change - CLAMP (listed, MIN (change, 0), MAX (change, 0));

  return ABS (rest) > MAX (self->least, llround ((double) before * NOTABLE_SHARE)) ? rest : 0;
}
