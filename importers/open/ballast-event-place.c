#include "importers/open/ballast-event-place.h"

#include "importers/open/ballast-unpacking.h"

typedef struct
{
  BallastEventPlace *place;
  const char *name;
  gsize length;
  guint64 n_left;
} Count;

static void
count_event (Count *self, const BallastMember *member, const char *event)
{
  if (self->n_left > 0 && --self->n_left == 0 && strncmp (event, self->name, self->length) == 0)
    *self->place = (BallastEventPlace){ g_strdup (member->name), g_strdup (event) };
}

static gboolean
count_events (const BallastMember *member, gpointer data)
{
  Count *self = data;
  const BallastChoice *choice;
  const char *only;

  if (member->name == NULL || member->capture == NULL)
    return member->name != NULL;

  only = ballast_capture_get_text (member->capture, BALLAST_FACT_EVENT);
  choice = ballast_capture_find_choice (member->capture, "event");
  if (choice != NULL && choice->values[0] != NULL)
    for (GStrv event = choice->values; *event != NULL; event++)
      count_event (self, member, *event);
  else if (only != NULL)
    count_event (self, member, only);

  return self->n_left > 0;
}

gboolean
ballast_event_place_find (BallastEventPlace *self, GFile *file, const BallastImportOptions *options)
{
  const char *event = g_hash_table_lookup (options->choices, "event");
  const char *mark = event != NULL ? strrchr (event, '#') : NULL;
  BallastImportOptions unchosen = *options;
  g_autoptr (BallastInput) input = NULL;
  Count count = { self, event };

  /* A pipe cannot be read twice. */
  if (mark == NULL ||
      !g_ascii_string_to_unsigned (mark + 1, 10, 1, G_MAXUINT, &count.n_left, NULL) ||
      g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    return FALSE;

  count.length = mark - event;
  unchosen.choices = NULL;
  input = ballast_input_open (file, &unchosen, NULL);
  if (input != NULL && !ballast_input_is_archive (input))
    ballast_read_reports (input, count_events, &count);

  return self->member != NULL;
}
