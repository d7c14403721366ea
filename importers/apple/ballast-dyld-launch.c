/* The arithmetic of a launch: true times from truncated ones, and records from those. */

#include "importers/apple/ballast-dyld-launch.h"

#include "importers/apple/ballast-apple-size.h"
#include "model/capture/ballast-launch.h"

#define MILLISECOND G_GINT64_CONSTANT (1000000)
#define COARSE_STEP (100 * MILLISECOND)
#define FINE_STEP (MILLISECOND / 100)

/* How far truncation alone can part a total from its phases. */
#define ROUNDING (BALLAST_DYLD_N_PHASES * FINE_STEP)

/* A day. Thousands of these can be added up, or multiplied by a share. */
#define MAX_TIME (86400000 * MILLISECOND)

static const struct
{
  const char *name;
  const char *advice;
} phases[BALLAST_DYLD_N_PHASES] = {
  { BALLAST_PHASE_LOADING,
    N_ ("Embed fewer frameworks: merge them or link them statically. This phase finds, verifies "
        "and maps dynamic libraries.") },
  { BALLAST_PHASE_REBASE,
    N_ ("Strip dead code, and have fewer Objective-C classes, selectors and C++ virtual functions. "
        "This phase fixes up the pointers in each image's data.") },
  { BALLAST_PHASE_OBJC,
    N_ ("Remove unused Objective-C classes, categories and selectors. This phase registers them "
        "all.") },
  { BALLAST_PHASE_INITIALISERS,
    N_ ("Put off work until first use, with +initialize, dispatch_once or local statics. This "
        "phase runs +load methods, constructor functions and C++ static constructors.") },
  { BALLAST_PHASE_OTHER,
    N_ ("Time in the total that is in none of the phases, such as registering DTrace probes.") },
};

gboolean
ballast_dyld_to_time (BallastSpan text, BallastDyldTime *time)
{
  gint64 digits, unit, share;
  guint decimals, share_decimals;

  if (!ballast_span_eat_decimal (&text, &digits, &decimals) || decimals > 3)
    return FALSE;

  if (ballast_span_eat (&text, " milliseconds ("))
    unit = MILLISECOND;
  else if (ballast_span_eat (&text, " seconds ("))
    unit = 1000 * MILLISECOND;
  else
    return FALSE;

  for (guint i = 0; i < decimals; i++)
    unit /= 10;
  if (digits > MAX_TIME / unit || !ballast_span_eat_decimal (&text, &share, &share_decimals) ||
      share_decimals != 1 || share > G_MAXINT16 || !ballast_span_starts_with (text, "%)"))
    return FALSE;

  *time = (BallastDyldTime){ TRUE, unit == COARSE_STEP, digits * unit, share };
  return TRUE;
}

static gint64
get_step (BallastDyldTime time)
{
  return time.is_coarse ? COARSE_STEP : FINE_STEP;
}

/* Every part and its share confine the total. FALSE if they contradict each other. */
static gboolean
find_total_range (const BallastDyldTime *lines, gint64 *low, gint64 *high)
{
  *low = lines[BALLAST_DYLD_TOTAL].nanoseconds;
  *high = *low + get_step (lines[BALLAST_DYLD_TOTAL]);
  for (guint i = 0; i < BALLAST_DYLD_N_LINES; i++)
    if (i != BALLAST_DYLD_TOTAL && lines[i].thousandths > 0)
      {
        *low = MAX (*low, lines[i].nanoseconds * 1000 / (lines[i].thousandths + 1));
        *high =
            MIN (*high, (lines[i].nanoseconds + get_step (lines[i])) * 1000 / lines[i].thousandths);
      }

  return *low <= *high;
}

gint64
ballast_dyld_estimate (const BallastDyldTime *lines, BallastDyldTime time)
{
  gint64 low, high;

  if (!time.is_coarse || !find_total_range (lines, &low, &high))
    return time.nanoseconds;

  low = MAX (time.nanoseconds, low * time.thousandths / 1000);
  high = MIN (time.nanoseconds + COARSE_STEP, high * (time.thousandths + 1) / 1000);
  return low <= high ? (low + high) / 2 / FINE_STEP * FINE_STEP : time.nanoseconds;
}

void
ballast_dyld_launch_set_times (BallastDyldLaunch *self,
                               const BallastDyldTime *lines,
                               gboolean are_details)
{
  gint64 times[BALLAST_DYLD_N_LINES], sum = 0, slack;

  for (guint i = 0; i < BALLAST_DYLD_N_LINES; i++)
    times[i] = ballast_dyld_estimate (lines, lines[i]);
  slack = lines[BALLAST_DYLD_TOTAL].is_coarse ? times[BALLAST_DYLD_TOTAL] / 250 : 0;

  /* This is how dyld makes its summary from the same figures. */
  if (are_details)
    {
      times[BALLAST_DYLD_LOADING] -= times[BALLAST_DYLD_PAUSE];
      times[BALLAST_DYLD_REBASE] +=
          times[BALLAST_DYLD_BIND] + times[BALLAST_DYLD_WEAK_BIND] - times[BALLAST_DYLD_REBIND];
      times[BALLAST_DYLD_TOTAL] -= times[BALLAST_DYLD_PAUSE] + times[BALLAST_DYLD_REBIND];
    }

  self->is_whole = TRUE;
  for (guint i = 0; i < BALLAST_DYLD_OTHER; i++)
    {
      self->phases[i] = MAX (times[i], 0);
      self->is_whole &= lines[i].is_stated;
      sum += self->phases[i];
    }

  /* An estimated total is no better than the sum of its parts. */
  self->total = MAX (times[BALLAST_DYLD_TOTAL], 0);
  if (self->is_whole && lines[BALLAST_DYLD_TOTAL].is_coarse && self->total - sum <= slack &&
      sum - self->total <= COARSE_STEP)
    self->total = sum;
  if (lines[BALLAST_DYLD_REBASE].has_wrapped)
    self->total = MAX (self->total, sum);
  if (self->is_whole && self->total - sum > ROUNDING)
    self->phases[BALLAST_DYLD_OTHER] = self->total - sum;
}

/* An image's times over all launches. */
typedef struct
{
  BallastStringId name;
  gint64 stated;
  gint64 fitted; /* scaled down where the images exceed their phase */
} Sum;

/* Gives the time of the phase that is in none of its images. */
static gint64
add_images (const BallastDyldLaunch *launch, GPtrArray *sums, GHashTable *sum_of_name)
{
  const BallastDyldImage *images = (const BallastDyldImage *) (gpointer) launch->images->data;
  gint64 phase = launch->phases[BALLAST_DYLD_INITIALISERS], listed = 0, rest = phase;

  for (guint i = 0; i < launch->images->len; i++)
    listed = ballast_apple_sum (listed, images[i].nanoseconds);

  for (guint i = 0; i < launch->images->len; i++)
    {
      gpointer name = GUINT_TO_POINTER (images[i].name);
      gint64 time = images[i].nanoseconds;
      gint64 fitted = listed > phase ? (gint64) ((__int128) time * phase / listed) : time;
      Sum *sum = g_hash_table_lookup (sum_of_name, name);

      if (sum == NULL)
        {
          sum = g_new0 (Sum, 1);
          g_ptr_array_add (sums, sum);
          g_hash_table_insert (sum_of_name, name, sum);
        }

      *sum = (Sum){ images[i].name, sum->stated + time, sum->fitted + fitted };
      rest -= fitted;
    }

  return rest;
}

static void
add_record (BallastBuilder *builder, guint phase, BallastSpan image, gint64 time)
{
  BallastStringId name = ballast_builder_intern (builder, ballast_span (phases[phase].name));
  BallastStackId stack;

  if (time == 0)
    return;

  stack = ballast_builder_push_id (builder, BALLAST_STACK_ROOT, name);
  if (image.len > 0)
    stack = ballast_builder_push_name (builder, stack, image);

  ballast_builder_describe (builder, name, _ (phases[phase].advice));
  ballast_builder_add_record (builder, stack, &name, &time);
}

static void
add_image (BallastBuilder *builder, const BallastStrings *names, const Sum *sum, guint n_launches)
{
  BallastSpan name = ballast_strings_get_span (names, sum->name);
  BallastStringId id = ballast_builder_intern (builder, name);
  gint64 stated = sum->stated / n_launches;

  add_record (builder, BALLAST_DYLD_INITIALISERS, name, sum->fitted / n_launches);
  if (sum->fitted != sum->stated)
    ballast_builder_add_stated_row (builder, (BallastStatedRow){ id, 0, stated, stated });

  if (ballast_span_starts_with (name, "libMainThreadChecker") ||
      ballast_span_starts_with (name, "libMTLCapture") ||
      ballast_span_starts_with (name, "libBacktraceRecording") ||
      ballast_span_starts_with (name, "libViewDebuggerSupport") ||
      ballast_span_starts_with (name, "libglInterpose"))
    ballast_builder_describe (builder, id,
                              _ ("Xcode inserts this for debugging. It is not there when users "
                                 "launch the app."));
}

void
ballast_dyld_build (BallastBuilder *builder,
                    const BallastDyldLaunch *launches,
                    guint n_launches,
                    const BallastStrings *names)
{
  g_autoptr (GPtrArray) sums = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) sum_of_name = g_hash_table_new (NULL, NULL);
  gint64 own[BALLAST_DYLD_N_PHASES] = { 0 }, total = 0;

  ballast_builder_add_metric (
      builder, "time", n_launches > 1 ? _ ("Mean pre-main time") : _ ("Pre-main time"),
      BALLAST_UNIT_NANOSECONDS,
      n_launches > 1 ? _ ("Time before main(), as the mean of the launches.")
                     : _ ("Time before main()."));
  ballast_builder_add_attribute (builder, "phase", _ ("Phase"), BALLAST_ATTRIBUTE_COLOUR);
  ballast_builder_add_grouping (builder, _ ("Phase"), "stack");

  for (const BallastDyldLaunch *launch = launches; launch < launches + n_launches; launch++)
    {
      total += launch->total;
      for (guint i = 0; i < BALLAST_DYLD_N_PHASES; i++)
        own[i] += i == BALLAST_DYLD_INITIALISERS ? add_images (launch, sums, sum_of_name)
                                                 : launch->phases[i];
    }

  /* dyld lists an image by its share, so a quicker launch lists more, and they are not new. */
  ballast_builder_describe (builder,
                            ballast_builder_intern (builder, ballast_span (BALLAST_UNLISTED)),
                            _ ("Initialisers that are too fast for dyld to list."));
  for (guint i = 0; i < BALLAST_DYLD_N_PHASES; i++)
    add_record (builder, i, ballast_span (i == BALLAST_DYLD_INITIALISERS ? BALLAST_UNLISTED : ""),
                own[i] / n_launches);
  for (guint i = 0; i < sums->len; i++)
    add_image (builder, names, sums->pdata[i], n_launches);

  ballast_builder_declare_total (builder, 0, total / n_launches, ROUNDING);
}
