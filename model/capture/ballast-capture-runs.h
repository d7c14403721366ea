#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* For a file that measures the same thing several times, such as a log of launches. Its own
 * records are the mean, and each run is a capture with the same metrics, attributes and groupings.
 * A comparison takes the runs in the place of the capture.
 */
void ballast_builder_take_run (BallastBuilder *self, BallastCapture *run);

/* How the importer makes the mean of some of those runs. @left_out has a byte for each. */
typedef struct
{
  void (*build) (BallastBuilder *builder, gconstpointer data, const guint8 *left_out);
  gpointer data;
  GDestroyNotify free_data;
} BallastAverager;

void ballast_builder_take_averager (BallastBuilder *self, BallastAverager averager);

/* A capture of several runs, as if its file lacked those whose byte is set. One must remain. */
BallastCapture *
ballast_capture_dup_without_runs (BallastCapture *self, const guint8 *left_out, GError **error);

/* Any other capture is its own only run. */
guint ballast_capture_get_n_runs (BallastCapture *self);
BallastCapture *ballast_capture_get_run (BallastCapture *self, guint run);

G_END_DECLS
