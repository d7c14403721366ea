/* Chrome's trace events, in an array under "traceEvents" or in a bare one:
 *
 *   [{"ph": "X", "name": "Draw", "pid": 7, "tid": 8, "ts": 10.5, "dur": 4},
 *    {"ph": "B", "name": "Load", "pid": 7, "tid": 9, "ts": 2}, {"ph": "E", "pid": 7, "tid": 9,
 * ...},
 *    {"ph": "M", "name": "thread_name", "pid": 7, "tid": 8, "args": {"name": "Render"}},
 *
 * Times are microseconds. Events and their keys come in any order, ids may be texts, and a
 * program that writes as it runs need not close the array.
 */

#include "importers/ballast-importer.h"
#include "importers/interchange/ballast-trace-calls.h"
#include "importers/io/ballast-json.h"
#include "importers/recording/ballast-threads.h"

#define MICROSECOND_DECIMALS 3

typedef struct
{
  char phase;
  BallastStringId name, pid, tid, given_name; /* in Parser.texts */
  gint64 time, length;                        /* BALLAST_NO_END where absent */
  gboolean has_average;
} Event;

typedef struct
{
  BallastStringId pid, tid, name; /* in Parser.texts */
  BallastCalls calls;
} Thread;

typedef struct
{
  BallastJson *json;
  BallastBuilder *builder;
  BallastStrings *texts; /* apart from the capture's, since many are of events that are left out */
  BALLAST_ARRAY (Thread) threads;
  BallastIndex thread_index;
  GHashTable *process_names;
  gint64 n_timeless;
  gboolean has_samples, is_cut_off;
} Parser;

static BallastMatch
trace_sniff (BallastSpan head)
{
  if (ballast_json_has_path (head, "traceEvents"))
    return BALLAST_MATCH_CERTAIN;

  return ballast_json_list_has_path (head, "ph") && (ballast_json_list_has_path (head, "ts") ||
                                                     ballast_json_list_has_path (head, "pid"))
             ? BALLAST_MATCH_CERTAIN
             : BALLAST_MATCH_NONE;
}

static BallastStringId
read_text (Parser *self)
{
  BallastStringId id = ballast_strings_intern_raw (self->texts, ballast_json_get_text (self->json));

  return ballast_check_memory (self->builder, id != BALLAST_NONE) ? id : BALLAST_STRING_EMPTY;
}

static BallastSpan
get_text (Parser *self, BallastStringId id)
{
  return ballast_strings_get_span (self->texts, id);
}

static gint64
read_time (BallastJson *json)
{
  gint64 time = ballast_json_get_type (json) == BALLAST_JSON_NUMBER
                    ? ballast_json_get_scaled (json, MICROSECOND_DECIMALS)
                    : BALLAST_NO_END;

  return ABS (time) < BALLAST_MAX_TIME ? time : BALLAST_NO_END;
}

static void
read_member (Parser *self, Event *event)
{
  BallastJson *json = self->json;

  if (ballast_json_key_is (json, "ph"))
    event->phase = ballast_json_get_text (json).data[0];
  else if (ballast_json_key_is (json, "name"))
    event->name = read_text (self);
  else if (ballast_json_key_is (json, "pid"))
    event->pid = read_text (self);
  else if (ballast_json_key_is (json, "tid"))
    event->tid = read_text (self);
  else if (ballast_json_key_is (json, "ts"))
    event->time = read_time (json);
  else if (ballast_json_key_is (json, "dur"))
    event->length = read_time (json);
  else if (ballast_json_key_is (json, "args") &&
           ballast_json_get_type (json) == BALLAST_JSON_OBJECT)
    BALLAST_JSON_FOR_MEMBERS (json)
      {
        event->has_average |= ballast_json_key_is (json, "avg ms");
        if (ballast_json_key_is (json, "name"))
          event->given_name = read_text (self);
      }
}

static gboolean
is_thread_of (gconstpointer threads, guint32 row, gconstpointer key)
{
  const Thread *thread = (const Thread *) threads + row;
  const Event *event = key;

  return thread->pid == event->pid && thread->tid == event->tid;
}

/* NULL when out of memory. */
static Thread *
find_thread (Parser *self, const Event *event)
{
  guint32 hash = ballast_index_hash_pair (event->pid, event->tid);
  guint32 row =
      ballast_index_find (&self->thread_index, hash, is_thread_of, self->threads.items, event);

  if (row == BALLAST_NONE &&
      ballast_array_append (&self->threads, (Thread){ event->pid, event->tid }) &&
      ballast_index_insert (&self->thread_index, hash, self->threads.len - 1))
    row = self->threads.len - 1;

  return ballast_check_memory (self->builder, row != BALLAST_NONE) ? &self->threads.items[row]
                                                                   : NULL;
}

static void
add_call (Parser *self, const Event *event, BallastCallPart part)
{
  BallastSpan name = get_text (self, event->name);
  BallastCall call = { event->time, BALLAST_NO_END, .part = part };
  BallastFrame frame = { 0 };
  Thread *thread;

  /* Clang sums up each kind of event again, on a thread that it invents. */
  if (event->has_average && ballast_span_starts_with (name, "Total "))
    return;

  self->n_timeless += event->time == BALLAST_NO_END;
  if (event->time == BALLAST_NO_END || (thread = find_thread (self, event)) == NULL)
    return;

  if (part == BALLAST_CALL_WHOLE && event->length >= 0 && event->length != BALLAST_NO_END)
    call.end = event->time + event->length;
  if (part != BALLAST_CALL_END)
    {
      frame.name = ballast_builder_intern (self->builder,
                                           name.len > 0 ? name : ballast_span ("(anonymous)"));
      call.frame = ballast_builder_intern_frame (self->builder, frame);
    }
  ballast_check_memory (self->builder, ballast_array_append (&thread->calls, call));
}

static void
read_event (Parser *self)
{
  Event event = { .time = BALLAST_NO_END, .length = BALLAST_NO_END };
  BallastSpan name;
  Thread *thread;

  BALLAST_JSON_FOR_MEMBERS (self->json)
    read_member (self, &event);

  name = get_text (self, event.name);
  if (ballast_json_is_cut_off (self->json))
    self->is_cut_off = TRUE;
  else if (event.phase == 'X')
    add_call (self, &event, BALLAST_CALL_WHOLE);
  else if (event.phase == 'B' || event.phase == 'E')
    add_call (self, &event, event.phase == 'B' ? BALLAST_CALL_BEGIN : BALLAST_CALL_END);
  else if (event.phase != 'M')
    self->has_samples |=
        ballast_span_is (name, "ProfileChunk") || ballast_span_is (name, "CpuProfile");
  else if (ballast_span_is (name, "process_name"))
    g_hash_table_insert (self->process_names, GUINT_TO_POINTER (event.pid),
                         GUINT_TO_POINTER (event.given_name));
  else if (ballast_span_is (name, "thread_name") && (thread = find_thread (self, &event)) != NULL)
    thread->name = event.given_name;
}

static void
read_file (Parser *self)
{
  BallastJson *json = self->json;

  if (ballast_json_get_type (json) == BALLAST_JSON_ARRAY)
    {
      BALLAST_JSON_FOR_ITEMS (json)
        read_event (self);
      return;
    }

  BALLAST_JSON_FOR_MEMBERS (json)
    if (ballast_json_key_is (json, "traceEvents"))
      BALLAST_JSON_FOR_ITEMS (json)
        read_event (self);

  self->is_cut_off = ballast_json_is_cut_off (json);
}

static BallastStringId
name_process (Parser *self, BallastStringId pid)
{
  gpointer known = g_hash_table_lookup (self->process_names, GUINT_TO_POINTER (pid));
  const char *name = get_text (self, GPOINTER_TO_UINT (known)).data;
  g_autofree char *text = name[0] != '\0'
                              ? g_strdup_printf ("%s (%s)", name, get_text (self, pid).data)
                              : g_strdup_printf ("pid %s", get_text (self, pid).data);

  return ballast_builder_intern (self->builder, ballast_span (text));
}

static void
warn_of_faults (Parser *self, BallastCallFaults faults)
{
  BallastBuilder *builder = self->builder;

  if (self->is_cut_off)
    ballast_builder_warn_cut_off (builder, _ ("The file is cut off, so later events are missing."));
  if (faults.n_unended > 0)
    ballast_builder_warn (builder,
                          _ ("Events that never end count up to their thread's last event: %s."),
                          ballast_format_count (faults.n_unended).text);
  if (faults.n_unbegun + self->n_timeless > 0)
    ballast_builder_warn (builder, _ ("Events without a beginning or a time were skipped: %s."),
                          ballast_format_count (faults.n_unbegun + self->n_timeless).text);
  if (faults.n_overlapping > 0)
    ballast_builder_warn (builder,
                          _ ("Events that overlap without nesting were shortened to fit: %s."),
                          ballast_format_count (faults.n_overlapping).text);
  if (self->has_samples)
    ballast_builder_warn (builder, _ ("The trace's JavaScript samples are not read, only its "
                                      "events. For JavaScript functions, record a .cpuprofile."));
}

static void
add_groupings (BallastBuilder *builder, guint n_threads, gboolean has_processes)
{
  if (n_threads > 1)
    ballast_builder_add_grouping (builder, _ ("Thread"), "thread,stack");
  ballast_builder_add_stack_groupings (builder);
  if (has_processes)
    ballast_builder_add_grouping (builder, _ ("Process"), "process,thread,stack");
  if (n_threads > 1)
    ballast_builder_add_grouping (builder, _ ("Thread id"), "tid,stack");
  ballast_builder_set_default_chart (builder, "flame");
}

static gboolean
add_threads (Parser *self, GError **error)
{
  BallastBuilder *builder = self->builder;
  BallastOrigin *origin = ballast_builder_get_origin (builder);
  gint64 start = G_MAXINT64, end = G_MININT64;
  BallastStringId pid = BALLAST_STRING_EMPTY;
  BallastCallFaults faults = { 0 };
  gboolean has_processes = FALSE;
  guint n_threads = 0;

  for (guint32 i = 0; i < self->threads.len; i++)
    {
      Thread *thread = &self->threads.items[i];
      BallastTrack track = { .weighed = 1, .is_sliced = TRUE };

      ballast_name_track (&track, builder,
                          ballast_builder_intern (builder, get_text (self, thread->name)),
                          get_text (self, thread->tid), i + 1);
      ballast_calls_add_up (
          &thread->calls, builder,
          (BallastStringId[]){ track.thread, track.id, name_process (self, thread->pid) }, &track,
          &faults);
      if (track.samples.len > 0)
        {
          has_processes |= n_threads++ > 0 && thread->pid != pid;
          pid = thread->pid;
          start = MIN (start, track.samples.items[0].time);
          end = MAX (end, ballast_track_get_end (&track, track.samples.len - 1));
        }
      ballast_builder_take_track (builder, &track);
    }

  if (n_threads == 0 && !ballast_builder_has_failed (builder))
    return ballast_fail (error, BALLAST_ERROR_MALFORMED,
                         _ ("The trace has no events with a duration (“X”, or “B” and “E”). "
                            "Record it with more categories."));

  origin->duration = n_threads > 0 ? end - start : BALLAST_UNKNOWN;
  if (!has_processes)
    ballast_span_to_count (get_text (self, pid), &origin->pid);
  add_groupings (builder, n_threads, has_processes);
  warn_of_faults (self, faults);
  return TRUE;
}

static gboolean
trace_parse (BallastInput *input, BallastBuilder *builder, GError **error)
{
  g_autoptr (BallastJson) json = ballast_json_new_open_ended (input);
  g_autoptr (BallastStrings) texts = ballast_strings_new ();
  g_autoptr (GHashTable) process_names = g_hash_table_new (NULL, NULL);
  Parser parser = { json, builder, texts, .process_names = process_names };
  guint time =
      ballast_builder_add_metric (builder, "time", _ ("Time"), BALLAST_UNIT_NANOSECONDS,
                                  _ ("Wall time within traced events, summed over threads."));
  gboolean is_read;

  ballast_builder_set_counts_waiting (builder, time);
  ballast_add_thread_attributes (builder);
  ballast_builder_add_attribute (builder, "process", _ ("Process"), 0);
  read_file (&parser);
  is_read = ballast_json_finish (json, builder, error) && add_threads (&parser, error);

  for (guint32 i = 0; i < parser.threads.len; i++)
    g_free (parser.threads.items[i].calls.items);
  g_free (parser.threads.items);
  ballast_index_clear (&parser.thread_index);
  return is_read;
}

const BallastImporter ballast_importer_chrome_trace = {
  .id = "chrome-trace",
  .title = N_ ("Trace events of Chrome, Node.js, Clang or a game engine"),
  .platform = "Any",
  .command = "clang -ftime-trace -c game.cpp",
  .sniff = trace_sniff,
  .parse = trace_parse,
};
