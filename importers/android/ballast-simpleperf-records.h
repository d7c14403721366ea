#pragma once

#include "importers/android/ballast-simpleperf-block.h"

G_BEGIN_DECLS

/* The metrics, which the builder must have in this order. */
enum
{
  BALLAST_SIMPLEPERF_METRIC_EVENTS,
  BALLAST_SIMPLEPERF_METRIC_SAMPLES,
  BALLAST_SIMPLEPERF_N_METRICS,
};

/* Gives the builder its attributes, groupings, records and stated rows. */
void ballast_simpleperf_add_records (BallastSimpleperfBlock *block);

G_END_DECLS
