/* Whether a figure keeps growing. docs/leak-rule.md gives the reasons for each test. */

#include "model/series/ballast-leak-rule.h"

#include <math.h>

#include "model/series/ballast-doubling.h"
#include "model/series/ballast-troughs.h"

/* Longer series are judged by the lowest value of each of so many stretches. */
#define MAX_LEVELS 16

/* Shares of the mean rise after the warm-up. */
#define NEGLIGIBLE 0.1
#define STALLED 0.25

/* What a full pool may still gain now and then, as a share of all that it grew. */
#define SETTLING 0.01

/* A step is one rise with this share of all growth. */
#define MOST_OF_IT 0.8
#define MIN_STEADY 4

/* How far rises that keep shrinking must have come down: over all, and lately. */
#define SLOWED 0.6
#define SLOWED_AT_ONCE 0.35
#define STILL_SLOWING 0.85

/* The same from each third of a warm-up to the next, where one rise is out of line. */
#define DECAYED 0.6
#define DECAYED_IN_ALL 0.2
#define MIN_DECAY 5

/* The chance of a random walk that is let through. */
#define WALK 0.05

/* How many innocent names may be expected to look as guilty. */
#define POSSIBLE 0.5
#define POSSIBLE_AFTER_FALLS 0.01
#define POSSIBLE_AS_WALK 0.2
#define LIKELY 0.05
#define VERY_LIKELY 0.002

typedef struct
{
  double levels[MAX_LEVELS];
  double rises[MAX_LEVELS]; /* from each level to the next */
  guint n_rises;
  guint first;   /* the first rise after the warm-up */
  double mean;   /* of those */
  double stride; /* captures from one level to the next */
} Outline;

static double
get_mean (const double *values, guint from, guint to)
{
  double sum = 0;

  for (guint i = from; i < to; i++)
    sum += values[i];

  return sum / (to - from);
}

static guint
find_largest (const double *values, guint from, guint to)
{
  guint largest = from;

  for (guint i = from; i < to; i++)
    if (values[i] > values[largest])
      largest = i;

  return largest;
}

/* One large rise on top of steady growth says nothing about that growth. */
static void
take_out_step (Outline *self)
{
  guint step = find_largest (self->rises, self->first, self->n_rises);
  guint n_others = self->n_rises - self->first - 1;
  double growth = self->levels[self->n_rises] - self->levels[self->first];

  if (n_others < MIN_STEADY || self->rises[step] < growth * MOST_OF_IT)
    return;
  for (guint i = self->first; i < self->n_rises; i++)
    if (self->rises[i] <= 0)
      return;

  self->rises[step] = (growth - self->rises[step]) / n_others;
  for (guint i = step; i < self->n_rises; i++)
    self->levels[i + 1] = self->levels[i] + self->rises[i];
}

static Outline
outline (const gint64 *values, guint n_points)
{
  guint n_levels = MIN (n_points, MAX_LEVELS);
  Outline self = { .n_rises = n_levels - 1 };
  guint width = n_points / n_levels;

  /* Stretches of one length, spread evenly, of which the last ends with the series. */
  self.stride = (double) (n_points - width) / self.n_rises;
  for (guint i = 0; i < n_levels; i++)
    {
      const gint64 *stretch = values + lround (i * self.stride);
      gint64 lowest = stretch[0];

      for (guint j = 1; j < width; j++)
        lowest = MIN (lowest, stretch[j]);
      self.levels[i] = (double) lowest;
    }

  for (guint i = 0; i < self.n_rises; i++)
    self.rises[i] = self.levels[i + 1] - self.levels[i];

  self.first = self.n_rises / 3;
  take_out_step (&self);
  self.mean = get_mean (self.rises, self.first, self.n_rises);
  return self;
}

/* The upper tail of Student's t, from the finite series for whole degrees of freedom. */
static double
get_t_tail (double t, guint freedom)
{
  double angle = atan (t / sqrt (freedom)), cosine = cos (angle);
  double term = freedom % 2 == 1 ? cosine : 1, sum = 0;

  for (guint power = freedom % 2; power + 2 <= freedom; power += 2)
    {
      sum += term;
      term *= cosine * cosine * (power + 1) / (power + 2);
    }

  return (1 - (freedom % 2 == 1 ? (angle + sin (angle) * sum) * 2 / G_PI : sin (angle) * sum)) / 2;
}

/* That a random walk would take steps from @from on that are as much alike, and upward. */
static double
get_chance_of_walk (const Outline *self, guint from)
{
  guint n = self->n_rises - from;
  double mean = get_mean (self->rises, from, self->n_rises), squares = 0;

  for (guint i = from; i < self->n_rises; i++)
    squares += (self->rises[i] - mean) * (self->rises[i] - mean);

  /* Sizes come in whole blocks, so that exact agreement is not as rare as it looks. */
  return get_t_tail (mean / MAX (sqrt (squares / (n - 1) / n), fabs (mean) / 100 + 1e-9), n - 1);
}

static double
get_chance_of_any_walk (const Outline *self)
{
  return MIN (get_chance_of_walk (self, 0), get_chance_of_walk (self, self->first));
}

/* That the levels, shuffled, would have as few pairs out of order: Kendall's exact test. */
static double
get_chance_of_order (const Outline *self)
{
  double chances[MAX_LEVELS * MAX_LEVELS / 2] = { 1 }, sum = 0;
  guint halves = 0, n_disorders;

  for (guint i = 0; i < self->n_rises; i++)
    for (guint j = i + 1; j <= self->n_rises; j++)
      halves += (self->levels[j] < self->levels[i]) + (self->levels[j] <= self->levels[i]);

  n_disorders = (halves + 1) / 2;
  for (guint n = 2; n <= self->n_rises + 1; n++)
    for (guint k = n_disorders + 1; k-- > 0;)
      {
        for (guint moved = 1; moved < n && moved <= k; moved++)
          chances[k] += chances[k - moved];
        chances[k] /= n;
      }

  for (guint k = 0; k <= n_disorders; k++)
    sum += chances[k];

  return sum;
}

/* Whether one rise from @from on is nearly all of the growth. */
static gboolean
is_step (const Outline *self, guint from)
{
  return self->rises[find_largest (self->rises, from, self->n_rises)] >=
         (self->levels[self->n_rises] - self->levels[from]) * MOST_OF_IT;
}

/* Growth that comes in bursts has pauses. It has stopped when the last pause is the longest. */
static gboolean
has_stopped (const Outline *self)
{
  guint pause = 0, longest = 0, n_bursts = 0;

  for (guint i = 0; i < self->n_rises; i++)
    if (self->rises[i] > self->mean * NEGLIGIBLE)
      {
        longest = n_bursts++ > 0 ? MAX (longest, pause) : 0;
        pause = 0;
      }
    else
      pause++;

  return pause > longest || (n_bursts < 3 && n_bursts < self->n_rises);
}

static gboolean
is_settling (const Outline *self)
{
  double end = self->levels[self->n_rises];
  guint n_pauses = 0;

  for (guint i = self->first; i < self->n_rises; i++)
    n_pauses += self->rises[i] <= 0;

  return n_pauses * 2 >= self->n_rises - self->first &&
         end - self->levels[self->first] < (end - self->levels[0]) * SETTLING;
}

static gboolean
is_slowing (const Outline *self)
{
  guint from = self->n_rises <= 3 ? 0 : self->first, last = self->n_rises - 1;
  guint n_pairs = 0, n_slower = 0;

  for (guint i = from; i < last; i++)
    for (guint j = i + 1; j <= last; j++, n_pairs++)
      n_slower += self->rises[j] < self->rises[i];

  return n_slower >= n_pairs * 0.85 &&
         self->rises[last] < self->rises[from] * (n_pairs == 1 ? SLOWED_AT_ONCE : SLOWED) &&
         self->rises[last] < self->rises[(from + last) / 2] * STILL_SLOWING;
}

/* Whether the rises but @bump keep shrinking, from the first to the last. */
static gboolean
decays_without (const Outline *self, guint bump)
{
  double rises[MAX_LEVELS] = { 0 };
  guint n = 0, n_slower = 0, third;

  for (guint i = 0; i < self->n_rises; i++)
    if (i != bump)
      rises[n++] = self->rises[i];
  for (guint i = 0; i < n; i++)
    for (guint j = i + 1; j < n; j++)
      n_slower += rises[j] < rises[i] * STILL_SLOWING;

  third = n / 3;
  return self->rises[bump] < rises[0] * DECAYED && n_slower >= n * (n - 1) / 2.0 * 0.85 &&
         get_mean (rises, third, n - third) < get_mean (rises, 0, third) * DECAYED &&
         get_mean (rises, n - third, n) < get_mean (rises, third, n - third) * DECAYED &&
         rises[n - 1] < rises[0] * DECAYED_IN_ALL &&
         rises[n - 1] < rises[n - 1 - third] * STILL_SLOWING;
}

/* What a warm-up meets late, such as a rare font, is a bump in it. */
static gboolean
decays (const Outline *self)
{
  for (guint bump = 1; bump < self->n_rises && self->n_rises >= MIN_DECAY; bump++)
    if (decays_without (self, bump))
      return TRUE;

  return FALSE;
}

/* By least squares, of the levels from @from on. */
static double
get_slope (const Outline *self, guint from)
{
  double middle = (from + self->n_rises) / 2.0, products = 0, squares = 0;

  for (guint i = from; i <= self->n_rises; i++)
    {
      products += (i - middle) * (self->levels[i] - self->levels[from]);
      squares += (i - middle) * (i - middle);
    }

  return products / squares;
}

/* Of a figure that also falls. Its growth must be more than a random walk's, with or without
 * the warm-up, and go on to the end.
 */
static BallastShape
judge_wavering (const Outline *self)
{
  double slope = get_slope (self, self->first);

  if (get_chance_of_any_walk (self) > WALK || slope <= 0)
    return BALLAST_SHAPE_CHURN;
  if (slope < get_slope (self, 0) * 2 * STALLED ||
      get_slope (self, self->n_rises - MAX (self->n_rises / 3, 2)) < slope * STALLED)
    return BALLAST_SHAPE_LEVELLED;

  return BALLAST_SHAPE_GROWING;
}

static BallastShape
judge_outline (const Outline *self, gboolean has_fallen)
{
  double highest = self->levels[find_largest (self->levels, 0, self->n_rises + 1)];
  double start = self->levels[0], end = self->levels[self->n_rises];

  if (highest > start && end - start < (highest - start) / 2)
    return BALLAST_SHAPE_FREED;
  if (end <= start)
    return end < start ? BALLAST_SHAPE_SHRANK : BALLAST_SHAPE_CONSTANT;
  if (self->mean <= 0 || is_step (self, self->first))
    return is_step (self, 0) && find_largest (self->rises, 0, self->n_rises) > 0
               ? BALLAST_SHAPE_STEP
           : self->mean <= 0 || has_stopped (self) ? BALLAST_SHAPE_LEVELLED
           : has_fallen                            ? BALLAST_SHAPE_CHURN
                                                   : BALLAST_SHAPE_SLOWING;
  if (is_settling (self))
    return BALLAST_SHAPE_LEVELLED;
  if (has_fallen)
    return judge_wavering (self);
  if (has_stopped (self))
    return BALLAST_SHAPE_LEVELLED;

  return is_slowing (self) || decays (self) ? BALLAST_SHAPE_SLOWING : BALLAST_SHAPE_GROWING;
}

/* Where it had done @share of its growth. */
static guint
find_point (const gint64 *values, guint n_points, double share)
{
  guint point = 0;

  while (point < n_points - 1 &&
         (double) (values[point] - values[0]) < (double) (values[n_points - 1] - values[0]) * share)
    point++;

  return point;
}

static BallastJudgement
judge (const gint64 *values, guint n_points, Outline line, double least)
{
  BallastJudgement self = { 0 };
  double fallen = 0;

  for (guint i = 1; i < n_points; i++)
    {
      self.n_rises += values[i] > values[i - 1];
      self.n_falls += values[i] < values[i - 1];
      self.largest_fall = MAX (self.largest_fall, (double) (values[i - 1] - values[i]));
      self.largest_change = MAX (self.largest_change, fabs ((double) (values[i] - values[i - 1])));
      fallen += (double) MAX (values[i - 1] - values[i], 0);
    }
  for (guint i = 0; i < line.n_rises; i++)
    self.has_fallen |= line.rises[i] < -fabs (line.mean) * NEGLIGIBLE;

  self.shape = judge_outline (&line, self.has_fallen);
  self.point = find_point (values, n_points, self.shape == BALLAST_SHAPE_STEP ? 0.5 : 0.95);
  if (self.shape != BALLAST_SHAPE_GROWING)
    {
      double growth = fabs ((double) (values[n_points - 1] - values[0]));

      /* What comes and goes may happen to be there at the end, which is no step. */
      if (self.shape == BALLAST_SHAPE_STEP
              ? self.n_rises > 1 && fallen > growth / 2
              : self.n_rises > 1 && self.n_falls > 1 && fallen > self.largest_fall * 1.3 &&
                    fallen > growth)
        self.shape = BALLAST_SHAPE_CHURN;
      else if (self.shape == BALLAST_SHAPE_CHURN && growth > fallen * 2 &&
               self.point < n_points / 2)
        self.shape = BALLAST_SHAPE_LEVELLED;
      return self;
    }

  if (line.mean * (line.n_rises - line.first) < least)
    self.shape = BALLAST_SHAPE_SLIGHT;

  self.rate = (self.has_fallen ? get_slope (&line, line.first) : line.mean) / line.stride;
  self.chance = MIN (get_chance_of_order (&line), 2 * get_chance_of_walk (&line, line.first));
  self.chance_of_walk = get_chance_of_any_walk (&line);
  return self;
}

/* The troughs have the say where they grow more surely than the whole does. */
static void
judge_troughs (BallastJudgement *self, const gint64 *values, guint n, double stride, double least)
{
  g_auto (BallastTroughs) troughs = { 0 };
  gboolean was_growing = self->shape == BALLAST_SHAPE_GROWING;
  BallastJudgement low = { 0 };

  if ((was_growing && !self->has_fallen) || !ballast_troughs_find (&troughs, values, n))
    return;

  if (ballast_troughs_rise_beyond_doubt (&troughs, least))
    {
      /* That each interval would happen to keep to the pattern. */
      low.chance = low.chance_of_walk = pow (0.5, n);
      low.shape = BALLAST_SHAPE_GROWING;
    }
  else if (troughs.is_tethered && troughs.len > BALLAST_MIN_SERIES)
    low = judge (troughs.values, troughs.len, outline (troughs.values, troughs.len),
                 MAX (least, troughs.step / 2));

  if (low.shape != BALLAST_SHAPE_GROWING ||
      (was_growing && self->chance_of_walk <= low.chance_of_walk))
    return;

  self->chance = was_growing ? MIN (self->chance, low.chance) : low.chance;
  self->chance_of_walk = low.chance_of_walk;
  self->shape = BALLAST_SHAPE_GROWING;
  self->rate = ballast_troughs_get_rate (&troughs, troughs.len / 3, troughs.len - 1) / stride;
  self->has_fallen = self->is_of_troughs = TRUE;
}

static void
judge_doubling (BallastJudgement *self, const gint64 *values, guint n, double stride, double least)
{
  guint point = self->has_fallen ? 0 : ballast_find_last_doubling (values, n);

  if (point == 0 || (double) (values[point] - values[point - 1]) < least)
    return;

  if (self->shape != BALLAST_SHAPE_GROWING)
    self->chance = self->chance_of_walk = 1;
  self->shape = BALLAST_SHAPE_GROWING;
  self->rate = (double) (values[n - 1] - values[0]) / (n - 1) / stride;
  self->point = (guint) lround (point * stride);
  self->has_doubled = TRUE;
}

BallastJudgement
ballast_judge_values (const gint64 *values, guint n_points, const GArray *points, double least)
{
  guint n = points != NULL ? points->len : n_points;
  g_autofree gint64 *kept = n < n_points ? g_new (gint64, n) : NULL;
  const gint64 *paced = kept != NULL ? kept : values;
  double stride = (n_points - 1.0) / (n - 1.0);
  BallastJudgement self;
  Outline line;

  for (guint i = 0; kept != NULL && i < n; i++)
    kept[i] = values[g_array_index (points, guint, i)];

  line = outline (paced, n);
  line.stride *= stride;
  self = judge (values, n_points, line, least);
  self.n_paced = n;
  judge_troughs (&self, paced, n, stride, least);
  judge_doubling (&self, paced, n, stride, least);
  return self;
}

gboolean
ballast_judgement_weigh (BallastJudgement *self, guint n_rivals)
{
  double chance = self->chance * (n_rivals + 1.0), walk = self->chance_of_walk * (n_rivals + 1.0);

  if (self->shape != BALLAST_SHAPE_GROWING)
    return FALSE;
  if (self->has_fallen)
    {
      self->confidence = MAX (chance, walk) <= VERY_LIKELY ? BALLAST_CONFIDENCE_LIKELY
                                                           : BALLAST_CONFIDENCE_POSSIBLE;
      return chance <= POSSIBLE_AFTER_FALLS && walk <= POSSIBLE_AS_WALK;
    }

  /* However regular a short series is, it may be the start of a warm-up. */
  self->confidence = chance <= VERY_LIKELY && self->n_paced >= BALLAST_AMPLE_SERIES
                         ? BALLAST_CONFIDENCE_VERY_LIKELY
                     : chance <= LIKELY && self->n_paced > BALLAST_MIN_SERIES
                         ? BALLAST_CONFIDENCE_LIKELY
                         : BALLAST_CONFIDENCE_POSSIBLE;
  return chance <= POSSIBLE || self->has_doubled;
}

const char *
ballast_confidence_get_name (BallastConfidence confidence)
{
  static const char *const names[] = { "possible", "likely", "very likely" };

  return names[confidence];
}
