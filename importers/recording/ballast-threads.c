#include "importers/recording/ballast-threads.h"

#include <glib/gi18n.h>

void
ballast_add_thread_attributes (BallastBuilder *builder)
{
  ballast_builder_add_attribute (builder, "thread", _ ("Thread"), 0);
  ballast_builder_add_attribute (builder, "tid", _ ("Thread id"), 0);
}

void
ballast_name_track (BallastTrack *track,
                    BallastBuilder *builder,
                    BallastStringId name,
                    BallastSpan number,
                    guint ordinal)
{
  g_autoptr (GString) id = g_string_new (ballast_builder_get_span (builder, name).data);
  g_autofree char *shown =
      number.len > 0 ? ballast_dup_printable (number) : g_strdup_printf ("#%u", ordinal);

  g_string_append_printf (id, id->len > 0 ? " (%s)" : "tid %s", shown);
  if (ballast_strings_lookup (ballast_builder_get_strings (builder), ballast_span (id->str)) !=
      BALLAST_NONE)
    g_string_append_printf (id, " #%u", ordinal);

  track->id = ballast_builder_intern (builder, ballast_span (id->str));
  track->thread = name != BALLAST_STRING_EMPTY ? name : track->id;
}

BallastTrack
ballast_make_waiting_track (const BallastTrack *running)
{
  return (BallastTrack){ running->thread,  running->id,        running->weighed,
                         running->counted, running->is_sliced, .is_waiting = TRUE };
}
