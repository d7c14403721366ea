#pragma once

#include "model/compare/ballast-comparison.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_VERDICT_SAME,
  BALLAST_VERDICT_NOISE, /* no more than sampling, or the spread between runs, explains */
  BALLAST_VERDICT_GREW,
  BALLAST_VERDICT_SHRANK,
  BALLAST_VERDICT_NEW,
  BALLAST_VERDICT_GONE,
  BALLAST_VERDICT_UNLISTED, /* absent from a side that was pruned: nobody knows */
} BallastVerdict;

typedef struct
{
  gint64 values[BALLAST_N_SIDES];
  gint64 delta;
  gint64 spreads[BALLAST_N_SIDES]; /* standard deviations; BALLAST_UNKNOWN for a single run */
  gint64 noise;                    /* how large a change chance alone gives 19 times in 20 */
  BallastVerdict verdict;

  /* A run whose figure here is too far from the others to count towards the noise. */
  guint outlier_column; /* 0 without one */
  gint64 outlier_value;
} BallastChange;

/* The change in @values, which has an entry for each column. Only a whole, such
 * as a total, can be new or gone: the self of a function that still exists cannot.
 */
BallastChange
ballast_change_judge (const BallastComparison *comparison, const gint64 *values, gboolean is_whole);

/* The same, at @index of @columns. */
BallastChange ballast_change_at (const BallastComparison *comparison,
                                 gint64 *const *columns,
                                 guint32 index,
                                 gboolean is_whole);

/* What a report left out has not grown or shrunk, whatever its row does. */
static inline BallastChange
ballast_change_of_name (const BallastComparison *comparison,
                        BallastStringId name,
                        BallastChange change)
{
  if ((name == comparison->unlisted || name == comparison->unlisted_callers) && change.delta != 0)
    change.verdict = BALLAST_VERDICT_UNLISTED;

  return change;
}

static inline gboolean
ballast_change_is_real (BallastChange change)
{
  return change.verdict >= BALLAST_VERDICT_GREW && change.verdict <= BALLAST_VERDICT_GONE;
}

/* The sign of a real change; else 0. */
static inline int
ballast_change_get_trend (BallastChange change)
{
  return ballast_change_is_real (change) ? (change.delta > 0 ? 1 : -1) : 0;
}

/* For JSON: "grew", "noise". */
const char *ballast_verdict_get_name (BallastVerdict verdict);

G_END_DECLS
