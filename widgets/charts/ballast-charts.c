#include "widgets/charts/ballast-charts.h"

const BallastChartKind *const ballast_charts[] = {
  &(const BallastChartKind){ "treemap", BALLAST_DRAWS_TREE },
  &(const BallastChartKind){ "flame", BALLAST_DRAWS_TREE },
  &(const BallastChartKind){ "callers", BALLAST_DRAWS_TREE | BALLAST_DRAWS_CALLERS },
  &(const BallastChartKind){ "map", BALLAST_DRAWS_MAP },
  &(const BallastChartKind){ "owners", BALLAST_DRAWS_NEIGHBOURHOOD },
  &(const BallastChartKind){ "trend", BALLAST_DRAWS_SERIES },
  NULL,
};
