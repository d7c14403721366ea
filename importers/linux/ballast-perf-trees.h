#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* A row of "perf report". Its figures are events. */
typedef struct
{
  BallastFrame frame;
  BallastStringId texts[2]; /* its attributes */
  double self;
  double total;
  gint64 n_samples;
} BallastPerfRow;

/* The rows of a report and the trees under them, which give the callers of each row's self. */
typedef struct _BallastPerfTrees BallastPerfTrees;

/* @n_events is what 100% stands for. When a report is sorted by symbol first, a tree
 * with one root @omits_root.
 */
BallastPerfTrees *ballast_perf_trees_new (BallastInput *input,
                                          BallastBuilder *builder,
                                          double n_events,
                                          gboolean omits_root);
void ballast_perf_trees_free (BallastPerfTrees *self);

void ballast_perf_trees_add_row (BallastPerfTrees *self, const BallastPerfRow *row);

/* Adds to the latest row's tree. FALSE if @line is not drawn as perf draws trees. */
gboolean ballast_perf_trees_read_line (BallastPerfTrees *self, BallastSpan line);

/* Forgets the trees, and keeps the rows. */
void ballast_perf_trees_discard (BallastPerfTrees *self);
gboolean ballast_perf_trees_is_empty (const BallastPerfTrees *self);

/* Adds the records of one or more @tables, with the metrics events and samples, and warns of what
 * is approximate.
 */
void ballast_perf_trees_add_records (const GPtrArray *tables, gboolean has_totals);

/* Takes a percentage such as "12.34%", as a fraction. */
gboolean ballast_perf_eat_share (BallastSpan *text, double *share);

/* Takes " (inlined)" off the end of @name, and says whether it was there. */
gboolean ballast_perf_strip_inlined (BallastSpan *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastPerfTrees, ballast_perf_trees_free)

G_END_DECLS
