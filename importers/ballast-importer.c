#include "importers/ballast-importer.h"

#include "model/capture/ballast-moments.h"

BallastBuilder *
ballast_importer_parse (const BallastImporter *self, BallastInput *input, GError **error)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new (self->id);
  g_autoptr (GError) parse_error = NULL;

  ballast_input_set_builder (input, builder);

  /* When the builder failed, its error is the cause of the parser's. */
  if ((!self->parse (input, builder, &parse_error) ||
       !ballast_input_finish (input, &parse_error)) &&
      !ballast_builder_has_failed (builder))
    {
      g_propagate_error (error, g_steal_pointer (&parse_error));
      return NULL;
    }

  return g_steal_pointer (&builder);
}

/* A choice that the capture never offered would otherwise be ignored in silence. */
static gboolean
check_choices (BallastCapture *capture, GHashTable *wanted, GError **error)
{
  GHashTableIter iter;
  gpointer option, value;

  g_hash_table_iter_init (&iter, wanted);
  while (g_hash_table_iter_next (&iter, &option, &value))
    {
      const BallastChoice *choice = ballast_capture_find_choice (capture, option);
      g_autofree char *offered = NULL;

      if (g_str_equal (option, BALLAST_MOMENT_OPTION) ||
          (choice != NULL && g_strv_contains ((const char *const *) choice->values, value)))
        continue;

      offered = choice != NULL ? g_strjoinv (", ", choice->values) : g_strdup (_ ("none"));
      return ballast_fail (error, BALLAST_ERROR_OPTION,
                           _ ("This capture has no %s “%s”. It has: %s."), (char *) option,
                           (char *) value, offered);
    }

  return TRUE;
}

BallastCapture *
ballast_importer_finish (BallastInput *input, BallastBuilder *builder, GError **error)
{
  const BallastImportOptions *options = ballast_input_get_options (input);
  g_autoptr (BallastCapture) capture = NULL;

  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;

  capture = ballast_builder_finish (builder, error);
  if (capture == NULL ||
      (options->choices != NULL && !check_choices (capture, options->choices, error)))
    return NULL;

  return ballast_capture_choose_moment (
      capture, ballast_input_get_choice (input, BALLAST_MOMENT_OPTION), error);
}
