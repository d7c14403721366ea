#include "app/cli/ballast-command.h"
#include "importers/open/ballast-import.h"

static gboolean
run (BallastInvocation *invocation, GError **error)
{
  guint n_importers;
  const BallastImporter *const *importers = ballast_get_importers (&n_importers);
  BallastTextTable table;

  if (invocation->as_json)
    {
      ballast_json_begin_array (invocation->json, "formats");
      for (guint i = 0; i < n_importers; i++)
        {
          json_builder_begin_object (invocation->json);
          ballast_json_add_text (invocation->json, "id", importers[i]->id);
          ballast_json_add_text (invocation->json, "title", _ (importers[i]->title));
          ballast_json_add_text (invocation->json, "platform", importers[i]->platform);
          ballast_json_add_text (invocation->json, "command", importers[i]->command);
          json_builder_end_object (invocation->json);
        }
      json_builder_end_array (invocation->json);
      return TRUE;
    }

  table = ballast_text_table_begin ("lll");
  ballast_text_table_add (&table, _ ("Format"), _ ("Platform"),
                          _ ("Contents, and how to capture it"), NULL);
  for (guint i = 0; i < n_importers; i++)
    {
      ballast_text_table_add (&table, importers[i]->id, importers[i]->platform,
                              _ (importers[i]->title), NULL);
      if (importers[i]->command != NULL)
        {
          g_autofree char *command = g_strconcat ("  $ ", importers[i]->command, NULL);

          ballast_text_table_add (&table, "", "", command, NULL);
        }
    }
  ballast_text_table_end (&table, invocation->text);
  g_string_append (invocation->text,
                   _ ("\nEach may be compressed with gzip, zstd, xz or bzip2.\n"));
  return TRUE;
}

const BallastCommand ballast_command_formats = {
  .name = "formats",
  .operands = "",
  .summary = N_ ("List the supported formats and how to capture each"),
  .run = run,
};
