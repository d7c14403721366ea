#pragma once

#include "model/capture/ballast-launch.h"
#include "model/compare/ballast-run-choice.h"

G_BEGIN_DECLS

/* A run's figures, or their mean over a side. */
typedef struct
{
  gint64 value;
  gint64 phases[BALLAST_N_PHASES]; /* only for BALLAST_DRAWS_LAUNCHES */
} BallastRunFigures;

typedef struct
{
  guint first, n_runs, n_counted;
  const char *label; /* of the one capture that holds them all, or NULL */

  /* Of those that count. */
  gint64 median;
  BallastRunFigures mean;
} BallastSheetSide;

/* Each run of a comparison or of a single log, which is side B, whether it counts or not. */
typedef struct
{
  GArray *entrants;
  BallastRunFigures *figures; /* by entrant */
  GPtrArray *labels;          /* by given capture; any may be NULL */
  BallastSheetSide sides[BALLAST_N_SIDES];
  BallastMetric metric;
  gint64 budget; /* in that metric, where the figures are of whole launches; else 0 */
} BallastRunSheet;

/* The figures are still to be filled in, and then summed up. */
BallastRunSheet *ballast_run_sheet_new (GArray *entrants, const BallastRuns *given);
void ballast_run_sheet_sum_up (BallastRunSheet *self);
void ballast_run_sheet_free (BallastRunSheet *self);

static inline const BallastEntrant *
ballast_run_sheet_get (const BallastRunSheet *self, guint run)
{
  return &g_array_index (self->entrants, BallastEntrant, run);
}

static inline BallastSide
ballast_run_sheet_get_first_side (const BallastRunSheet *self)
{
  return ballast_run_sheet_get (self, 0)->side;
}

G_END_DECLS
