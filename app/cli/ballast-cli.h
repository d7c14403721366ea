#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Sets the locale and the language, and gives the arguments as GLib's file name encoding has them.
 */
GStrv ballast_cli_dup_arguments (char **argv);

/* Whether @arguments ask for a command, help or the version, and not for the window. */
gboolean ballast_cli_handles (GStrv arguments);

/* Gives the exit status. */
int ballast_cli_run (GStrv arguments);

/* From here on, a failed allocation ends the program with a message, and status 1. */
void ballast_cli_handle_lack_of_memory (void);

G_END_DECLS
