#pragma once

#include "model/compare/ballast-pairing.h"

G_BEGIN_DECLS

typedef enum
{
  /* Of a comparison. */
  BALLAST_CAVEAT_OUTLIER, /* run @number of @side, which may have a @name, is left out at @amount */
  BALLAST_CAVEAT_MORE_OUTLIERS, /* @number are left out beyond those named */
  BALLAST_CAVEAT_SHARES,
  BALLAST_CAVEAT_NO_RATES,      /* a comparison per second was asked for, and cannot be had */
  BALLAST_CAVEAT_MIXED_FORMATS, /* with @formats and @metrics */
  BALLAST_CAVEAT_PRUNED_SIDE,

  /* Of a series. */
  BALLAST_CAVEAT_FEW_POINTS,
  BALLAST_CAVEAT_SEVERAL_PROCESSES,
  BALLAST_CAVEAT_PRUNED,
  BALLAST_CAVEAT_COUNTS_FREED,
  BALLAST_CAVEAT_BATCH_JOB,
  BALLAST_CAVEAT_UNDECIDED, /* @name is the fastest of what rose too unevenly */
  BALLAST_CAVEAT_TOO_MANY,  /* of @amount suspects, only @number are listed */
  BALLAST_CAVEAT_HOW_TAKEN, /* @name is what the importer says of the moments */
  BALLAST_CAVEAT_TEARDOWN,

  /* Of the gauge @name, which went from @before to @after. */
  BALLAST_CAVEAT_COUNT_CHANGED,
  BALLAST_CAVEAT_COUNT_GROWS,
  BALLAST_CAVEAT_COUNT_STAYS,
  BALLAST_CAVEAT_UNATTRIBUTED, /* a footprint, and @amount of that is in no row */
} BallastCaveatKind;

/* What to know beside the figures of a comparison or a series, which owns what this points to. */
typedef struct
{
  BallastCaveatKind kind;
  const char *name;
  gint64 before, after, amount;
  const BallastMetric *metric; /* of an outlier's amount */
  BallastSide side;
  guint number;
  const char *formats[BALLAST_N_SIDES], *metrics[BALLAST_N_SIDES];
} BallastCaveat;

static inline void
ballast_add_caveat (GArray *caveats, BallastCaveat caveat)
{
  g_array_append_val (caveats, caveat);
}

G_END_DECLS
