#pragma once

#include "model/tree/ballast-grouping.h"

G_BEGIN_DECLS

#define BALLAST_MAX_RUNS 1000

typedef enum
{
  BALLAST_SIDE_A, /* before: the baseline */
  BALLAST_SIDE_B,
  BALLAST_N_SIDES,
} BallastSide;

static inline const char *
ballast_side_get_name (BallastSide side)
{
  return side == BALLAST_SIDE_A ? "A" : "B";
}

/* The captures to compare, borrowed: one or more runs on each side, A's first. */
typedef struct
{
  BallastCapture *captures[BALLAST_N_SIDES * BALLAST_MAX_RUNS];
  guint n_captures;
  guint n_before;
  const char *labels[BALLAST_N_SIDES * BALLAST_MAX_RUNS]; /* NULL where there is none */
} BallastRuns;

static inline BallastSide
ballast_runs_get_side (const BallastRuns *self, guint run)
{
  return run < self->n_before ? BALLAST_SIDE_A : BALLAST_SIDE_B;
}

static inline guint
ballast_runs_count (const BallastRuns *self, BallastSide side)
{
  return side == BALLAST_SIDE_A ? self->n_before : self->n_captures - self->n_before;
}

static inline BallastCapture *
ballast_runs_get_first (const BallastRuns *self, BallastSide side)
{
  return self->captures[side == BALLAST_SIDE_A ? 0 : self->n_before];
}

/* All of A's come before any of B's. Fails past BALLAST_MAX_RUNS. */
gboolean
ballast_runs_add (BallastRuns *self, BallastSide side, BallastCapture *capture, GError **error);
gboolean ballast_runs_equal (const BallastRuns *a, const BallastRuns *b);
gboolean ballast_runs_are_of_one_format (const BallastRuns *self);

/* The metric of each run that stands for @name, or for the default if that is NULL. It is a
 * BALLAST_ERROR_INCOMPARABLE when they measure different events or units.
 */
gboolean ballast_runs_choose_metrics (const BallastRuns *self,
                                      const char *name,
                                      guint *metrics,
                                      GError **error);

/* The levels of each run for @grouping, or the best that they share if that is NULL.
 * @chosen gets the grouping in effect, borrowed.
 */
gboolean ballast_runs_choose_levels (const BallastRuns *self,
                                     const char *grouping,
                                     BallastLevels *levels,
                                     const char **chosen,
                                     GError **error);

/* Whether every run can be grouped so, and it means the same in each. */
gboolean ballast_runs_share_grouping (const BallastRuns *self, const char *grouping);

G_END_DECLS
