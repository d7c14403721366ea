/* For each address, llvm-symbolizer prints a name and "file:line:column" for each level
 * of inlining, the outermost last, and then an empty line.
 */

#include <glib/gstdio.h>

#include "importers/io/ballast-span.h"
#include "importers/symbols/ballast-lines.h"

/* The addresses go in a file: they may not fit a command line, and a pipe can raise SIGPIPE. */
static char *
write_addresses (const BallastLine *lines, guint n_lines)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char *path = NULL;
  int descriptor = g_file_open_tmp ("ballast-XXXXXX", &path, NULL);

  if (descriptor < 0)
    return NULL;

  for (guint i = 0; i < n_lines; i++)
    g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x\n", lines[i].address);

  g_close (descriptor, NULL);
  g_file_set_contents_full (path, text->str, (gssize) text->len, G_FILE_SET_CONTENTS_NONE, 0600,
                            NULL);
  return path;
}

static GBytes *
run (const char *path, const char *addresses, GCancellable *cancellable)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *object = g_strconcat ("--obj=", path, NULL);
  g_autofree char *list = g_strconcat ("@", addresses, NULL);
  g_autoptr (GSubprocess) process = NULL;
  GBytes *output = NULL;

  g_subprocess_launcher_unsetenv (launcher, "DEBUGINFOD_URLS");
  g_subprocess_launcher_unsetenv (launcher, "LLVM_SYMBOLIZER_OPTS");
  process = g_subprocess_launcher_spawn (launcher, NULL, "llvm-symbolizer", object,
                                         "--functions=short", "--inlines", list, NULL);
  if (process != NULL &&
      !g_subprocess_communicate (process, NULL, cancellable, &output, NULL, NULL))
    g_subprocess_force_exit (process);

  return output;
}

static void
read_answer (BallastSpan text, BallastLine *line, BallastBuilder *builder)
{
  BallastSpan file, digits;
  gint64 number;

  if (ballast_span_cut_last (text, ":", &text, NULL) &&
      ballast_span_cut_last (text, ":", &file, &digits) &&
      ballast_span_to_count (digits, &number) && !ballast_span_is (file, "??"))
    {
      line->file = ballast_builder_intern (builder, file);
      line->line = MIN (number, G_MAXUINT32);
    }
}

void
ballast_lines_read_with_llvm (const char *path,
                              BallastLine *lines,
                              guint n_lines,
                              BallastBuilder *builder,
                              GCancellable *cancellable)
{
  g_autofree char *addresses = write_addresses (lines, n_lines);
  g_autoptr (GBytes) output = NULL;
  BallastSpan rest = { "", 0 }, text, last = { "", 0 };

  if (addresses == NULL)
    return;

  output = run (path, addresses, cancellable);
  g_unlink (addresses);
  if (output != NULL)
    rest.data = g_bytes_get_data (output, &rest.len);

  for (guint i = 0; i < n_lines && ballast_span_next_line (&rest, &text); last = text)
    if (text.len == 0)
      read_answer (last, &lines[i++], builder);
}
