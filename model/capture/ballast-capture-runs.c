#include "model/capture/ballast-capture-runs.h"

#include "model/capture/ballast-builder-private.h"

void
ballast_builder_take_run (BallastBuilder *self, BallastCapture *run)
{
  if (self->capture->runs == NULL)
    self->capture->runs = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (self->capture->runs, run);
}

static void
free_averager (gpointer data)
{
  BallastAverager *averager = data;

  averager->free_data (averager->data);
  g_free (averager);
}

void
ballast_builder_take_averager (BallastBuilder *self, BallastAverager averager)
{
  self->capture->averager = g_memdup2 (&averager, sizeof averager);
  self->capture->free_averager = free_averager;
}

BallastCapture *
ballast_capture_dup_without_runs (BallastCapture *self, const guint8 *left_out, GError **error)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new (self->format);
  const BallastAverager *averager = self->averager;

  averager->build (builder, averager->data, left_out);
  *ballast_builder_get_origin (builder) = self->origin;
  for (guint i = 0; i < self->warnings->len; i++)
    ballast_builder_warn (builder, "%s", (const char *) self->warnings->pdata[i]);
  for (guint run = 0; run < self->runs->len; run++)
    if (!left_out[run])
      ballast_builder_take_run (builder, g_object_ref (self->runs->pdata[run]));

  return ballast_builder_finish (builder, error);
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
