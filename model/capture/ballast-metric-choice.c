#include "model/capture/ballast-metric-choice.h"

#include "model/capture/ballast-builder-private.h"

void
ballast_builder_set_charged_metric (BallastBuilder *self, guint metric)
{
  self->capture->charged_metric = metric;
}

void
ballast_builder_set_live_metric (BallastBuilder *self, guint metric)
{
  self->capture->live_metric = metric;
}

const char *
ballast_capture_name_metric (BallastCapture *self, BallastPurpose purpose, const char *wanted)
{
  if (ballast_metric_is_named (wanted))
    return wanted;
  if (wanted == NULL && purpose != BALLAST_PURPOSE_CAPTURE && self->charged_metric != BALLAST_NONE)
    return self->metrics[self->charged_metric].name;
  if (purpose == BALLAST_PURPOSE_SERIES && self->live_metric != BALLAST_NONE)
    return self->metrics[self->live_metric].name;

  return self->metrics[self->default_metric].name;
}
