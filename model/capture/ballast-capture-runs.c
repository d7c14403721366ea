#include "model/capture/ballast-capture-runs.h"

#include "model/capture/ballast-builder-private.h"

void
ballast_builder_take_run (BallastBuilder *self, BallastCapture *run)
{
  if (self->capture->runs == NULL)
    self->capture->runs = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (self->capture->runs, run);
}

guint
ballast_capture_get_n_runs (BallastCapture *self)
{
  return self->runs != NULL ? self->runs->len : 1;
}

BallastCapture *
ballast_capture_get_run (BallastCapture *self, guint run)
{
  return self->runs != NULL ? self->runs->pdata[run] : self;
}
