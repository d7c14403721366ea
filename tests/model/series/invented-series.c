#include "tests/model/series/invented-series.h"

#include <math.h>

#include "model/capture/ballast-builder.h"
#include "model/series/ballast-series-builder.h"

static BallastCapture *
new_capture (const InventedFunction *functions, guint n_functions, guint point, gint64 period)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new ("invented");
  BallastStackId top =
      ballast_builder_push_name (builder, BALLAST_STACK_ROOT, ballast_span ("main"));

  ballast_builder_add_metric (builder, "inuse_space", "In use", BALLAST_UNIT_BYTES, NULL);
  ballast_builder_add_stack_groupings (builder);
  ballast_builder_get_origin (builder)->byte_period = period;
  for (guint i = 0; i < n_functions; i++)
    {
      BallastStackId stack =
          ballast_builder_push_name (builder, top, ballast_span (functions[i].name));

      ballast_builder_add_record (
          builder, ballast_builder_push_name (builder, stack, ballast_span ("malloc")), NULL,
          &functions[i].values[point]);
    }

  return ballast_builder_finish (builder, NULL);
}

BallastSeries *
invent_series (const InventedFunction *functions, guint n_functions, guint n_points, gint64 period)
{
  g_autoptr (BallastSeriesBuilder) builder = ballast_series_builder_new (NULL);

  for (guint point = 0; point < n_points; point++)
    {
      g_autoptr (BallastCapture) capture = new_capture (functions, n_functions, point, period);

      g_assert_true (ballast_series_builder_add (builder, capture, "", NULL));
    }

  return ballast_series_builder_finish (builder, NULL);
}

double
draw_normal (GRand *rand)
{
  return sqrt (-2 * log (1 - g_rand_double (rand))) * cos (2 * G_PI * g_rand_double (rand));
}

gint64
draw_sampled (GRand *rand, double bytes, gint64 period)
{
  double mean = bytes / (double) period, gaps = -log (1 - g_rand_double (rand));
  gint64 n = 0;

  if (mean > 50)
    return llround (mean + sqrt (mean) * draw_normal (rand)) * period;

  for (; gaps < mean; n++)
    gaps -= log (1 - g_rand_double (rand));

  return n * period;
}
