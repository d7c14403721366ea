#include "importers/open/ballast-import.h"

#include "importers/ballast-folder.h"
#include "importers/ballast-unreadable.h"
#include "importers/symbols/ballast-elf.h"
#include "importers/symbols/ballast-offset-frames.h"
#include "importers/symbols/ballast-symbol-files.h"

static const BallastImportOptions no_options = { 0 };

/* Every line of such a file would be taken as part of the first. */
static gboolean
check_line_endings (BallastInput *input, GError **error)
{
  BallastSpan head = ballast_span_trim_end (ballast_input_peek (input, BALLAST_HEAD_SIZE));

  if (ballast_span_contains (head, "\n") || !ballast_span_contains (head, "\r") ||
      !g_utf8_validate (head.data, (gssize) MIN (head.len, 256), NULL))
    return TRUE;

  return ballast_input_fail (
      input, error,
      _ ("the lines end in a carriage return alone. Save the file with LF or CRLF line endings."));
}

static BallastCapture *
read_capture (BallastInput *input, GError **error)
{
  const BallastImportOptions *options = ballast_input_get_options (input);
  g_autoptr (BallastBuilder) builder = NULL;
  const BallastImporter *importer;

  if (ballast_span_is (ballast_input_peek (input, strlen (BALLAST_ELF_MAGIC)), BALLAST_ELF_MAGIC))
    {
      ballast_refuse_symbols (error);
      return NULL;
    }
  if (!check_line_endings (input, error))
    return NULL;

  importer = options->format != NULL ? ballast_find_format (options->format, error)
                                     : ballast_detect_format (input, error);
  if (importer == NULL)
    return NULL;

  builder = ballast_importer_parse (importer, input, error);
  if (builder == NULL)
    return NULL;

  ballast_symbol_paths_check (options->symbol_paths, builder);
  ballast_offset_frames_resolve (input, builder);
  return ballast_importer_finish (input, builder, error);
}

static BallastCapture *
import (BallastInput *input, GError **error)
{
  const char *hint = ballast_explain_pasting (ballast_input_peek (input, BALLAST_HEAD_SIZE));
  g_autoptr (GError) failure = NULL;
  BallastCapture *capture = read_capture (input, &failure);

  if (hint != NULL && (g_error_matches (failure, BALLAST_ERROR, BALLAST_ERROR_UNKNOWN_FORMAT) ||
                       g_error_matches (failure, BALLAST_ERROR, BALLAST_ERROR_MALFORMED)))
    g_set_error (error, failure->domain, failure->code, "%s %s", failure->message, hint);
  else if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));

  return capture;
}

BallastCapture *
ballast_import_stream (GInputStream *stream, const BallastImportOptions *options, GError **error)
{
  g_autoptr (BallastInput) input =
      ballast_input_new (stream, options != NULL ? options : &no_options, error);

  return input != NULL ? import (input, error) : NULL;
}

BallastCapture *
ballast_import_file (GFile *file, const BallastImportOptions *options, GError **error)
{
  g_autoptr (GFile) found = NULL;
  g_autoptr (BallastInput) input = NULL;

  if (options == NULL)
    options = &no_options;

  found = ballast_file_is_folder (file) ? ballast_import_find_in_folder (file, options, error)
                                        : g_object_ref (file);
  input = found != NULL ? ballast_input_open (found, options, error) : NULL;
  return input != NULL ? import (input, error) : NULL;
}
