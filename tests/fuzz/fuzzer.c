/* The program around libFuzzer, which leaves alone the options that start with two dashes:
 *
 *   fuzzer --target=ID [LIBFUZZER OPTIONS] CORPUS...
 *
 * Without a target it lists them. It fills and empties the user's cache folder, and so
 * insists on an XDG_CACHE_HOME that does not exist yet.
 */

#include <glib/gstdio.h>
#include <stdint.h>

#include "importers/io/ballast-span.h"
#include "tests/fuzz/fuzz-targets.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* libFuzzer passes nothing from one call to the other. */
static const char *target;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_auto (GStrv) targets = fuzz_list_targets ();
  BallastSpan option = ballast_span (*argc > 1 ? (*argv)[1] : "");

  if (!ballast_span_eat (&option, "--target="))
    {
      for (GStrv name = targets; *name != NULL; name++)
        g_print ("%s\n", *name);
      exit (EXIT_SUCCESS);
    }

  target = option.data;
  if (!g_strv_contains ((const char *const *) targets, target))
    g_error ("There is no target “%s”", target);
  if (g_getenv ("XDG_CACHE_HOME") == NULL || g_mkdir (g_get_user_cache_dir (), 0700) != 0)
    g_error ("XDG_CACHE_HOME must name a folder that is yet to be made");

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  return 0;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  fuzz_target_run (target, (BallastSpan){ (const char *) data, size }, g_get_user_cache_dir ());
  return 0;
}
