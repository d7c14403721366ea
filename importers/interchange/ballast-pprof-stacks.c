#include "importers/interchange/ballast-pprof-stacks.h"

#include "importers/symbols/ballast-demangle.h"
#include "importers/symbols/ballast-symbols.h"
#include "model/base/ballast-regex.h"

enum
{
  MAPPING_START = 2,
  MAPPING_LIMIT,
  MAPPING_OFFSET,
  MAPPING_PATH,
  MAPPING_BUILD_ID,
  N_MAPPING_FIELDS,
};

enum
{
  LOCATION_MAPPING = 2,
  LOCATION_ADDRESS,
  LOCATION_LINES,
};

enum
{
  LINE_FUNCTION = 1,
  LINE_NUMBER,
  N_LINE_FIELDS,
};

enum
{
  FUNCTION_NAME = 2,
  FUNCTION_SYSTEM_NAME,
  FUNCTION_FILE,
  N_FUNCTION_FIELDS,
};

typedef struct
{
  guint64 start;
  guint64 limit;
  guint64 offset;
  BallastStringId path;
  BallastModuleId module;
} Mapping;

typedef enum
{
  VERDICT_NONE,
  VERDICT_KEEP,
  VERDICT_DROP,
} Verdict;

struct _BallastPprofStacks
{
  BallastPprofFile *file;
  BallastBuilder *builder;
  BallastSymbols *symbols;
  BallastFrameId unknown;

  BALLAST_ARRAY (Mapping) mappings;
  BALLAST_ARRAY (BallastFrame) functions;

  /* The frames of each location, innermost first; location N has starts[N] to starts[N + 1]. */
  BALLAST_ARRAY (BallastFrameId) frames;
  BALLAST_ARRAY (guint32) starts;

  /* The locations that have only an address, and their places among the frames. */
  BALLAST_ARRAY (BallastLocation) nameless;
  BALLAST_ARRAY (guint32) nameless_places;

  GRegex *drop;
  GRegex *keep;
  GByteArray *verdicts; /* by name */

  BALLAST_ARRAY (guint32) rows; /* the locations of the current sample */
};

BallastSpan
ballast_pprof_get_first_path (BallastPprofFile *file)
{
  guint64 fields[N_MAPPING_FIELDS];

  ballast_protobuf_read_numbers (ballast_pprof_file_get (file, BALLAST_PPROF_MAPPINGS, 0), fields,
                                 N_MAPPING_FIELDS);
  return ballast_pprof_file_get_string (file, fields[MAPPING_PATH]);
}

static void
add_mapping (BallastPprofStacks *self, BallastSpan message)
{
  guint64 fields[N_MAPPING_FIELDS];
  BallastModule module = { 0 };
  Mapping mapping;

  ballast_protobuf_read_numbers (message, fields, N_MAPPING_FIELDS);
  module.path = ballast_pprof_file_get_string (self->file, fields[MAPPING_PATH]);
  module.build_id = ballast_pprof_file_get_string (self->file, fields[MAPPING_BUILD_ID]);
  module.is_minor = ballast_span_starts_with (module.path, "[");
  mapping = (Mapping){ fields[MAPPING_START], fields[MAPPING_LIMIT], fields[MAPPING_OFFSET],
                       ballast_builder_intern (self->builder, module.path),
                       ballast_symbols_add_module (self->symbols, module) };
  ballast_check_memory (self->builder, ballast_array_append (&self->mappings, mapping));
}

static void
add_function (BallastPprofStacks *self, BallastSpan message)
{
  guint64 fields[N_FUNCTION_FIELDS];
  BallastFrame frame = { 0 };
  BallastSpan name;

  ballast_protobuf_read_numbers (message, fields, N_FUNCTION_FIELDS);
  name = ballast_pprof_file_get_string (self->file, fields[FUNCTION_NAME]);
  if (name.len == 0)
    name = ballast_pprof_file_get_string (self->file, fields[FUNCTION_SYSTEM_NAME]);

  if (ballast_span_starts_with (name, "_Z") || ballast_span_starts_with (name, "_R"))
    {
      g_autofree char *symbol = g_strndup (name.data, name.len);
      g_autofree char *demangled = ballast_demangle (symbol);

      frame.name = ballast_builder_intern (self->builder, ballast_span (demangled));
    }
  else
    frame.name = ballast_builder_intern (self->builder, name);

  frame.file = ballast_pprof_file_intern (self->file, fields[FUNCTION_FILE]);
  ballast_check_memory (self->builder, ballast_array_append (&self->functions, frame));
}

static void
add_line (BallastPprofStacks *self, BallastSpan message, const Mapping *mapping)
{
  guint64 fields[N_LINE_FIELDS];
  BallastFrame frame;
  BallastFrameId id;
  guint32 row;

  ballast_protobuf_read_numbers (message, fields, N_LINE_FIELDS);
  row = ballast_pprof_file_find (self->file, BALLAST_PPROF_FUNCTIONS, fields[LINE_FUNCTION]);
  if (row >= self->functions.len || self->functions.items[row].name == BALLAST_STRING_EMPTY)
    return;

  frame = self->functions.items[row];
  frame.module = mapping != NULL ? mapping->path : BALLAST_STRING_EMPTY;
  frame.line = fields[LINE_NUMBER] <= G_MAXINT32 ? (guint32) fields[LINE_NUMBER] : 0;
  id = ballast_builder_intern_frame (self->builder, frame);
  ballast_check_memory (self->builder, ballast_array_append (&self->frames, id));
}

static BallastFrameId
intern_unknown (BallastPprofStacks *self, BallastStringId module)
{
  BallastFrame frame = { ballast_builder_intern (self->builder, ballast_span ("unknown")), module };

  return ballast_builder_intern_frame (self->builder, frame);
}

/* The writer has already moved a caller's address back into its call. */
static void
add_nameless (BallastPprofStacks *self, guint64 address, const Mapping *mapping)
{
  BallastLocation location = { BALLAST_NONE, BALLAST_ADDRESS_OFFSET, address };

  if (mapping != NULL && mapping->module != BALLAST_NONE)
    {
      /* simpleperf may know the library and nothing else. */
      if (address == 0 || address < mapping->start ||
          (address >= mapping->limit && mapping->limit != 0))
        {
          BallastFrameId frame = intern_unknown (self, mapping->path);

          ballast_check_memory (self->builder, ballast_array_append (&self->frames, frame));
          return;
        }

      location.module = mapping->module;
      location.address = address - mapping->start + mapping->offset;
    }

  ballast_check_memory (self->builder,
                        ballast_array_append (&self->frames, self->unknown) &&
                            ballast_array_append (&self->nameless_places, self->frames.len - 1) &&
                            ballast_array_append (&self->nameless, location));
}

static void
add_location (BallastPprofStacks *self, BallastSpan message)
{
  guint32 start = self->frames.len, row;
  guint64 fields[LOCATION_LINES];
  const Mapping *mapping;
  BallastField field;

  ballast_protobuf_read_numbers (message, fields, LOCATION_LINES);
  row = ballast_pprof_file_find (self->file, BALLAST_PPROF_MAPPINGS, fields[LOCATION_MAPPING]);
  mapping = row < self->mappings.len ? &self->mappings.items[row] : NULL;

  while (ballast_protobuf_next_field (&message, &field))
    if (field.number == LOCATION_LINES)
      add_line (self, field.bytes, mapping);

  if (self->frames.len == start)
    add_nameless (self, fields[LOCATION_ADDRESS], mapping);
  ballast_check_memory (self->builder, ballast_array_append (&self->starts, self->frames.len));
}

static void
add_all (BallastPprofStacks *self,
         BallastPprofField field,
         void (*add) (BallastPprofStacks *, BallastSpan))
{
  for (guint32 row = 0; row < ballast_pprof_file_count (self->file, field); row++)
    add (self, ballast_pprof_file_get (self->file, field, row));
}

static void
name_addresses (BallastPprofStacks *self)
{
  ballast_symbols_resolve (self->symbols, self->nameless.items, self->nameless.len);
  for (guint32 i = 0; i < self->nameless.len; i++)
    self->frames.items[self->nameless_places.items[i]] = self->nameless.items[i].frame;
}

/* FALSE if the file has such a pattern, but it is not valid. */
static gboolean
compile_pattern (BallastPprofStacks *self, BallastPprofField field, GRegex **regex)
{
  BallastSpan text = ballast_pprof_file_get_string (self->file, self->file->numbers[field]);
  g_autofree char *pattern = ballast_dup_printable (text);
  g_autofree char *whole = g_strdup_printf ("^(?:%s)$", pattern);

  *regex = text.len > 0 ? ballast_regex_new (whole, 0, NULL) : NULL;
  return text.len == 0 || *regex != NULL;
}

BallastPprofStacks *
ballast_pprof_stacks_new (BallastPprofFile *file)
{
  BallastPprofStacks *self = g_new0 (BallastPprofStacks, 1);

  self->file = file;
  self->builder = file->builder;
  self->symbols = ballast_symbols_new (file->input, file->builder);
  self->unknown = intern_unknown (self, BALLAST_STRING_EMPTY);
  self->verdicts = g_byte_array_new ();

  ballast_check_memory (self->builder, ballast_array_append (&self->starts, 0));
  add_all (self, BALLAST_PPROF_MAPPINGS, add_mapping);
  add_all (self, BALLAST_PPROF_FUNCTIONS, add_function);
  add_all (self, BALLAST_PPROF_LOCATIONS, add_location);
  if (self->nameless.len > 0 && !ballast_builder_has_failed (self->builder))
    name_addresses (self);

  if (!compile_pattern (self, BALLAST_PPROF_DROP_FRAMES, &self->drop) ||
      !compile_pattern (self, BALLAST_PPROF_KEEP_FRAMES, &self->keep))
    {
      g_clear_pointer (&self->drop, g_regex_unref);
      ballast_builder_warn (self->builder,
                            _ ("The profile's pattern of frames to drop or keep is not a valid "
                               "regular expression, so all frames are shown."));
    }

  return self;
}

void
ballast_pprof_stacks_free (BallastPprofStacks *self)
{
  ballast_symbols_free (self->symbols);
  g_clear_pointer (&self->drop, g_regex_unref);
  g_clear_pointer (&self->keep, g_regex_unref);
  g_byte_array_unref (self->verdicts);
  g_free (self->mappings.items);
  g_free (self->functions.items);
  g_free (self->frames.items);
  g_free (self->starts.items);
  g_free (self->nameless.items);
  g_free (self->nameless_places.items);
  g_free (self->rows.items);
  g_free (self);
}

/* The patterns are written for names without parameters, or the dot that PowerPC puts first. */
static char *
dup_bare_name (BallastSpan name)
{
  BallastSpan rest;

  ballast_span_eat (&name, ".");
  for (rest = name; rest.len > 0;)
    if (!ballast_span_eat (&rest, "(anonymous namespace)") &&
        !ballast_span_eat (&rest, "operator()"))
      {
        if (rest.data[0] == '(')
          break;
        rest = ballast_span_from (rest, 1);
      }

  return g_strndup (name.data, name.len - rest.len);
}

static gboolean
is_dropped (BallastPprofStacks *self, BallastFrameId frame)
{
  BallastStringId name = ballast_builder_get_stacks (self->builder)->frames.items[frame].name;

  while (self->verdicts->len <= name)
    g_byte_array_append (self->verdicts, &(guint8){ VERDICT_NONE }, 1);

  if (self->verdicts->data[name] == VERDICT_NONE)
    {
      g_autofree char *bare = dup_bare_name (ballast_builder_get_span (self->builder, name));
      g_autoptr (GError) error = NULL;
      gboolean matches = !ballast_builder_has_failed (self->builder) &&
                         ballast_regex_match (self->drop, bare, &error) &&
                         (self->keep == NULL || !ballast_regex_match (self->keep, bare, &error));

      if (error != NULL)
        {
          g_prefix_error (&error, _ ("The profile's pattern of frames to drop is too slow. "));
          ballast_builder_fail (self->builder, BALLAST_ERROR_LIMIT, error->message);
        }
      self->verdicts->data[name] = matches ? VERDICT_DROP : VERDICT_KEEP;
    }

  return self->verdicts->data[name] == VERDICT_DROP;
}

static void
list_locations (BallastPprofStacks *self, BallastSpan sample)
{
  BallastField field;
  guint64 id;

  self->rows.len = 0;
  while (ballast_protobuf_next_field (&sample, &field))
    while (field.number == BALLAST_PPROF_SAMPLE_LOCATIONS &&
           ballast_protobuf_next_varint (&field.bytes, &id))
      {
        guint32 row = ballast_pprof_file_find (self->file, BALLAST_PPROF_LOCATIONS, id);

        ballast_check_memory (self->builder, ballast_array_append (&self->rows, row));
      }
}

BallastStackId
ballast_pprof_stacks_intern (BallastPprofStacks *self, BallastSpan sample)
{
  BallastStackId stack = BALLAST_STACK_ROOT;
  gboolean has_kept_frame = FALSE;

  list_locations (self, sample);
  if (self->rows.len == 0)
    return ballast_builder_push (self->builder, stack, self->unknown);

  for (guint32 i = self->rows.len; i-- > 0;)
    {
      guint32 row = self->rows.items[i];

      if (row == BALLAST_NONE)
        {
          stack = ballast_builder_push (self->builder, stack, self->unknown);
          continue;
        }

      for (guint32 j = self->starts.items[row + 1]; j-- > self->starts.items[row];)
        {
          BallastFrameId frame = self->frames.items[j];

          /* Outermost frames that match stay, or nothing would be left. */
          if (self->drop == NULL || !is_dropped (self, frame))
            has_kept_frame = TRUE;
          else if (has_kept_frame)
            return stack;

          stack = ballast_builder_push (self->builder, stack, frame);
        }
    }

  return stack;
}
