/* Imports the captures that a review refers to. */

#include "importers/open/ballast-import.h"
#include "importers/review/ballast-review-file.h"

static BallastCapture *
import (const BallastReviewCapture *capture, GCancellable *cancellable, GError **error)
{
  const BallastImportOptions options = {
    .choices = capture->choices,
    .symbol_paths = (const char *const *) capture->symbols,
    .cancellable = cancellable,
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
                               GCancellable *cancellable,
                               GError **error)
{
  BallastCapture *imported = import (capture, cancellable, error);

  if (imported == NULL)
    g_prefix_error (error, "%s: ", capture->label);
  return imported;
}

static void
release (gpointer capture)
{
  g_clear_object (&capture);
}

GPtrArray *
ballast_review_cache_new (void)
{
  return g_ptr_array_new_with_free_func (release);
}

BallastLineup *
ballast_review_import_lineup (const BallastReview *review,
                              const BallastFinding *finding,
                              GPtrArray *cache,
                              GCancellable *cancellable,
                              GError **error)
{
  g_autoptr (BallastLineup) lineup = ballast_lineup_new (finding->n_before, finding->is_series);
  g_autoptr (GPtrArray) imported =
      cache != NULL ? g_ptr_array_ref (cache) : ballast_review_cache_new ();

  while (imported->len < review->captures->len)
    g_ptr_array_add (imported, NULL);

  for (guint i = 0; i < finding->captures->len; i++)
    {
      guint index = g_array_index (finding->captures, guint, i);
      const BallastReviewCapture *capture = review->captures->pdata[index];

      if (imported->pdata[index] == NULL)
        imported->pdata[index] = ballast_review_capture_import (capture, cancellable, error);
      if (imported->pdata[index] == NULL)
        return NULL;

      ballast_lineup_add (lineup, imported->pdata[index], capture->label);
    }

  return g_steal_pointer (&lineup);
}
