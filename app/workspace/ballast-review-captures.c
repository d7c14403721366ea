/* Imports the captures that a review refers to. */

#include "app/workspace/ballast-review-captures.h"

#include <glib/gi18n.h>

static BallastReading *
load (const BallastReviewCapture *capture,
      BallastShelf *shelf,
      gboolean wants_names,
      GCancellable *cancellable)
{
  g_autoptr (BallastLoad) job = ballast_load_new ((BallastLoad){
      .file = capture->text == NULL ? g_object_ref (capture->file) : NULL,
      .stream = capture->text != NULL ? g_memory_input_stream_new_from_bytes (capture->text) : NULL,
      .choices = g_hash_table_ref (capture->choices),
      .symbols = g_strdupv (capture->symbols),
      .shelf = shelf != NULL ? g_object_ref (shelf) : NULL,
      .is_reviewable = wants_names,
  });
  g_autoptr (GPtrArray) readings = ballast_load_run (job, cancellable);

  return g_ptr_array_steal_index (readings, 0);
}

BallastCapture *
ballast_review_capture_import (const BallastReviewCapture *capture,
                               BallastShelf *shelf,
                               BallastNames *found_names,
                               GCancellable *cancellable,
                               GError **error)
{
  g_autoptr (BallastReading) reading = NULL;

  if (capture->text == NULL && capture->presence == BALLAST_PRESENCE_MISSING)
    {
      g_autofree char *place = g_file_get_parse_name (capture->file);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("The capture is missing. Put it at %s or in the review's folder."), place);
      g_prefix_error (error, "%s: ", capture->label);
      return NULL;
    }

  reading = load (capture, shelf, found_names != NULL, cancellable);
  if (found_names != NULL)
    ballast_names_add_all (found_names, reading->names);
  if (reading->error != NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&reading->error), "%s: ", capture->label);
  return g_steal_pointer (&reading->capture);
}
