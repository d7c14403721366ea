#include "app/cli/ballast-cli.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/cli/ballast-command.h"
#include "model/base/ballast-memory-guard.h"

static const BallastCommand *const commands[] = {
  &ballast_command_info,   &ballast_command_insights, &ballast_command_top,
  &ballast_command_why,    &ballast_command_diff,     &ballast_command_leaks,
  &ballast_command_export, &ballast_command_report,   &ballast_command_formats,
};

static void
set_up_language (void)
{
  const char *folder = g_getenv ("BALLAST_LOCALE_DIR");

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : BALLAST_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

GStrv
ballast_cli_dup_arguments (char **argv)
{
  set_up_language ();

#ifdef G_OS_WIN32
  return g_win32_get_command_line ();
#else
  return g_strdupv (argv);
#endif
}

static const BallastCommand *
find_command (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_strcmp0 (commands[i]->name, name) == 0)
      return commands[i];

  return NULL;
}

static gboolean
asks_for_help (const char *argument)
{
  return argument != NULL &&
         g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, argument);
}

gboolean
ballast_cli_handles (GStrv arguments)
{
  return find_command (arguments[1]) != NULL || asks_for_help (arguments[1]) ||
         g_strcmp0 (arguments[1], "--version") == 0;
}

static char *
dup_overview (void)
{
  GString *text = g_string_new (_ ("Ballast shows where memory and CPU time went.\n\nUsage:\n"));

  g_string_append_printf (text, "  ballast %-28s%s\n", "[CAPTURE...]", _ ("Open the window"));
  g_string_append_printf (text, "  ballast %-28s%s\n", "--example",
                          _ ("Open the window on the examples"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  ballast %-9s%-18s %s\n", commands[i]->name,
                            commands[i]->operands, _ (commands[i]->summary));
  g_string_append (
      text, _ ("\nA CAPTURE is a file, a folder that is one capture, or - for standard input.\n"
               "Run \"ballast COMMAND --help\" for a command's options.\n"));

  return g_string_free (text, FALSE);
}

static int
print (const char *text)
{
  if (fputs (text, stdout) >= 0 && fflush (stdout) == 0)
    return BALLAST_EXIT_DONE;

  ballast_complain (_ ("Could not write the output: %s"), g_strerror (errno));
  return BALLAST_EXIT_FAILED;
}

/* Importers report a lack of memory as an error, but trees and tables use GLib's allocators,
 * which abort.
 */
static void
log_or_exit (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (ballast_guard_catch (level, message))
    {
      (void) fputs (_ ("ballast: There is not enough memory for this capture. Close other "
                       "programs, or record a shorter one.\n"),
                    stderr);
      _Exit (BALLAST_EXIT_FAILED);
    }

  g_log_default_handler (domain, level, message, NULL);
}

void
ballast_cli_handle_lack_of_memory (void)
{
  g_log_set_default_handler (log_or_exit, NULL);
}

int
ballast_cli_run (GStrv arguments)
{
  const BallastCommand *command = find_command (arguments[1]);
  g_autofree char *overview = NULL;

  /* The order of a folder's captures decides what grows, so it is the same for everyone. */
  (void) setlocale (LC_COLLATE, "C");

  if (command != NULL)
    return ballast_invocation_run (command, arguments + 1);

  if (g_strcmp0 (arguments[1], "--version") == 0)
    return print ("ballast " BALLAST_VERSION "\n");

  overview = dup_overview ();
  if (asks_for_help (arguments[1]))
    return print (overview);

  if (arguments[1] != NULL)
    ballast_complain (_ ("There is no command “%s”."), arguments[1]);
  (void) fputs (overview, stderr);
  return BALLAST_EXIT_USAGE;
}
