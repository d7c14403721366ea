#pragma once

#include "model/compare/ballast-pairing.h"

G_BEGIN_DECLS

#define BALLAST_BASIS_TOTAL "total"
#define BALLAST_BASIS_SECOND "second"

/* A side's durations or intervals, in nanoseconds. All are BALLAST_UNKNOWN if one run's is. */
typedef struct
{
  gint64 least, mean, most;
  gboolean vary; /* too much for the mean to stand for them */
} BallastTimes;

/* What puts recordings of unequal length or sampling interval on one footing. */
typedef struct
{
  BallastTimes durations[BALLAST_N_SIDES];
  BallastTimes intervals[BALLAST_N_SIDES];
  gint64 common_interval; /* that samples are counted at; 0 where the intervals agree */

  gboolean has_rates;        /* the metric adds up over time, and each duration is known */
  gboolean durations_differ; /* only with rates */
  gboolean is_per_second;
  gboolean is_chosen;   /* by the user, who knows what was recorded */
  gboolean lacks_rates; /* and the user chose them */
} BallastBasis;

/* @name is one of the two above, or NULL for what the durations call for. */
gboolean ballast_basis_init (BallastBasis *self,
                             const BallastRuns *runs,
                             const guint *metrics,
                             const char *name,
                             GError **error);

/* Takes the durations and intervals from @runs, and leaves the choice as it is. */
void ballast_basis_measure (BallastBasis *self, const BallastRuns *runs);

/* From a run's values to those at the common interval. */
double
ballast_basis_get_interval_factor (const BallastBasis *self, BallastCapture *capture, guint metric);

/* The same, and on to those of one second if that is the basis. */
double ballast_basis_get_factor (const BallastBasis *self, BallastCapture *capture, guint metric);

/* "Samples per second", "Samples at 1.0 ms", or the metric's own label; in brief, "Samples/s". */
char *
ballast_basis_dup_label (const BallastBasis *self, const BallastMetric *metric, gboolean is_brief);

G_END_DECLS
