/* Runs one of Apple's tools and imports its report from the pipe, so nothing is written. */

#include "importers/apple/ballast-memgraph-tools.h"

#include "importers/apple/ballast-memgraph-reports.h"

#define MAX_COMPLAINT 400

typedef struct
{
  GInputStream *stream;
  GCancellable *cancellable;
} Pipe;

gboolean
ballast_memgraph_can_run_tools (BallastInput *input)
{
  GFile *file = ballast_input_get_file (input);
  BallastSpan magic = ballast_input_peek (input, strlen ("bplist00"));
  g_autofree char *vmmap = NULL;

  if (file != NULL && g_file_peek_path (file) != NULL &&
      (ballast_span_is (magic, "bplist00") || ballast_span_is (magic, "MEMGRAPH")))
    vmmap = g_find_program_in_path ("vmmap");

  return vmmap != NULL;
}

/* Reads to the end, since a tool stops at a full pipe. Gives the start of the text. */
static gpointer
drain (gpointer data)
{
  const Pipe *pipe = data;
  GString *start = g_string_new (NULL);
  char buffer[4096];
  gssize n_read;

  while ((n_read = g_input_stream_read (pipe->stream, buffer, sizeof buffer, pipe->cancellable,
                                        NULL)) > 0)
    g_string_append_len (start, buffer, MIN (n_read, MAX_COMPLAINT - (gssize) start->len));

  return g_strstrip (g_strdelimit (g_string_free (start, FALSE), "\r\n", ' '));
}

/* leaks exits with 1 when it finds some. */
static gboolean
has_succeeded (GSubprocess *process, const char *tool)
{
  return g_subprocess_get_if_exited (process) &&
         g_subprocess_get_exit_status (process) <= (g_str_equal (tool, "leaks") ? 1 : 0);
}

BallastCapture *
ballast_memgraph_run_tool (const BallastImporter *tool,
                           const char *const *argv,
                           GCancellable *cancellable,
                           GError **error)
{
  const BallastImportOptions options = { .cancellable = cancellable };
  g_autoptr (GSubprocess) process = g_subprocess_newv (
      argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
  g_autoptr (GInputStream) report = NULL;
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (GError) import_error = NULL;
  g_autofree char *complaint = NULL;
  g_autofree char *printable = NULL;
  Pipe output, errors;
  GThread *listener;

  if (process == NULL)
    return NULL;

  output = (Pipe){ g_subprocess_get_stdout_pipe (process), cancellable };
  errors = (Pipe){ g_subprocess_get_stderr_pipe (process), cancellable };
  listener = g_thread_new ("tool-errors", drain, &errors);

  /* Importing closes its stream, which would kill a tool that has more to say. */
  report = g_buffered_input_stream_new (output.stream);
  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (report), FALSE);
  capture = ballast_memgraph_read_report (ballast_input_new (report, &options, &import_error), tool,
                                          &import_error);
  g_free (drain (&output));
  complaint = g_thread_join (listener);

  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      !g_subprocess_wait (process, cancellable, error))
    {
      g_subprocess_force_exit (process);
      return NULL;
    }
  if (capture != NULL && has_succeeded (process, argv[0]))
    return g_steal_pointer (&capture);

  printable = ballast_dup_printable (ballast_span (complaint));
  if (complaint[0] != '\0')
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_MALFORMED,
                 _ ("It failed, saying “%s”. Run it in a terminal to see more."), printable);
  else if (import_error != NULL)
    g_propagate_error (error, g_steal_pointer (&import_error));
  else
    g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_MALFORMED,
                         _ ("It failed without a message. Run it in a terminal to see why."));
  return NULL;
}
