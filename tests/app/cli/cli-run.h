#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Runs the command line as a user would: in a scratch folder, with no display, under LC_ALL=C. */
typedef struct
{
  char *folder;
  GSubprocessLauncher *launcher;
  const char *shell_prefix; /* a shell command to run first, such as "ulimit -f 1" */

  /* Of the latest run. */
  GBytes *output;
  char *out, *err;
  JsonNode *json;
} Cli;

typedef void (*CliTest) (Cli *cli, gconstpointer data);

void cli_add_test (const char *path, CliTest test);
void cli_add_data_test (const char *path, gconstpointer data, CliTest test);

/* Later runs get so many MiB and half a minute of CPU time, where that can be enforced. */
void cli_cap (Cli *self, guint n_mebibytes);

/* @command is split into arguments as a shell would. @input may be NULL. */
void cli_run (Cli *self, const char *command, const char *input, int expected_status);

/* Adds --json, and expects status 0 and an object. */
JsonObject *cli_run_json (Cli *self, const char *command, const char *input);

/* Expects @status, @part on standard error, and nothing on standard output. */
void cli_assert_fails (Cli *self, const char *command, int status, const char *part);

/* @expected is the total, then ", name self total" for each row. */
void cli_assert_top (Cli *self, const char *arguments, const char *input, const char *expected);

/* Names are relative to the folder. A @size of -1 means up to the terminator. */
void cli_write (Cli *self, const char *name, const char *data, gssize size);

/* A gzip file of @head, @n_mebibytes of @piece over and over, and @tail. */
void cli_write_inflating (Cli *self,
                          const char *name,
                          const char *head,
                          const char *piece,
                          guint n_mebibytes,
                          const char *tail);
void cli_copy_fixture (Cli *self, const char *fixture, const char *name);
void cli_assert_file (Cli *self, const char *name, const char *expected);

/* Skips the test and gives FALSE when there is no POSIX shell. */
gboolean cli_need_shell (void);

void assert_contains (const char *text, const char *part);

G_END_DECLS
