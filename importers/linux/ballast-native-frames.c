#include "importers/linux/ballast-native-frames.h"

#include <glib/gi18n.h>

#include "importers/io/ballast-span.h"
#include "model/capture/ballast-unnamed.h"

BallastFrameId
ballast_intern_nameless_code (BallastBuilder *builder, BallastFrame frame, guint64 pointer)
{
  BallastAddress address = { BALLAST_NONE, BALLAST_ADDRESS_UNMAPPED, pointer };

  frame.name = ballast_builder_spell_address (builder, frame.module, address);
  ballast_builder_describe (builder, frame.name,
                            _ ("Code with no symbol, shown by its address. To get its name, record "
                               "again with an unstripped binary or its debug symbols."));
  return ballast_builder_intern_unnamed (builder, frame, address);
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
