/* Imports the captures that a review refers to. */

#include "importers/review/ballast-review-captures.h"

#include "importers/open/ballast-import.h"

static BallastCapture *
import (const BallastReviewCapture *capture,
        BallastNames *found_names,
        GCancellable *cancellable,
        GError **error)
{
  const BallastImportOptions options = {
    .choices = capture->choices,
    .symbol_paths = (const char *const *) capture->symbols,
    .cancellable = cancellable,
    .found_names = found_names,
  };
  g_autoptr (GInputStream) stream = NULL;
  g_autofree char *place = NULL;

  if (capture->text != NULL)
    {
      stream = g_memory_input_stream_new_from_bytes (capture->text);
      return ballast_import_stream (stream, &options, error);
    }
  if (capture->presence != BALLAST_PRESENCE_MISSING)
    return ballast_import_file (capture->file, &options, error);

  place = g_file_get_parse_name (capture->file);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("The capture is missing. Put it at %s or beside the review."), place);
  return NULL;
}

BallastCapture *
ballast_review_capture_import (const BallastReviewCapture *capture,
                               BallastNames *found_names,
                               GCancellable *cancellable,
                               GError **error)
{
  BallastCapture *imported = import (capture, found_names, cancellable, error);

  if (imported == NULL)
    g_prefix_error (error, "%s: ", capture->label);
  return imported;
}
