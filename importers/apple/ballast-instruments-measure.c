#include "importers/apple/ballast-instruments.h"

void
ballast_instruments_add_metric (BallastBuilder *builder, BallastInstrumentsMeasure measure)
{
  if (measure == BALLAST_INSTRUMENTS_TIME)
    ballast_builder_add_metric (builder, "time", _ ("Time"), BALLAST_UNIT_NANOSECONDS);
  else if (measure == BALLAST_INSTRUMENTS_CYCLES)
    ballast_builder_add_metric (builder, "cycles", _ ("CPU cycles"), BALLAST_UNIT_COUNT);
  else
    ballast_builder_add_metric (builder, "bytes", _ ("Bytes"), BALLAST_UNIT_BYTES);
}
