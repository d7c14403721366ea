#pragma once

#include "model/compare/ballast-change.h"
#include "model/tree/ballast-rows.h"

G_BEGIN_DECLS

#define BALLAST_MAX_CAUSES 5

/* The name of an explanation's last part, in JSON too. */
#define BALLAST_THE_REST "(the rest)"

typedef struct
{
  BallastStringId name;
  gint64 delta;
  BallastStringId caller; /* the one of several under which nearly all of it happened, or empty */
} BallastCause;

/* What changed in the part of a comparison that is in view. It never changes. */
typedef struct
{
  BallastChange whole;
  BallastChange recorded; /* the whole in base units, and never per second; it has no noise */
  BallastMetric recorded_metric;
  gint64 grew;         /* the sums of the rows' changes, apart */
  gint64 shrank;       /* not above 0 */
  double matched;      /* the share of both sides' weight whose name both have */
  gboolean are_unlike; /* neither capture finds much of itself in the other */

  BallastCause causes[BALLAST_MAX_CAUSES];
  guint n_causes;
  gint64 rest; /* with the causes, exactly whole.delta */

  /* By column and row, what the table shows beside the totals: the selves, or with
   * @charges_callers each function's own allocations, the allocators' included.
   */
  gint64 *own[BALLAST_MAX_COLUMNS];
  gboolean charges_callers;
  GArray *order;   /* the rows that weigh something, largest change first */
  guint n_changed; /* how many of them come before the unchanged */

  BallastRows *rows;
  gint64 *charged[BALLAST_MAX_COLUMNS];
} BallastExplanation;

/* @top and @included are those of @rows; @whole has each column's total. */
BallastExplanation *ballast_explanation_new (const BallastComparison *comparison,
                                             const BallastTree *tree,
                                             BallastNodeId top,
                                             const guint8 *included,
                                             BallastRows *rows,
                                             const gint64 *whole,
                                             gboolean are_owners);
BallastExplanation *ballast_explanation_ref (BallastExplanation *self);
void ballast_explanation_unref (BallastExplanation *self);

/* The change in a row's own figure, which is new, gone or unlisted when its total is. */
BallastChange ballast_explanation_judge_row (const BallastExplanation *self,
                                             const BallastComparison *comparison,
                                             guint32 row);

/* Replaces the figures of @rows by those that the files state. FALSE if there are none. */
gboolean ballast_comparison_apply_stated_rows (const BallastComparison *comparison,
                                               BallastRows *rows);

G_END_DECLS
