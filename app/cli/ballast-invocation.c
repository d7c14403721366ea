#include <errno.h>
#include <stdio.h>

#include "app/cli/ballast-command.h"
#include "app/workspace/ballast-review-bundle.h"
#include "model/capture/ballast-moments.h"

#ifdef G_OS_WIN32
#include <fcntl.h>
#include <io.h>
#endif

#define DEFAULT_LIMIT 20

static void
add_choice (BallastInvocation *self, const char *option, char *value)
{
  if (value != NULL)
    g_hash_table_insert (self->choices, (gpointer) option, value);
}

/* A report's commands name what a review has packed as if the review were a folder. */
static void
unpack_paths (BallastInvocation *self, GStrv paths)
{
  for (; paths != NULL && *paths != NULL; paths++)
    {
      const char *entry = g_strrstr (*paths, "/captures/");
      gsize length = entry != NULL ? entry - *paths + strcspn (entry, "#") : strlen (*paths);
      g_autofree char *file = g_strndup (*paths, length);
      char *unpacked = ballast_review_bundle_resolve (file);
      g_autofree char *with_member = g_strconcat (unpacked, *paths + length, NULL);

      if (unpacked == NULL)
        continue;

      g_hash_table_insert (self->packed_paths, unpacked, g_steal_pointer (&file));
      ballast_text_set (paths, with_member);
    }
}

/* GOption would take the operand after an optional value's flag for that value. */
static void
spell_out_defaults (GStrv arguments)
{
  for (; *arguments != NULL && !g_str_equal (*arguments, "--"); arguments++)
    if (g_str_equal (*arguments, "--fail-on-leak"))
      ballast_text_set (arguments, "--fail-on-leak=possible");
}

static gboolean
parse (BallastInvocation *self, const BallastCommand *command, GStrv arguments, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (command->operands);
  g_autofree char *program = g_strconcat ("ballast ", command->name, NULL);
  g_auto (GStrv) copy = g_strdupv (arguments);
  guint n_operands;

  g_set_prgname (program);
  g_option_context_set_summary (context, _ (command->summary));
  ballast_invocation_add_options (self, context, command->options);
  if (command->options & BALLAST_OPTIONS_LEAKS)
    spell_out_defaults (copy);
  if (!g_option_context_parse_strv (context, &copy, error))
    return FALSE;

  n_operands = self->operands != NULL ? g_strv_length (self->operands) : 0;
  if (n_operands < command->n_operands ||
      (n_operands > command->n_operands && !ballast_view_state_has_growth (self->state) &&
       !(command->options & (BALLAST_OPTIONS_BASELINE | BALLAST_OPTIONS_LEAKS))) ||
      self->limit < 0)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("Expected: %s %s"), program,
                   self->limit < 0 ? _ ("--limit N, with N at least 0") : command->operands);
      return FALSE;
    }

  unpack_paths (self, self->operands);
  unpack_paths (self, self->baselines);
  unpack_paths (self, self->symbols);
  add_choice (self, "format", self->format);
  add_choice (self, "event", self->event);
  add_choice (self, "direction", self->direction);
  add_choice (self, "column", self->column);
  add_choice (self, "table", self->table);
  add_choice (self, BALLAST_MOMENT_OPTION, self->moment);
  add_choice (self, BALLAST_MEMBER_OPTION, self->member);
  add_choice (self, "siblings", self->siblings);
  return TRUE;
}

static gboolean
print_answer (BallastInvocation *self, GError **error)
{
  if (self->as_json && self->text->len == 0)
    {
      g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (self->json));
      g_autofree char *json = json_to_string (root, TRUE);

      g_string_append_c (g_string_append (self->text, json), '\n');
    }

#ifdef G_OS_WIN32
  _setmode (1, _O_BINARY);
#endif
  if (fwrite (self->text->str, 1, self->text->len, stdout) == self->text->len &&
      fflush (stdout) == 0)
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Could not write the output: %s"),
               g_strerror (errno));
  return FALSE;
}

static void
clear_invocation (BallastInvocation *self)
{
  char *texts[] = { self->format, self->event,     self->direction,   self->column,
                    self->table,  self->siblings,  self->output,      self->to,
                    self->title,  self->fail_over, self->fail_on_leak };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);

  g_free (self->member);
  g_free (self->moment);
  g_free (self->baseline_moment);
  g_hash_table_unref (self->packed_paths);
  g_strfreev (self->operands);
  g_strfreev (self->baselines);
  g_strfreev (self->symbols);
  g_strfreev (self->suppressions);
  g_hash_table_unref (self->choices);
  g_clear_pointer (&self->batch, ballast_batch_free);
  ballast_view_state_unref (self->state);
  g_object_unref (self->json);
  g_string_free (self->text, TRUE);
}

int
ballast_invocation_run (const BallastCommand *command, GStrv arguments)
{
  g_autoptr (GError) error = NULL;
  gboolean is_done;
  BallastInvocation self = {
    .state = ballast_view_state_new (),
    .choices = g_hash_table_new (g_str_hash, g_str_equal),
    .packed_paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .limit = DEFAULT_LIMIT,
    .width = 1600,
    .scale = 1,
    .json = json_builder_begin_object (json_builder_new ()),
    .text = g_string_new (NULL),
  };

  /* Only local paths are opened, so there is no need to start GVfs. */
  g_setenv ("GIO_USE_VFS", "local", FALSE);

  is_done = parse (&self, command, arguments, &error) && command->run (&self, &error) &&
            print_answer (&self, &error);
  clear_invocation (&self);
  if (is_done)
    return self.status;

  ballast_complain ("%s", error->message);
  if (error->domain == G_OPTION_ERROR)
    ballast_complain (_ ("Run “ballast %s --help” for the options."), command->name);

  return error->domain == G_OPTION_ERROR ||
                 g_error_matches (error, BALLAST_ERROR, BALLAST_ERROR_OPTION)
             ? BALLAST_EXIT_USAGE
             : BALLAST_EXIT_FAILED;
}

GArray *
ballast_invocation_list_rows (const BallastInvocation *self, const BallastView *view, guint *n_all)
{
  GArray *rows = ballast_view_list_rows (view, self->lists_unchanged);

  *n_all = rows->len;
  return self->limit > 0 ? g_array_set_size (rows, MIN (rows->len, (guint) self->limit)) : rows;
}

void
ballast_invocation_tell_of_more (BallastInvocation *self, guint n_more)
{
  if (n_more > 0)
    g_string_append_printf (self->text, _ ("\n%s more; --limit 0 lists all.\n"),
                            ballast_format_count (n_more).text);
}
