/* What the commands share in giving their answers. */

#include "app/cli/ballast-invocation.h"

#include "app/workspace/ballast-destination.h"
#include "model/base/ballast-save.h"
#include "widgets/export/ballast-export.h"

static GPtrArray *
list_inputs (const BallastInvocation *self)
{
  const GStrv lists[] = { self->operands, self->baselines, self->symbols, self->suppressions };
  GPtrArray *inputs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (GStrv path = lists[i]; path != NULL && *path != NULL; path++)
      g_ptr_array_add (inputs,
                       g_file_new_for_path (g_str_equal (*path, "-") ? "/dev/stdin" : *path));

  return inputs;
}

gboolean
ballast_invocation_check_output (const BallastInvocation *self, GError **error)
{
  g_autoptr (GPtrArray) inputs = list_inputs (self);
  g_autoptr (GFile) output = NULL;

  if (self->output == NULL)
    return ballast_fail_usage (
        error, _ ("Choose an output file with -o FILE, or -o - for standard output."));

  output = g_file_new_for_path (self->output);
  if (g_str_equal (self->output, "-") ||
      ballast_destination_check (
          output, ballast_export_get_format (self->to != NULL ? self->to : self->output), inputs,
          error))
    return TRUE;

  g_prefix_error (error, "%s: ", self->output);
  return FALSE;
}

gboolean
ballast_invocation_write (BallastInvocation *self, GBytes *bytes, GError **error)
{
  g_autoptr (GFile) file = NULL;

  if (g_str_equal (self->output, "-"))
    {
      self->unused |= BALLAST_CONCERN_JSON;
      g_string_append_len (self->text, g_bytes_get_data (bytes, NULL),
                           (gssize) g_bytes_get_size (bytes));
      return TRUE;
    }

  file = g_file_new_for_path (self->output);
  ballast_json_add_text (self->json, "output", self->output);
  return ballast_save (file, bytes, error);
}

void
ballast_invocation_close_gate (BallastInvocation *self, const GError *doubt)
{
  ballast_complain ("%s", doubt->message);
  self->status = BALLAST_EXIT_FAILED;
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
