#include "importers/linux/ballast-native-frames.h"

#include <glib/gi18n.h>

#include "importers/io/ballast-span.h"

BallastStringId
ballast_intern_nameless_code (BallastBuilder *builder, BallastStringId module, guint64 address)
{
  BallastSpan library = ballast_builder_get_span (builder, module);
  g_autofree char *text = NULL;
  BallastStringId name;

  ballast_span_cut_last (library, "/", NULL, &library);
  text = g_strdup_printf ("%.*s%s0x%06" G_GINT64_MODIFIER "x", (int) MIN (library.len, 255),
                          library.data, library.len > 0 ? "@" : "", address);
  name = ballast_builder_intern (builder, ballast_span (text));
  ballast_builder_describe (
      builder, name,
      _ ("Code with no symbol, at this address of the process. To have its name, record again with "
         "an unstripped binary or its debug symbols."));
  return name;
}

void
ballast_set_command (BallastBuilder *builder, BallastSpan command)
{
  BallastSpan rest = command, program;

  if (!ballast_span_next_word (&rest, &program))
    return;

  ballast_span_cut_last (program, "/", NULL, &program);
  ballast_builder_set_text (builder, BALLAST_FACT_PROCESS, program);
  ballast_builder_set_text (builder, "command", ballast_span_trim (command));
}
