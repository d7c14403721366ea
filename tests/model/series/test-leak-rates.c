/* Misses and false alarms on invented programs, each with every kind of harmless function and
 * one leak. With --verbose it prints the table of docs/leak-rule.md.
 */

#include <math.h>

#include "tests/model/series/invented-series.h"

#define N_PROGRAMS 400
#define N_OF_EACH 3
#define N_OF_A_SHAPE 100

typedef enum
{
  STEADY,
  UNEVEN,
  AFTER_WARM_UP,
  BURSTS,
  UNDER_NOISE,
  N_LEAKS,

  CONSTANT = N_LEAKS,
  RING,
  NOISY_RING,
  CACHE,
  STEP,
  FREED,
  CHURN,
  SAWTOOTH,
  WALK,
  N_KINDS,
} Kind;

static const char *const names[N_KINDS] = {
  "steady",   "uneven", "after a warm-up", "in bursts", "under noise",
  "constant", "ring",   "noisy ring",      "cache",     "step",
  "freed",    "churn",  "sawtooth",        "walk",
};

/* Shapes of real software. Each is tried alone, beside functions that waver as much. */
typedef enum
{
  DOUBLING,
  BY_HALVES,
  BY_QUARTERS,
  UNDER_SAWTOOTH,
  SAMPLED_LEAK,
  N_REAL_LEAKS,

  FULL_CONTAINER = N_REAL_LEAKS,
  COLLECTED,
  BUMPY_WARM_UP,
  SAMPLED_CACHE,
  N_SHAPES,
} Shape;

static const char *const shape_names[N_SHAPES] = {
  "container x2",   "container x1.5", "container x1.25", "under a sawtooth", "sampled leak",
  "full container", "collected heap", "bumpy warm-up",   "sampled cache",
};

typedef struct
{
  guint accused[N_KINDS]; /* functions, at any confidence */
  guint sure[N_KINDS];    /* as likely or very likely */
} Tally;

/* @size is what a leak gains in an interval; the harmless move by as much or more. */
static void
invent (Kind kind, GRand *rand, guint n, gint64 *values)
{
  double size = exp (g_rand_double_range (rand, log (2e4), log (2e6))), sum = 0;
  double knee = g_rand_double_range (rand, 0.1, 0.5) * (n - 1);
  guint when = g_rand_int_range (rand, 1, (gint32) n), period = g_rand_int_range (rand, 2, 4);

  for (guint i = 0; i < n; i++)
    {
      double noise = draw_normal (rand), filled = MIN (i / knee, 1) * n;
      double shapes[N_KINDS] = {
        [STEADY] = i * (1 + 0.01 * noise / (i + 1)),
        [UNEVEN] = sum,
        [AFTER_WARM_UP] = i + MIN (i / knee * 1.5, 1) * n,
        [BURSTS] = floor ((double) (i + when) / period),
        [UNDER_NOISE] = i + noise / 2,
        [RING] = filled,
        [NOISY_RING] = filled * (1 + 0.03 * noise),
        [CACHE] = n * (1 - exp (-(double) i / (knee * 0.6))),
        [STEP] = i >= when ? n : 0,
        [FREED] = i < n - 1 ? i : 0,
        [CHURN] = noise,
        [SAWTOOTH] = (i + when) % (period + 1),
        [WALK] = sum,
      };

      values[i] = llround (size * (50 + shapes[kind]));
      sum += kind == WALK ? noise : exp (0.6 * noise);
    }
}

static void
run_program (GRand *rand, guint n_points, Kind leak, Tally *tally)
{
  InventedFunction functions[1 + (N_KINDS - N_LEAKS) * N_OF_EACH];
  g_autoptr (BallastSeries) series = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    {
      Kind kind = i == 0 ? leak : N_LEAKS + (i - 1) / N_OF_EACH;

      g_snprintf (functions[i].name, sizeof functions[i].name, "%c%c", 'A' + kind,
                  'a' + i % N_OF_EACH);
      invent (kind, rand, n_points, functions[i].values);
    }

  series = invent_series (functions, G_N_ELEMENTS (functions), n_points, 0);
  for (guint i = 0; i < series->suspects->len; i++)
    {
      const BallastTrend *suspect = series->suspects->pdata[i];

      tally->accused[suspect->name[0] - 'A']++;
      tally->sure[suspect->name[0] - 'A'] += suspect->confidence >= BALLAST_CONFIDENCE_LIKELY;
    }
}

/* In percent, with some room above what is measured. */
typedef struct
{
  guint n_points;
  double misses[N_LEAKS];
  double false_alarms;
  double wrong[N_SHAPES];
} Limits;

static void
test_rates (gconstpointer data)
{
  const Limits *limits = data;
  g_autoptr (GRand) rand = g_rand_new_with_seed (limits->n_points);
  const guint n_harmless = N_PROGRAMS * N_OF_EACH;
  double false_alarms = 0, sure_ones = 0;
  Tally tally = { 0 };

  for (guint i = 0; i < N_PROGRAMS; i++)
    run_program (rand, limits->n_points, i % N_LEAKS, &tally);

  for (Kind kind = N_LEAKS; kind < N_KINDS; kind++)
    {
      g_test_message ("%s: %.1f%% accused", names[kind], 100.0 * tally.accused[kind] / n_harmless);
      false_alarms += 100.0 * tally.accused[kind] / n_harmless / (N_KINDS - N_LEAKS);
      sure_ones += 100.0 * tally.sure[kind] / n_harmless / (N_KINDS - N_LEAKS);
    }
  g_test_message ("all harmless: %.2f%% accused", false_alarms);
  g_test_message ("as likely: %.2f%% accused", sure_ones);

  for (Kind kind = 0; kind < N_LEAKS; kind++)
    {
      double misses = 100 - 100.0 * tally.accused[kind] * N_LEAKS / N_PROGRAMS;

      g_test_message ("%s: %.0f%% missed", names[kind], misses);
      g_assert_cmpfloat (misses, <=, limits->misses[kind]);
    }

  g_assert_cmpuint (tally.accused[CONSTANT] + tally.accused[STEP] + tally.accused[FREED] +
                        tally.accused[RING],
                    ==, 0);
  g_assert_cmpfloat (false_alarms, <=, limits->false_alarms);
}

static double
get_capacity (double content, double factor)
{
  return pow (factor, ceil (log (content) / log (factor)));
}

static void
invent_shape (Shape shape, GRand *rand, guint n, double size, gint64 *values)
{
  double pace = exp2 (g_rand_double (rand)), phase = g_rand_double (rand);
  double tooth = g_rand_double_range (rand, 2.2, 5),
         knee = g_rand_double_range (rand, 0.15, 0.55) * (n - 1);
  guint bump = g_rand_int_range (rand, 2, (gint32) n);
  double leaked = 0, settled = 0, fading = 1 / (0.2 + 0.2 * g_rand_double (rand)) / (n - 1);

  for (guint i = 0; i < n; i++)
    {
      double garbage = fmod (phase + (i + 0.1 * draw_normal (rand) + 1) / tooth, 1) * n / 2;
      double shapes[N_SHAPES] = {
        [DOUBLING] = get_capacity ((i + 1) * pace, 2) / pace,
        [BY_HALVES] = get_capacity ((i + 1) * pace, 1.5) / pace,
        [BY_QUARTERS] = get_capacity ((i + 1) * pace, 1.25) / pace,
        [UNDER_SAWTOOTH] = i + garbage,
        [SAMPLED_LEAK] = leaked,
        [FULL_CONTAINER] = get_capacity ((MIN (i, knee / 2) + 1) * pace, 2),
        [COLLECTED] = 20 + garbage,
        [BUMPY_WARM_UP] = n * (2 - exp (-fading * i)) + settled,
        [SAMPLED_CACHE] = (double) draw_sampled (rand, 100 * MIN ((i + 1) / (knee + 1), 1), 1) / 4,
      };

      values[i] = llround (size * shapes[shape]);
      leaked += (double) draw_sampled (rand, 4, 1) / 4;
      settled += i + 1 == bump ? n * fading * exp (-fading * i) : 0;
    }
}

static gboolean
is_accused (Shape shape, GRand *rand, guint n_points)
{
  const double size = 16384;
  InventedFunction functions[] = { { "it" }, { "a" }, { "b" }, { "c" } };
  g_autoptr (BallastSeries) series = NULL;

  invent_shape (shape, rand, n_points, size, functions[0].values);
  for (guint i = 1; i < G_N_ELEMENTS (functions); i++)
    for (guint point = 0; point < n_points; point++)
      functions[i].values[point] = llround (size * (50 + draw_normal (rand)));

  series = invent_series (functions, G_N_ELEMENTS (functions), n_points,
                          shape == SAMPLED_LEAK || shape == SAMPLED_CACHE ? (gint64) size / 4 : 0);
  for (guint i = 0; i < series->suspects->len; i++)
    if (g_str_equal (((BallastTrend *) series->suspects->pdata[i])->name, "it"))
      return TRUE;

  return FALSE;
}

static void
test_shapes (gconstpointer data)
{
  const Limits *limits = data;
  g_autoptr (GRand) rand = g_rand_new_with_seed (limits->n_points);

  for (Shape shape = 0; shape < N_SHAPES; shape++)
    {
      double wrong = 0;

      for (guint i = 0; i < N_OF_A_SHAPE; i++)
        wrong += 100.0 * (is_accused (shape, rand, limits->n_points) != (shape < N_REAL_LEAKS)) /
                 N_OF_A_SHAPE;

      g_test_message ("%s: %.0f%% %s", shape_names[shape], wrong,
                      shape < N_REAL_LEAKS ? "missed" : "accused");
      g_assert_cmpfloat (wrong, <=, limits->wrong[shape]);
    }
}

int
main (int argc, char *argv[])
{
  static const Limits limits[] = {
    { 3, { 0, 80, 100, 100, 85 }, 4.5, { 50, 5, 15, 75, 40, 0, 50, 90, 35 } },
    { 4, { 0, 50, 5, 100, 60 }, 1.5, { 0, 35, 0, 90, 45, 0, 30, 30, 5 } },
    { 6, { 0, 8, 0, 70, 40 }, 1.2, { 0, 0, 0, 100, 10, 0, 5, 10, 3 } },
    { 8, { 0, 8, 0, 35, 30 }, 0.7, { 0, 0, 0, 100, 15, 0, 2, 2, 3 } },
    { 12, { 0, 5, 0, 5, 5 }, 0.6, { 0, 0, 0, 30, 5, 0, 2, 2, 2 } },
    { 40, { 0, 2, 0, 2, 2 }, 0.6, { 0, 0, 0, 2, 2, 0, 2, 2, 2 } },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      g_autofree char *path = g_strdup_printf ("/leak-rates/%u-captures", limits[i].n_points);
      g_autofree char *shapes = g_strdup_printf ("/leak-shapes/%u-captures", limits[i].n_points);

      g_test_add_data_func (path, &limits[i], test_rates);
      g_test_add_data_func (shapes, &limits[i], test_shapes);
    }

  return g_test_run ();
}
