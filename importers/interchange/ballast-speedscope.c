/* speedscope's JSON: shared frames, and profiles that refer to them by position.
 *
 *   {"shared": {"frames": [{"name": "main"}, {"name": "draw"}]},
 *    "profiles": [{"unit": "seconds", "samples": [[0, 1]], "weights": [2.5]},
 *                 {"unit": "none", "events": [{"type": "O", "frame": 0, "at": 0}, ...]}]}
 *
 * Keys come in any order, so the frames and a profile's unit may follow what they explain.
 */

#include <math.h>

#include "importers/ballast-importer.h"
#include "importers/interchange/ballast-pprof-metrics.h"
#include "importers/io/ballast-json.h"
#include "importers/recording/ballast-intervals.h"

#define MAX_DECIMALS 6
#define N_UNITS (BALLAST_UNIT_NANOSECONDS + 1)

typedef struct
{
  BallastStackId stack; /* in Parser.numbered */
  BallastStringId thread;
  BallastUnit unit;
  double weight;
} Row;

typedef struct
{
  BallastJson *json;
  BallastBuilder *builder;
  BALLAST_ARRAY (BallastFrameId) frames;
  BallastStacks numbered; /* whose frames are positions in the file's list */
  BALLAST_ARRAY (Row) rows;
  BALLAST_ARRAY (guint32) row_of_stack; /* the latest */
  guint n_profiles;
  BallastIntervals intervals;
  double start, end; /* of all profiles of time, in nanoseconds */
  gboolean is_from_py_spy;

  /* Of the profile being read. */
  guint32 first_row;
  BALLAST_ARRAY (BallastStackId) samples;
  BALLAST_ARRAY (double) weights;
  BallastStackId open;
  double now;
} Parser;

static BallastMatch
speedscope_sniff (BallastSpan head)
{
  if (ballast_span_contains (head, "speedscope.app") && ballast_json_has_path (head, "$schema") &&
      (ballast_json_has_path (head, "profiles") || ballast_json_has_path (head, "shared")))
    return BALLAST_MATCH_CERTAIN;

  return ballast_json_has_path (head, "profiles/startValue") ||
                 ballast_json_has_path (head, "profiles/endValue") ||
                 (ballast_json_has_path (head, "shared/frames") &&
                  ballast_json_has_path (head, "profiles"))
             ? BALLAST_MATCH_LIKELY
             : BALLAST_MATCH_NONE;
}

static void
read_frame (Parser *self)
{
  BallastJson *json = self->json;
  BallastFrame frame = { 0 };
  gint64 line;

  BALLAST_JSON_FOR_MEMBERS (json)
    if (ballast_json_key_is (json, "name"))
      frame.name = ballast_builder_intern (self->builder, ballast_json_get_text (json));
    else if (ballast_json_key_is (json, "file"))
      frame.file = ballast_builder_intern (self->builder, ballast_json_get_text (json));
    else if (ballast_json_key_is (json, "line") &&
             ballast_span_to_count (ballast_json_get_text (json), &line) && line <= G_MAXUINT32)
      frame.line = (guint32) line;

  if (frame.name == BALLAST_STRING_EMPTY)
    frame.name = ballast_builder_intern (self->builder, ballast_span ("(anonymous)"));

  ballast_check_memory (
      self->builder,
      ballast_array_append (&self->frames, ballast_builder_intern_frame (self->builder, frame)));
}

static guint32
read_position (Parser *self)
{
  gint64 position = ballast_json_get_count (self->json);

  return (guint32) MIN (position, BALLAST_ARRAY_MAX_LEN);
}

static BallastStackId
push (Parser *self, BallastStackId callers, guint32 position)
{
  BallastStackId stack = ballast_stacks_push (&self->numbered, callers, position);

  return ballast_check_memory (self->builder, stack != BALLAST_NONE) ? stack : BALLAST_STACK_ROOT;
}

static void
add_weight (Parser *self, BallastStackId stack, double weight)
{
  guint32 *row;

  if (weight == 0)
    return;

  while (self->row_of_stack.len <= stack)
    if (!ballast_check_memory (self->builder,
                               ballast_array_append (&self->row_of_stack, BALLAST_NONE)))
      return;

  row = &self->row_of_stack.items[stack];
  if (*row != BALLAST_NONE && *row >= self->first_row)
    self->rows.items[*row].weight += weight;
  else if (ballast_check_memory (
               self->builder,
               ballast_array_append (&self->rows, (Row){ .stack = stack, .weight = weight })))
    *row = self->rows.len - 1;
}

static void
read_event (Parser *self)
{
  BallastJson *json = self->json;
  BallastStack open = self->numbered.stacks.items[self->open];
  gboolean opens = FALSE, closes = FALSE;
  guint32 frame = BALLAST_NONE;
  double at = NAN;

  BALLAST_JSON_FOR_MEMBERS (json)
    if (ballast_json_key_is (json, "type"))
      {
        opens = ballast_span_is (ballast_json_get_text (json), "O");
        closes = ballast_span_is (ballast_json_get_text (json), "C");
      }
    else if (ballast_json_key_is (json, "frame"))
      frame = read_position (self);
    else if (ballast_json_key_is (json, "at"))
      at = ballast_json_get_double (json);

  if (opens == closes || frame == BALLAST_NONE || isnan (at))
    ballast_json_expect (json, _ ("an event with “frame”, “at” and a “type” of O or C"));
  else if (at < self->now)
    ballast_json_expect (json, _ ("an event that is no earlier than the one before it"));
  else if (closes && (self->open == BALLAST_STACK_ROOT || open.frame != frame))
    ballast_json_expect (json, _ ("an event that closes the innermost open frame"));
  else
    {
      /* While no frame is open, the program is idle. */
      if (self->open != BALLAST_STACK_ROOT)
        add_weight (self, self->open, at - self->now);
      self->open = opens ? push (self, self->open, frame) : open.parent;
      self->now = at;
    }
}

static void
read_sample (Parser *self)
{
  BallastStackId stack = BALLAST_STACK_ROOT;

  BALLAST_JSON_FOR_ITEMS (self->json)
    stack = push (self, stack, read_position (self));

  ballast_check_memory (self->builder, ballast_array_append (&self->samples, stack));
}

static void
end_profile (Parser *self, double end)
{
  if (self->samples.len != self->weights.len)
    ballast_json_expect (self->json, _ ("a profile with as many weights as samples"));
  for (guint32 i = 0; i < MIN (self->samples.len, self->weights.len); i++)
    add_weight (self, self->samples.items[i], self->weights.items[i]);

  if (self->open != BALLAST_STACK_ROOT)
    {
      add_weight (self, self->open, MAX (end - self->now, 0));
      ballast_builder_warn_cut_off (
          self->builder, _ ("Some frames are never closed. They count up to the end of their "
                            "profile, so their weights may be wrong."));
    }
}

static void
add_times (Parser *self, double start, double end, double factor)
{
  if (start < end)
    {
      self->start = MIN (self->start, start * factor);
      self->end = MAX (self->end, end * factor);
    }

  for (guint32 i = 0; i < self->weights.len; i++)
    ballast_intervals_add (&self->intervals, self->builder, self->weights.items[i] * factor);
}

static void
read_profile (Parser *self)
{
  BallastJson *json = self->json;
  BallastStringId name = BALLAST_STRING_EMPTY;
  BallastUnit unit = BALLAST_UNIT_COUNT;
  gint64 factor = 1;
  double start = INFINITY, end = -INFINITY;

  self->n_profiles++;
  self->first_row = self->rows.len;
  self->samples.len = self->weights.len = 0;
  self->open = BALLAST_STACK_ROOT;
  self->now = -INFINITY;

  BALLAST_JSON_FOR_MEMBERS (json)
    if (ballast_json_key_is (json, "name"))
      name = ballast_builder_intern (self->builder, ballast_json_get_text (json));
    else if (ballast_json_key_is (json, "unit"))
      unit = ballast_pprof_parse_unit (ballast_json_get_string (json), &factor);
    else if (ballast_json_key_is (json, "startValue"))
      start = ballast_json_get_double (json);
    else if (ballast_json_key_is (json, "endValue"))
      end = ballast_json_get_double (json);
    else if (ballast_json_key_is (json, "events"))
      BALLAST_JSON_FOR_ITEMS (json)
        read_event (self);
    else if (ballast_json_key_is (json, "samples"))
      BALLAST_JSON_FOR_ITEMS (json)
        read_sample (self);
    else if (ballast_json_key_is (json, "weights"))
      BALLAST_JSON_FOR_ITEMS (json)
        ballast_check_memory (
            self->builder, ballast_array_append (&self->weights, ballast_json_get_double (json)));

  end_profile (self, end);
  if (unit == BALLAST_UNIT_NANOSECONDS)
    add_times (self, start, end, (double) factor);
  for (guint32 i = self->first_row; i < self->rows.len; i++)
    {
      Row *row = &self->rows.items[i];

      *row = (Row){ row->stack, name, unit, row->weight * (double) factor };
    }
}

/* Bytes and nanoseconds are whole; a plain weight keeps its fraction. */
static guint
count_decimals (const Parser *self)
{
  guint decimals = 0;

  for (guint32 i = 0; i < self->rows.len; i++)
    while (self->rows.items[i].unit == BALLAST_UNIT_COUNT && decimals < MAX_DECIMALS)
      {
        double scaled = self->rows.items[i].weight * pow (10, decimals);

        if (!(fabs (scaled - round (scaled)) > 1e-12 * fabs (scaled)))
          break;
        decimals++;
      }

  return decimals;
}

/* One for each unit in use, in the order of their first profiles. */
static void
add_metrics (Parser *self, guint decimals, guint *metric_of_unit)
{
  static const struct
  {
    const char *name, *label, *meaning;
  } metrics[N_UNITS] = {
    [BALLAST_UNIT_COUNT] = { "samples", N_ ("Samples"),
                             N_ ("The file's weights, which have no unit.") },
    [BALLAST_UNIT_BYTES] = { "bytes", N_ ("Bytes"),
                             N_ ("Bytes per stack, as recorded in the file.") },
    [BALLAST_UNIT_NANOSECONDS] = { "time", N_ ("Time"),
                                   N_ ("Time spent in each stack, summed over the file's "
                                       "profiles.") },
  };

  for (guint32 i = 0; i < MAX (self->rows.len, 1); i++)
    {
      BallastUnit unit = self->rows.len > 0 ? self->rows.items[i].unit : BALLAST_UNIT_COUNT;
      guint *metric = &metric_of_unit[unit];

      if (*metric != BALLAST_NONE)
        continue;

      *metric =
          ballast_builder_add_metric (self->builder, metrics[unit].name, _ (metrics[unit].label),
                                      unit, _ (metrics[unit].meaning));
      if (unit == BALLAST_UNIT_COUNT)
        ballast_builder_raise_decimals (self->builder, *metric, decimals);
    }
}

static gboolean
add_records (Parser *self, GError **error)
{
  g_autofree BallastStackId *stacks = ballast_try_new0 (BallastStackId, self->numbered.stacks.len);
  guint metric_of_unit[N_UNITS] = { BALLAST_NONE, BALLAST_NONE, BALLAST_NONE };
  guint decimals = count_decimals (self);

  if (!ballast_check_memory (self->builder, stacks != NULL))
    return TRUE;

  for (guint32 i = 1; i < self->numbered.stacks.len; i++)
    {
      BallastStack stack = self->numbered.stacks.items[i];

      if (stack.frame >= self->frames.len)
        return ballast_fail (
            error, BALLAST_ERROR_MALFORMED,
            _ ("A profile refers to frame %u, but “shared” lists only %u. Export the "
               "file again."),
            stack.frame, self->frames.len);

      stacks[i] = ballast_builder_push (self->builder, stacks[stack.parent],
                                        self->frames.items[stack.frame]);
    }

  add_metrics (self, decimals, metric_of_unit);
  ballast_builder_add_attribute (self->builder, "thread", _ ("Thread"), 0);
  for (guint32 i = 0; i < self->rows.len; i++)
    {
      const Row *row = &self->rows.items[i];
      double weight = row->weight * (row->unit == BALLAST_UNIT_COUNT ? pow (10, decimals) : 1);
      gint64 values[N_UNITS] = { 0 };
      BallastStackId stack = stacks[row->stack];

      if (stack == BALLAST_STACK_ROOT)
        stack = ballast_builder_push_name (self->builder, stack, ballast_span ("unknown"));

      /* Saturating makes the builder refuse it as too large. */
      values[metric_of_unit[row->unit]] = fabs (weight) < 9e18 ? llround (weight) : G_MININT64;
      ballast_builder_add_record (self->builder, stack, &row->thread, values);
    }

  return TRUE;
}

static void
read_file (Parser *self)
{
  BallastJson *json = self->json;

  BALLAST_JSON_FOR_MEMBERS (json)
    if (ballast_json_key_is (json, "profiles"))
      BALLAST_JSON_FOR_ITEMS (json)
        read_profile (self);
    else if (ballast_json_key_is (json, "name"))
      ballast_builder_set_text (self->builder, "name", ballast_json_get_text (json));
    else if (ballast_json_key_is (json, "exporter"))
      {
        ballast_builder_set_text (self->builder, "exporter", ballast_json_get_text (json));
        self->is_from_py_spy = ballast_span_starts_with (ballast_json_get_text (json), "py-spy");
      }
    else if (ballast_json_key_is (json, "shared"))
      BALLAST_JSON_FOR_MEMBERS (json)
        if (ballast_json_key_is (json, "frames"))
          BALLAST_JSON_FOR_ITEMS (json)
            read_frame (self);

  if (self->n_profiles == 0)
    ballast_json_expect (json, _ ("at least one profile in “profiles”"));
}

static gboolean
speedscope_parse (BallastInput *input, BallastBuilder *builder, GError **error)
{
  g_autoptr (BallastJson) json = ballast_json_new (input);
  Parser parser = { .json = json, .builder = builder, .start = INFINITY, .end = -INFINITY };
  BallastOrigin *origin = ballast_builder_get_origin (builder);
  gboolean is_read;

  ballast_stacks_init (&parser.numbered);
  read_file (&parser);
  is_read = ballast_json_finish (json, builder, error) && add_records (&parser, error);

  /* py-spy leaves out idle time, and ends a profile at the sum of its weights. */
  if (!parser.is_from_py_spy)
    origin->duration = ballast_to_duration (parser.end - parser.start);
  origin->interval = ballast_intervals_take_usual (&parser.intervals);

  ballast_builder_add_stack_groupings (builder);
  if (parser.n_profiles > 1)
    ballast_builder_add_grouping (builder, _ ("Thread"), "thread,stack");
  ballast_builder_set_default_chart (builder, "flame");

  ballast_stacks_clear (&parser.numbered);
  g_free (parser.frames.items);
  g_free (parser.rows.items);
  g_free (parser.row_of_stack.items);
  g_free (parser.samples.items);
  g_free (parser.weights.items);
  return is_read;
}

const BallastImporter ballast_importer_speedscope = {
  .id = "speedscope",
  .title = N_ ("speedscope profile"),
  .platform = "Any",
  .command = "py-spy record -f speedscope -o profile.json -- python app.py",
  .sniff = speedscope_sniff,
  .parse = speedscope_parse,
};
