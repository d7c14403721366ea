/* The axes of the trend chart. */

#include <math.h>

#include "widgets/charts/trend/ballast-axis-labels.h"
#include "widgets/charts/trend/ballast-trend-painter.h"

static double
read_size (const char *text)
{
  char *unit;
  double number = g_ascii_strtod (text, &unit);
  const char *prefixes = "BKMGT";

  return number * pow (1024, (double) (strchr (prefixes, unit[1]) - prefixes));
}

static void
test_lines_lie_where_their_labels_say (void)
{
  const BallastStyle style = { FALSE, "Sans", 13 };
  g_autoptr (GPtrArray) bands = g_ptr_array_new ();

  for (gint64 highest = 3; highest < G_GINT64_CONSTANT (1) << 42; highest += highest / 7 + 1)
    for (int height = 150; height < 1200; height *= 2)
      {
        gint64 totals[] = { 0, highest / 2, highest };
        BallastSeries series = {
          .metric.unit = BALLAST_UNIT_BYTES, .n_points = 3, .totals = totals, .bands = bands
        };
        BallastView view = { .series = &series };
        BallastTrendLayout layout = ballast_trend_lay_out (&view, &style, 800, height);

        g_assert_cmpfloat (layout.step * layout.n_steps, >=, (double) highest);
        for (guint i = 1; i <= layout.n_steps; i++)
          {
            gint64 value = (gint64) (layout.step * i);

            g_assert_cmpfloat (read_size (ballast_format_brief (&series.metric, value).text), ==,
                               (double) value);
          }
      }
}

static void
test_labels_keep_what_tells_them_apart (void)
{
  static const char *const cases[][2] = {
    { "gc_log_server_9.br|gc_log_server_10.br|gc_log_server_11.br", "9|10|11" },
    { "app.0101.heap|app.0102.heap|app.0103.heap", "0101|0102|0103" },
    { "poll.txt#1|poll.txt#2|poll.txt#3", "1|2|3" },
    { "1 (snapshot 0)|11 (snapshot 10)|16 (snapshot 15)", "1|11|16" },
    { "1 (0.5 s)|2 (1.5 s)|3 (2.5 s)", "1|2|3" },
    { "at 14:21:52.txt|at 14:22:52.txt|at 14:23:52.txt", "14:21:52|14:22:52|14:23:52" },
    { "heap-menu.txt|heap-map.txt|heap-match.txt", "menu|map|match" },
    { "第1轮|第2轮|第3轮", "1|2|3" },
    { "Start|gc_log_server_2.br|gc_log_server_3.br|gc_log_server_4.br", "Start|2|3|4" },
    { "1 start|1 end|2 start|2 end", "1 start|1 end|2 start|2 end" },
    { "heap.txt|heap.txt|heap.txt", "1|2|3" },
    { "||", "1|2|3" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (GStrv) labels = g_strsplit (cases[i][0], "|", -1);
      g_auto (GStrv) shortened = ballast_dup_axis_labels ((const char *const *) labels);
      g_autofree char *joined = g_strjoinv ("|", shortened);

      g_assert_cmpstr (joined, ==, cases[i][1]);
    }
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trend/lines-lie-where-their-labels-say",
                   test_lines_lie_where_their_labels_say);
  g_test_add_func ("/trend/labels-keep-what-tells-them-apart",
                   test_labels_keep_what_tells_them_apart);
  return g_test_run ();
}
