#include <math.h>
#include <string.h>

#include "model/words/ballast-leak-words.h"
#include "tests/model/series/invented-series.h"

#define KIB G_GINT64_CONSTANT (1024)

static const BallastTrend *
find_trend (const GPtrArray *trends, const char *name)
{
  for (guint i = 0; i < trends->len; i++)
    if (g_str_equal (((BallastTrend *) trends->pdata[i])->name, name))
      return trends->pdata[i];

  return NULL;
}

static gboolean
suspects (const InventedFunction *functions,
          guint n,
          guint n_points,
          gint64 period,
          const char *name)
{
  g_autoptr (BallastSeries) series = invent_series (functions, n, n_points, period);

  return find_trend (series->suspects, name) != NULL;
}

/* It gains 20 KiB a capture until capture @full. */
static InventedFunction
fill_container (double factor, guint full, gint64 beside)
{
  InventedFunction self = { "grow" };
  double capacity = 3 * KIB;

  for (guint i = 0; i < G_N_ELEMENTS (self.values); i++)
    {
      while (capacity < 20.0 * KIB * MIN (i + 1, full))
        capacity = ceil (capacity * factor / 16) * 16;
      self.values[i] = (gint64) capacity + beside;
    }

  return self;
}

static void
test_container_at_every_length (void)
{
  static const double factors[] = { 2, 1.5, 1.25 };

  for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
    for (guint n = 4; n <= 64; n++)
      {
        InventedFunction alone = fill_container (factors[i], n, 0);
        InventedFunction among_more = fill_container (factors[i], n, 700 * KIB);

        g_test_message ("Factor %g, %u captures", factors[i], n);
        g_assert_true (suspects (&alone, 1, n, 0, "grow"));
        g_assert_true (n < 10 || suspects (&among_more, 1, n, 0, "grow"));
      }
}

static void
test_container_that_is_overdue (void)
{
  InventedFunction container = fill_container (2, 8, 0);

  for (guint n = 14; n <= 64; n++)
    g_assert_false (suspects (&container, 1, n, 0, "grow"));
}

static void
test_table_of_a_full_cache (void)
{
  InventedFunction functions[] = { fill_container (2, 5, 0), { "entry" } };

  for (guint i = 0; i < 8; i++)
    functions[1].values[i] = (gint64) MIN (i + 1, 5) * 900 * KIB;

  g_assert_true (suspects (functions, 1, 8, 0, "grow"));
  g_assert_false (suspects (functions, 2, 8, 0, "grow"));
}

static void
test_troughs (void)
{
  InventedFunction heap = { "script" };
  g_autoptr (BallastSeries) series = NULL;
  g_autofree char *reason = NULL;
  const BallastTrend *suspect;

  /* The captures meet each collection a little later, so that the troughs creep up for a while. */
  for (guint i = 0; i < 30; i++)
    heap.values[i] = llround ((500 + 400 * fmod (i * 0.26, 1)) * KIB);
  g_assert_false (suspects (&heap, 1, 30, 0, "script"));

  for (guint i = 0; i < 30; i++)
    heap.values[i] += (gint64) i * 20 * KIB;
  series = invent_series (&heap, 1, 30, 0);
  suspect = find_trend (series->suspects, "script");
  g_assert_nonnull (suspect);
  reason = ballast_trend_dup_reason (suspect, series);
  g_assert_nonnull (strstr (reason, "low points"));
  g_assert_cmpfloat_with_epsilon ((double) suspect->rate / KIB, 20, 5);
}

static void
test_warm_up_with_a_bump (void)
{
  InventedFunction fading = { "glyph", { 0, 9000, 15000, 17400, 21000, 23300, 24300, 24800 } };
  InventedFunction leaking = { "glyph", { 0, 9000, 15000, 17400, 21000, 23300, 25600, 27900 } };

  g_assert_false (suspects (&fading, 1, 8, 0, "glyph"));
  g_assert_true (suspects (&leaking, 1, 8, 0, "glyph"));
}

static void
test_noise_follows_the_period (void)
{
  InventedFunction cache = { "keep",
                             { 90000, 150000, 210000, 270000, 280000, 290000, 300000, 310000 } };

  g_assert_true (suspects (&cache, 1, 8, 0, "keep"));
  g_assert_true (suspects (&cache, 1, 8, 64, "keep"));
  g_assert_false (suspects (&cache, 1, 8, 4096, "keep"));
}

static gboolean
shows_planted (InventedFunction *functions, guint n, guint n_points, guint where, gint64 rate)
{
  g_autofree InventedFunction *planted = g_memdup2 (functions, n * sizeof *functions);

  for (guint i = 0; i < n_points; i++)
    planted[where].values[i] += rate * i;

  return suspects (planted, n, n_points, 0, planted[where].name);
}

static void
test_slowest_leak_shows (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_series = 0, n_tight = 0;

  for (guint n = 3; n <= 40; n++)
    {
      InventedFunction functions[] = { { "fresh" }, { "churn" }, { "ring" }, { "step" } };
      g_autoptr (BallastSeries) series = NULL;
      gboolean half_shows = TRUE;

      for (guint i = 0; i < n; i++)
        {
          functions[1].values[i] = llround (9e6 + 1e5 * draw_normal (rand));
          functions[2].values[i] = MIN (i, n / 2) * 50000L;
          functions[3].values[i] = i > n / 2 ? 300000 : 0;
        }
      series = invent_series (functions, G_N_ELEMENTS (functions), n, 0);
      if (series->suspects->len > 0)
        continue;

      g_assert_true (shows_planted (functions, 4, n, 0, series->slowest_leak_alone));
      g_assert_false (shows_planted (functions, 4, n, 0, series->slowest_leak_alone / 2));
      for (guint where = 0; where < G_N_ELEMENTS (functions); where++)
        {
          g_assert_true (shows_planted (functions, 4, n, where, series->slowest_leak));
          half_shows &= shows_planted (functions, 4, n, where, series->slowest_leak / 2);
        }
      n_series++;
      n_tight += !half_shows;
    }

  g_assert_cmpuint (n_series, >=, 30);
  g_assert_cmpuint (n_tight, >=, n_series * 9 / 10);
}

/* Here the planted leak is itself sampled, so it can only be likely to show. */
static void
test_slowest_sampled_leak_shows (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  InventedFunction functions[] = {
    { "fresh" }, { "fixed", { 80000, 80000, 80000, 80000, 80000, 80000, 80000, 80000 } }
  };
  g_autoptr (BallastSeries) series = invent_series (functions, 2, 8, 4096);
  guint n_shown = 0;

  for (guint round = 0; round < 100; round++)
    {
      for (guint i = 1; i < 8; i++)
        functions[0].values[i] = functions[0].values[i - 1] +
                                 draw_sampled (rand, (double) series->slowest_leak_alone, 4096);
      n_shown += suspects (functions, 2, 8, 4096, "fresh");
    }

  g_test_message ("%u%% shown", n_shown);
  g_assert_cmpuint (n_shown, >=, 90);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shapes/container/every-length", test_container_at_every_length);
  g_test_add_func ("/shapes/container/overdue", test_container_that_is_overdue);
  g_test_add_func ("/shapes/container/of-a-cache", test_table_of_a_full_cache);
  g_test_add_func ("/shapes/troughs", test_troughs);
  g_test_add_func ("/shapes/warm-up", test_warm_up_with_a_bump);
  g_test_add_func ("/shapes/sampling", test_noise_follows_the_period);
  g_test_add_func ("/slowest-leak/exact", test_slowest_leak_shows);
  g_test_add_func ("/slowest-leak/sampled", test_slowest_sampled_leak_shows);
  return g_test_run ();
}
