/* How far a report can be trusted. */

#include "importers/android/ballast-simpleperf-summary.h"

#include <glib/gi18n.h>

#include "importers/recording/ballast-android-names.h"

/* A share of the events that is too large to pass over in silence. */
#define NOTABLE 0.01

static gint64
get_whole (const BallastSimpleperfBlock *block)
{
  return block->n_events != BALLAST_UNKNOWN ? block->n_events : block->listed;
}

static BallastFigure
format_share (const BallastSimpleperfBlock *block, double events)
{
  gint64 whole = MAX (get_whole (block), 1);

  return ballast_format_share (ballast_simpleperf_take_share (whole, events / (double) whole),
                               whole);
}

static gboolean
is_notable (const BallastSimpleperfBlock *block, double events)
{
  return events > NOTABLE * (double) get_whole (block);
}

/* The most that rounding can have moved the sum of the self column. */
static double
get_column_rounding (const BallastSimpleperfBlock *block)
{
  return block->self_rounding > 0 ? (block->self_rounding + 0.5) * block->rows.len : 0;
}

static void
warn_of_rounding (const BallastSimpleperfBlock *block, double events)
{
  ballast_builder_warn (
      block->builder,
      _ ("Many rows are too small for two decimals: together their rounding comes to %s of the "
         "events. For exact values, report with --raw-period."),
      format_share (block, events).text);
}

void
ballast_simpleperf_undo_rounding_excess (BallastSimpleperfBlock *block)
{
  double excess = -(double) get_whole (block);
  guint32 n_rows = 0;
  gint64 cut;

  for (guint32 i = 0; i < block->rows.len; i++)
    {
      excess += (double) block->rows.items[i].self;
      n_rows += (double) block->rows.items[i].self > block->self_rounding;
    }

  if (!is_notable (block, excess) || excess > block->self_rounding * n_rows)
    return;

  warn_of_rounding (block, excess);
  cut = (gint64) (excess / n_rows);
  for (guint32 i = 0; i < block->rows.len; i++)
    {
      BallastSimpleperfRow *row = &block->rows.items[i];

      if ((double) row->self > block->self_rounding)
        {
          row->total -= row->total == row->self ? cut : 0;
          row->self -= cut;
          block->functions.items[row->function].self -= cut;
        }
    }
}

static void
declare_totals (const BallastSimpleperfBlock *block)
{
  gint64 whole = get_whole (block);
  double rounding = get_column_rounding (block);
  double missing = (double) (whole - ballast_builder_get_listed (block->builder,
                                                                 BALLAST_SIMPLEPERF_METRIC_EVENTS));

  /* Even if rounding lost it, so much needs its place in the picture. */
  if (is_notable (block, missing) && missing <= rounding)
    {
      warn_of_rounding (block, missing);
      rounding = 0;
    }

  /* Functions without rows are weighed by the trees' rounded shares. */
  for (guint32 i = 0; i < block->functions.len; i++)
    if (block->functions.items[i].n_rows == 0)
      rounding += (double) block->functions.items[i].self * 20 * BALLAST_SIMPLEPERF_ROUNDING;

  if (block->n_events != BALLAST_UNKNOWN)
    ballast_builder_declare_total_of_estimates (
        block->builder, BALLAST_SIMPLEPERF_METRIC_EVENTS, whole,
        ballast_simpleperf_take_share (whole, rounding / (double) MAX (whole, 1)));

  if (block->n_samples == BALLAST_UNKNOWN)
    return;
  if (ballast_simpleperf_has (block, BALLAST_SIMPLEPERF_SAMPLES))
    ballast_builder_declare_total (block->builder, BALLAST_SIMPLEPERF_METRIC_SAMPLES,
                                   block->n_samples, 0);
  else
    ballast_builder_declare_total_only (block->builder, BALLAST_SIMPLEPERF_METRIC_SAMPLES,
                                        block->n_samples);
}

static void
set_share (const BallastSimpleperfBlock *block, const char *key, double events)
{
  gint64 whole = MAX (get_whole (block), 1);
  gint64 part = ballast_simpleperf_take_share (whole, events / (double) whole);

  ballast_builder_set_fact (block->builder,
                            (BallastFact){ key, BALLAST_VALUE_SHARE, part, .whole = whole });
}

static void
set_unsymbolised (const BallastSimpleperfBlock *block)
{
  double events = 0;

  for (guint32 i = 0; i < block->functions.len; i++)
    if (ballast_android_is_unsymbolised (
            ballast_builder_get_span (block->builder, block->functions.items[i].name), NULL))
      events += (double) block->functions.items[i].self;

  set_share (block, BALLAST_FACT_UNSYMBOLISED, events);
}

/* The events whose stacks do not reach the start of their thread. The table
 * tells, whatever became of the trees, as long as those starts have rows and names.
 */
static gboolean
count_broken_events (const BallastSimpleperfBlock *block, double *events)
{
  gboolean has_start = FALSE, has_worker_start = FALSE, has_nameless_libc = FALSE;
  double rounding = 0;

  *events = (double) get_whole (block);
  if (!ballast_simpleperf_has (block, BALLAST_SIMPLEPERF_TOTAL) ||
      is_notable (block, *events - (double) block->listed - get_column_rounding (block)))
    return FALSE;

  for (guint32 i = 0; i < block->rows.len; i++)
    {
      const BallastSimpleperfRow *row = &block->rows.items[i];
      BallastSpan name =
          ballast_builder_get_span (block->builder, row->keys[BALLAST_SIMPLEPERF_SYMBOL]);

      has_start |= ballast_android_is_thread_start (name);
      has_worker_start |= ballast_span_is (name, "__start_thread");
      has_nameless_libc |= ballast_span_starts_with (name, "libc.so[+") && row->total > row->self;
      if (ballast_android_is_thread_start (name) || ballast_android_is_kernel_thread_start (name))
        {
          *events -= (double) row->total;
          rounding += block->total_rounding;
        }
    }

  if (*events <= rounding)
    *events = 0;

  /* A stripped libc still names __libc_init, but not __start_thread. */
  return has_start && (has_worker_start || !has_nameless_libc);
}

static gboolean
has_leaves_without_rows (const BallastSimpleperfBlock *block)
{
  for (guint32 i = 0; i < block->functions.len; i++)
    if (block->functions.items[i].n_rows == 0 && block->functions.items[i].self > 0)
      return TRUE;

  return FALSE;
}

static void
warn_of_stacks (const BallastSimpleperfBlock *block)
{
  BallastBuilder *builder = block->builder;

  if (block->has_old_trees)
    ballast_builder_warn (builder,
                          _ ("The stacks are approximate: simpleperf from before 2017 leaves self "
                             "time out of its call graphs. Make the report with a newer NDK."));
  else if (block->is_pruned || has_leaves_without_rows (block))
    ballast_builder_warn (builder,
                          _ ("The stacks are approximate: the call graphs were pruned "
                             "(--percent-limit, --max-stack) or the file was truncated. For exact "
                             "stacks, report with -g --full-callgraph and no limit."));
  else if (block->is_brief && block->is_callee)
    ballast_builder_warn (
        builder, _ ("The stacks are approximate: a brief callee report leaves out the callers of "
                    "some functions. For exact stacks, report with -g --full-callgraph."));
  else if (block->is_brief && is_notable (block, block->lacking_callers))
    ballast_builder_warn (builder,
                          _ ("This brief report does not give the callers for %s of the events. "
                             "For whole stacks, report with -g --full-callgraph."),
                          format_share (block, block->lacking_callers).text);
  else if (is_notable (block, block->misfit))
    ballast_builder_warn (builder,
                          _ ("The stacks are approximate: they differ from the report's own totals "
                             "by up to %s of the events. For exact stacks, report with -g "
                             "--full-callgraph --raw-period and no limit."),
                          format_share (block, block->misfit).text);
}

void
ballast_simpleperf_summarise (const BallastSimpleperfBlock *block)
{
  double broken;

  declare_totals (block);
  if (get_whole (block) == 0 || !ballast_simpleperf_has (block, BALLAST_SIMPLEPERF_SYMBOL))
    return;

  set_unsymbolised (block);
  if (count_broken_events (block, &broken))
    set_share (block, BALLAST_FACT_BROKEN_STACKS, broken);
  else if (block->n_error_callchains > 0 && block->n_samples >= block->n_error_callchains)
    ballast_builder_set_fact (
        block->builder, (BallastFact){ BALLAST_FACT_BROKEN_STACKS, BALLAST_VALUE_LEAST_SHARE,
                                       block->n_error_callchains, .whole = block->n_samples });

  if (block->has_trees)
    warn_of_stacks (block);
  else if (ballast_simpleperf_has (block, BALLAST_SIMPLEPERF_ADDRESS) &&
           ballast_simpleperf_has (block, BALLAST_SIMPLEPERF_TOTAL))
    ballast_builder_warn (
        block->builder,
        _ ("The report has a row for each address, so the total of a recursive function may be too "
           "high. For exact totals, leave vaddr_in_file out of --sort."));
}
