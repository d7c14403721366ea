/* What is worked out once the last record is in. */

#include "model/base/ballast-sort.h"
#include "model/capture/ballast-builder-private.h"
#include "model/capture/ballast-interpreter.h"
#include "model/capture/ballast-samples.h"
#include "model/capture/ballast-unnamed.h"

static void
name_libraries (BallastBuilder *self)
{
  BallastCapture *capture = self->capture;

  for (guint32 i = 0; i < capture->stacks.frames.len; i++)
    {
      BallastStringId module = capture->stacks.frames.items[i].module;
      const char *path, *slash;

      if (module == BALLAST_STRING_EMPTY ||
          g_hash_table_contains (capture->libraries, GUINT_TO_POINTER (module)))
        continue;

      path = ballast_strings_get (capture->strings, module);
      slash = strrchr (path, '/');
      g_hash_table_insert (
          capture->libraries, GUINT_TO_POINTER (module),
          GUINT_TO_POINTER (slash != NULL && slash[1] != '\0'
                                ? ballast_builder_intern (self, ballast_span (slash + 1))
                                : module));
    }
}

static void
look_for_interpreter (BallastCapture *capture)
{
  for (guint32 i = 0; i < capture->stacks.frames.len && !capture->has_interpreter_frames; i++)
    capture->has_interpreter_frames = ballast_name_is_interpreter (
        ballast_strings_get (capture->strings, capture->stacks.frames.items[i].name));
}

BallastCapture *
ballast_builder_finish (BallastBuilder *self, GError **error)
{
  BallastCapture *capture = self->capture;
  guint32 n_unnamed;

  ballast_builder_list_unnamed (self, &n_unnamed);
  name_libraries (self);
  look_for_interpreter (capture);
  if (self->error == NULL)
    ballast_builder_settle_totals (self);
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return NULL;
    }

  g_assert (capture->n_metrics > 0 && capture->groupings->len > 0);

  ballast_builder_close_warnings (self);
  ballast_builder_settle_tracks (self);
  if (capture->regions.len > 1)
    qsort (capture->regions.items, capture->regions.len, sizeof (BallastRegion),
           ballast_compare_keys);
  if (capture->blocks.len > 1)
    qsort (capture->blocks.items, capture->blocks.len, sizeof (BallastBlock), ballast_compare_keys);

  ballast_stacks_freeze (&capture->stacks);
  return g_steal_pointer (&self->capture);
}
