/* No line marks the start of every report: the header can be turned off, and the tools and their
 * versions put their titles above or below it. So the next report starts at a landmark that was
 * seen already, that is another tool's, or that belongs above the figures and comes below them.
 */

#include "importers/apple/ballast-apple-outline.h"

typedef enum
{
  ABOVE_BODY,
  IN_BODY,
  IN_BODY_REPEATED,
} Place;

typedef struct
{
  const char *text;
  const char *tool;
  Place place;
} Landmark;

enum
{
  PROCESS,
  FOOTPRINT_TITLE,
  HISTORY_ENTRY,
  FIRST_COUNTED, /* these follow "Process 812: 15" */
  FIRST_PLAIN = FIRST_COUNTED + 3,
};

static const Landmark landmarks[] = {
  [PROCESS] = { "Process:", NULL, ABOVE_BODY },
  [FOOTPRINT_TITLE] = { " bytes per page)", "footprint", IN_BODY_REPEATED },
  [HISTORY_ENTRY] = { NULL, "malloc_history", IN_BODY_REPEATED },
  [FIRST_COUNTED] = { " zone", "heap", ABOVE_BODY },
  { " nodes malloced for ", "leaks", ABOVE_BODY },
  { " leak", "leaks", IN_BODY },
  [FIRST_PLAIN] = { "Hardware Model:", NULL, ABOVE_BODY },
  { "leaks Report Version:", "leaks", ABOVE_BODY },
  { "malloc_history Report Version:", "malloc_history", ABOVE_BODY },
  { "Analysis of sampling ", "sample", ABOVE_BODY },
  { "Virtual Memory Map of process ", "vmmap", ABOVE_BODY },
  { "ReadOnly portion of Libraries:", "vmmap", IN_BODY },
  { "REGION TYPE  ", "vmmap", IN_BODY_REPEATED },
  { "All zones: ", "heap", IN_BODY_REPEATED },
  { "Call graph:", NULL, IN_BODY },
  { "Data Source:  ", "spindump", ABOVE_BODY },
};

gboolean
ballast_apple_find_pid (BallastSpan process, BallastSpan *pid)
{
  gint64 number;

  return ballast_span_cut_last (process, "[", NULL, pid) &&
         ballast_span_cut (*pid, "]", pid, NULL) && ballast_span_to_count (*pid, &number);
}

gboolean
ballast_apple_eat_process (BallastSpan *line)
{
  BallastSpan rest = *line;
  gint64 pid;

  if (!ballast_span_eat (&rest, "Process ") || !ballast_span_eat_count (&rest, &pid) ||
      !ballast_span_eat (&rest, ":"))
    return FALSE;

  *line = ballast_span_trim_start (rest);
  return TRUE;
}

static gboolean
is_history_entry (BallastSpan line)
{
  gint64 count;

  if (ballast_span_eat_count (&line, &count))
    return (ballast_span_eat (&line, " call for ") || ballast_span_eat (&line, " calls for ")) &&
           ballast_span_eat_count (&line, &count) && ballast_span_starts_with (line, " byte");

  return ballast_span_starts_with (line, "ALLOC 0x") && ballast_span_contains (line, "[size=");
}

static guint
find_landmark (BallastSpan line)
{
  guint first = FIRST_PLAIN, end = G_N_ELEMENTS (landmarks);
  BallastSpan pid;
  gint64 count;

  if (ballast_span_ends_with (line, landmarks[FOOTPRINT_TITLE].text))
    return FOOTPRINT_TITLE;
  if (is_history_entry (line))
    return HISTORY_ENTRY;
  if (line.len == 0 || !g_ascii_isalpha (line.data[0]))
    return BALLAST_NONE;
  if (ballast_span_eat (&line, landmarks[PROCESS].text))
    return ballast_apple_find_pid (line, &pid) ? PROCESS : BALLAST_NONE;

  if (ballast_apple_eat_process (&line) && ballast_span_eat_count (&line, &count))
    {
      first = FIRST_COUNTED;
      end = FIRST_PLAIN;
    }
  for (guint i = first; i < end; i++)
    if (ballast_span_starts_with (line, landmarks[i].text))
      return i;

  return BALLAST_NONE;
}

gboolean
ballast_apple_outline_starts_next (BallastAppleOutline *self, BallastSpan line, gboolean in_body)
{
  guint index = find_landmark (line);
  const Landmark *landmark;

  if (index == BALLAST_NONE)
    return FALSE;

  landmark = &landmarks[index];
  if ((self->seen & (1u << index) && landmark->place != IN_BODY_REPEATED) ||
      (landmark->place == ABOVE_BODY && (in_body || self->in_body)) ||
      (landmark->tool != NULL && (self->tool != NULL || self->in_body) &&
       g_strcmp0 (landmark->tool, self->tool) != 0))
    return TRUE;

  self->seen |= 1u << index;
  self->in_body |= landmark->place != ABOVE_BODY;
  if (landmark->tool != NULL)
    self->tool = landmark->tool;
  return FALSE;
}
