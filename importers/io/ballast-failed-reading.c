#include "importers/io/ballast-failed-reading.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"

#define MAX_LENGTH 512

/* Whole phrases, since a log also has the program's own errors, and the tools' mere warnings. */
static const char *const apple_tools[] = { "vmmap",          "heap",      "leaks",
                                           "malloc_history", "footprint", NULL };
static const char *const apple_phrases[] = { " cannot examine process ", " cannot find any ",
                                             ": [fatal] ", ": Unable to find pid ", NULL };
static const char *const openings[] = { "No process found for: ",
                                        "Can't find service: meminfo",
                                        "Failed to parse file /proc/",
                                        "cat: /proc/",
                                        "run-as: ",
                                        "adb: no devices",
                                        "adb: device ",
                                        "error: no devices",
                                        "error: device ",
                                        "curl: (",
                                        "ptrace: ",
                                        NULL };

static gboolean
starts_with_any (BallastSpan line, const char *const *starts)
{
  for (; *starts != NULL; starts++)
    if (line.data[0] == **starts && ballast_span_starts_with (line, *starts))
      return TRUE;

  return FALSE;
}

gboolean
ballast_line_tells_of_failure (BallastSpan line)
{
  if (line.len == 0 || line.len > MAX_LENGTH || !g_ascii_isalpha (line.data[0]))
    return FALSE;
  if (!starts_with_any (line, apple_tools))
    return starts_with_any (line, openings);

  for (const char *const *phrase = apple_phrases; *phrase != NULL; phrase++)
    if (ballast_span_contains (line, *phrase))
      return TRUE;

  return FALSE;
}

GError *
ballast_failed_reading_new (BallastSpan line)
{
  g_autofree char *excerpt = ballast_span_dup_excerpt (line);

  return g_error_new (
      BALLAST_ERROR, BALLAST_ERROR_MALFORMED,
      _ ("The capture failed: “%s”. Check that the program was running and could be reached."),
      excerpt);
}
