#include "importers/linux/ballast-perf-file.h"

#include <glib/gi18n.h>

#include "importers/io/ballast-little-endian.h"

#define HEADER_SIZE 104
#define PIPE_HEADER_SIZE 16
#define SECTION_SIZE 16
#define MIN_ATTR_SIZE 64
#define MAX_EVENTS 1024
#define MAX_IDS (4 << 20)
#define MAX_UNMAPPED_SIZE (1023 << 20) /* the input's buffer needs some room to read into */

/* Offsets in the header. */
enum
{
  HEADER_OWN_SIZE = 8,
  HEADER_ATTR_SIZE = 16,
  HEADER_ATTRS = 24,
  HEADER_DATA = 40,
  HEADER_FEATURES = 72,
};

/* Offsets in perf_event_attr. */
enum
{
  ATTR_TYPE = 0,
  ATTR_CONFIG = 8,
  ATTR_PERIOD = 16,
  ATTR_FIELDS = 24,
  ATTR_READ_FORMAT = 32,
  ATTR_FLAGS = 40,
  ATTR_BRANCH_TYPE = 72,
  ATTR_USER_REGISTERS = 80,
};

enum
{
  FLAG_EXCLUDE_USER = 1 << 4,
  FLAG_EXCLUDE_KERNEL = 1 << 5,
  FLAG_FREQUENCY = 1 << 10,
  FLAG_TRAILERS = 1 << 18,
};

enum
{
  FIELD_IP = 1 << 0,
  FIELD_TID = 1 << 1,
  FIELD_TIME = 1 << 2,
  FIELD_ADDR = 1 << 3,
  FIELD_READ = 1 << 4,
  FIELD_CHAIN = 1 << 5,
  FIELD_ID = 1 << 6,
  FIELD_CPU = 1 << 7,
  FIELD_PERIOD = 1 << 8,
  FIELD_STREAM = 1 << 9,
  FIELD_RAW = 1 << 10,
  FIELD_BRANCHES = 1 << 11,
  FIELD_REGISTERS = 1 << 12,
  FIELD_STACK = 1 << 13,
  FIELD_IDENTIFIER = 1 << 16,
};

enum
{
  READ_TIMES = 1 << 0 | 1 << 1,
  READ_PER_COUNTER = 1 << 2 | 1 << 4,
  READ_GROUP = 1 << 3,
  BRANCH_IS_CALL_STACK = 1 << 11,
  BRANCH_HAS_INDEX = 1 << 17,
  TYPE_HARDWARE = 0,
  TYPE_SOFTWARE = 1,
  TYPE_CACHE = 3,
  SOFTWARE_DUMMY = 9,
};

static guint64
get_attr (const BallastPerfFile *self, guint event, gsize offset)
{
  return ballast_le_get (g_array_index (self->attrs, BallastSpan, event), offset,
                         offset == ATTR_TYPE ? 4 : 8);
}

static gsize
count_bits (guint64 bits)
{
  return __builtin_popcountll (bits);
}

/* Follows the offset and size at @at in @table. FALSE if the file holds only part of that. */
static gboolean
get_section (const BallastPerfFile *self, BallastSpan table, gsize at, BallastSpan *section)
{
  guint64 offset = ballast_le_get (table, at, 8), size = ballast_le_get (table, at + 8, 8);

  *section = ballast_span_from (self->bytes, MIN (offset, self->bytes.len));
  section->len = MIN (section->len, size);
  return section->len == size && at + SECTION_SIZE <= table.len;
}

static gboolean
has_feature (const BallastPerfFile *self, guint feature)
{
  return (ballast_le_get (self->bytes, HEADER_FEATURES + feature / 8, 1) >> feature % 8 & 1) != 0;
}

/* The names come after the records, so the file cannot be streamed. */
static gboolean
load (BallastPerfFile *self, BallastInput *input, GError **error)
{
  GFile *file = ballast_input_get_file (input);
  g_autofree char *path = file != NULL ? g_file_get_path (file) : NULL;

  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    self->mapping = g_mapped_file_new (path, FALSE, NULL);
  if (self->mapping != NULL)
    self->bytes = (BallastSpan){ g_mapped_file_get_contents (self->mapping),
                                 g_mapped_file_get_length (self->mapping) };
  if (ballast_span_starts_with (self->bytes, BALLAST_PERF_MAGIC))
    return TRUE;

  self->bytes = ballast_input_peek (input, MAX_UNMAPPED_SIZE + 1);
  if (self->bytes.len > MAX_UNMAPPED_SIZE)
    return ballast_fail (
        error, BALLAST_ERROR_LIMIT,
        _ ("A compressed or piped perf.data may hold up to 1 GiB. Save this one as a "
           "plain file and open that."));

  return ballast_input_finish (input, error);
}

static gboolean
check_header (const BallastPerfFile *self, GError **error)
{
  const char *kind = NULL;

  if (ballast_span_starts_with (self->bytes, BALLAST_PERF_SWAPPED_MAGIC))
    kind = _ ("on a big-endian machine");
  else if (!ballast_span_starts_with (self->bytes, BALLAST_PERF_MAGIC))
    return ballast_fail (error, BALLAST_ERROR_MALFORMED,
                         _ ("Expected a perf.data recording, which starts with “PERFILE2”."));
  else if (ballast_le_get (self->bytes, HEADER_OWN_SIZE, 8) == PIPE_HEADER_SIZE)
    kind = _ ("to a pipe");
  else if (self->bytes.len >= HEADER_SIZE && has_feature (self, BALLAST_PERF_FEATURE_FOLDER))
    kind = _ ("as a folder (--threads)");

  if (kind != NULL)
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_UNKNOWN_FORMAT,
                 _ ("Linux perf wrote this recording %s, a form that Ballast does not read. Run "
                    "“perf script -i perf.data > perf.txt” and open the text."),
                 kind);
  return kind == NULL;
}

void
ballast_perf_file_add_id (BallastPerfFile *self, guint64 event, guint64 id)
{
  if (event < self->attrs->len && g_hash_table_size (self->events_by_id) < MAX_IDS)
    g_hash_table_insert (self->events_by_id, g_memdup2 (&id, sizeof id),
                         GUINT_TO_POINTER (event + 1));
}

static gboolean
read_attrs (BallastPerfFile *self, GError **error)
{
  guint64 size = ballast_le_get (self->bytes, HEADER_ATTR_SIZE, 8), id, n_ids = 0;
  BallastSpan table, entry, ids;

  if (self->bytes.len < HEADER_SIZE || size < MIN_ATTR_SIZE + SECTION_SIZE ||
      !get_section (self, self->bytes, HEADER_ATTRS, &table) || table.len < size)
    return ballast_fail (error, BALLAST_ERROR_MALFORMED,
                         _ ("The recording's header is truncated or damaged. Copy it again as "
                            "binary data, with “adb pull” rather than “adb shell cat”."));
  if (table.len / size > MAX_EVENTS)
    return ballast_fail (error, BALLAST_ERROR_LIMIT,
                         _ ("The recording has more than 1,024 events. Record fewer at a time."));

  while (ballast_le_take_items (&table, size, 1, &entry))
    {
      get_section (self, entry, entry.len - SECTION_SIZE, &ids);
      entry.len -= SECTION_SIZE;
      g_array_append_val (self->attrs, entry);
      while (n_ids++ < MAX_IDS && ballast_le_take (&ids, 8, &id))
        ballast_perf_file_add_id (self, self->attrs->len - 1, id);
    }

  return TRUE;
}

static void
read_sections (BallastPerfFile *self)
{
  BallastSpan after;
  gsize at = 0;

  self->is_cut_off = !get_section (self, self->bytes, HEADER_DATA, &self->data);
  after = ballast_span_from (self->bytes, self->data.data + self->data.len - self->bytes.data);

  /* Linux perf fills in the size when it ends. */
  if (self->data.len == 0 && !has_feature (self, BALLAST_PERF_FEATURE_META))
    {
      self->data = after;
      self->is_cut_off = TRUE;
      return;
    }

  for (guint i = 0; i < BALLAST_PERF_N_FEATURES; i++)
    if (has_feature (self, i))
      {
        self->is_cut_off |= !get_section (self, after, at, &self->features[i]);
        at += SECTION_SIZE;
      }
}

static void
read_command (BallastPerfFile *self)
{
  BallastSpan rest = ballast_span_from (self->features[BALLAST_PERF_FEATURE_COMMAND], 4), word;
  GString *command = g_string_new (NULL);

  while (ballast_le_take_counted (&rest, &word))
    {
      word = ballast_le_get_text (word, 0);
      if (command->len > 0)
        g_string_append_c (command, ' ');
      else
        self->is_simpleperf |= ballast_span_contains (word, "simpleperf");
      g_string_append_len (command, word.data, (gssize) word.len);
    }

  self->command = g_string_free (command, FALSE);
}

BallastSpan
ballast_perf_file_get_meta (const BallastPerfFile *self, const char *key)
{
  BallastSpan rest = self->features[BALLAST_PERF_FEATURE_META], name, value;

  while (ballast_span_next (&rest, '\0', &name) && ballast_span_next (&rest, '\0', &value))
    if (ballast_span_is (name, key))
      return value;

  return ballast_span (NULL);
}

/* Of Linux perf's events, each has its attr, a count of ids, its name and those ids. */
static void
read_linux_names (BallastPerfFile *self)
{
  BallastSpan section = self->features[BALLAST_PERF_FEATURE_EVENT_NAMES];
  BallastSpan rest = ballast_span_from (section, 8), name;
  guint64 n_ids;

  while (self->names->len < self->attrs->len &&
         ballast_le_take_items (&rest, ballast_le_get (section, 4, 4), 1, NULL) &&
         ballast_le_take (&rest, 4, &n_ids) && ballast_le_take_counted (&rest, &name) &&
         ballast_le_take_items (&rest, n_ids, 8, NULL))
    g_ptr_array_add (self->names, g_strndup (name.data, name.len));
}

/* simpleperf lists "name,type,config" for each kind of event. */
static char *
dup_plain_name (const BallastPerfFile *self, guint64 type, guint64 config)
{
  static const char *const usual[][7] = {
    [TYPE_HARDWARE] = { "cpu-cycles", "instructions", "cache-references", "cache-misses",
                        "branch-instructions", "branch-misses", "bus-cycles" },
    [TYPE_SOFTWARE] = { "cpu-clock", "task-clock", "page-faults", "context-switches",
                        "cpu-migrations", "minor-faults", "major-faults" },
  };
  g_autofree char *numbers =
      g_strdup_printf (",%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT, type, config);
  BallastSpan rest = ballast_perf_file_get_meta (self, "event_type_info"), line;

  while (ballast_span_next_line (&rest, &line))
    if (ballast_span_ends_with (line, numbers))
      return g_strndup (line.data, line.len - strlen (numbers));

  if (type < G_N_ELEMENTS (usual) && config < G_N_ELEMENTS (usual[0]))
    return g_strdup (usual[type][config]);

  return g_strdup_printf ("event-%" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT, type, config);
}

/* A generic event has the kind of core that it counts on in the upper half of its config. */
static guint32
get_kind_of_core (const BallastPerfFile *self, guint event)
{
  guint64 type = get_attr (self, event, ATTR_TYPE);

  return type == TYPE_HARDWARE || type == TYPE_CACHE ? get_attr (self, event, ATTR_CONFIG) >> 32
                                                     : 0;
}

static void
name_events (BallastPerfFile *self)
{
  read_linux_names (self);
  for (guint i = self->names->len; i < self->attrs->len; i++)
    {
      guint64 excluded = get_attr (self, i, ATTR_FLAGS) & (FLAG_EXCLUDE_USER | FLAG_EXCLUDE_KERNEL);
      g_autofree char *name = dup_plain_name (self, get_attr (self, i, ATTR_TYPE),
                                              get_attr (self, i, ATTR_CONFIG) ^
                                                  (guint64) get_kind_of_core (self, i) << 32);
      const char *mark = excluded == FLAG_EXCLUDE_KERNEL ? ":u"
                         : excluded == FLAG_EXCLUDE_USER ? ":k"
                                                         : "";

      g_ptr_array_add (self->names, g_strconcat (name, mark, NULL));
    }

  for (guint i = 0; i < self->names->len; i++)
    if (get_kind_of_core (self, i) != 0 && strchr (self->names->pdata[i], '/') == NULL)
      {
        g_autofree char *name = self->names->pdata[i];

        self->names->pdata[i] = g_strdup_printf ("cpu_%u/%s/", get_kind_of_core (self, i), name);
      }
}

BallastPerfFile *
ballast_perf_file_new (BallastInput *input, GError **error)
{
  g_autoptr (BallastPerfFile) self = g_new0 (BallastPerfFile, 1);

  self->attrs = g_array_new (FALSE, FALSE, sizeof (BallastSpan));
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->events_by_id = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  for (guint i = 0; i < BALLAST_PERF_N_FEATURES; i++)
    self->features[i] = ballast_span (NULL);
  if (!load (self, input, error) || !check_header (self, error) || !read_attrs (self, error))
    return NULL;

  for (guint i = BALLAST_PERF_FEATURE_FILES; i < BALLAST_PERF_N_FEATURES; i++)
    self->is_simpleperf |= has_feature (self, i);
  read_sections (self);
  read_command (self);
  name_events (self);
  return g_steal_pointer (&self);
}

void
ballast_perf_file_free (BallastPerfFile *self)
{
  g_array_unref (self->attrs);
  g_ptr_array_unref (self->names);
  g_hash_table_unref (self->events_by_id);
  g_clear_pointer (&self->mapping, g_mapped_file_unref);
  g_free (self->command);
  g_free (self);
}

gboolean
ballast_perf_file_is_dummy (const BallastPerfFile *self, guint event)
{
  return get_attr (self, event, ATTR_TYPE) == TYPE_SOFTWARE &&
         get_attr (self, event, ATTR_CONFIG) == SOFTWARE_DUMMY;
}

guint64
ballast_perf_file_get_frequency (const BallastPerfFile *self, guint event)
{
  return get_attr (self, event, ATTR_FLAGS) & FLAG_FREQUENCY ? get_attr (self, event, ATTR_PERIOD)
                                                             : 0;
}

/* The id is at one place for all events, so the first one's fields tell where. */
static guint
find_event (const BallastPerfFile *self, BallastSpan body, gsize id_offset)
{
  guint64 id = ballast_le_get (body, id_offset, 8);

  if (self->attrs->len == 1)
    return 0;

  return GPOINTER_TO_UINT (g_hash_table_lookup (self->events_by_id, &id)) - 1;
}

static gboolean
take_field (BallastSpan *rest, guint64 fields, guint64 field, guint64 *value)
{
  return (fields & field) == 0 || ballast_le_take (rest, 8, value);
}

static gboolean
skip_fields (BallastSpan *rest, guint64 fields)
{
  return ballast_le_take_items (rest, count_bits (fields), 8, NULL);
}

static gboolean
skip_counters (BallastSpan *rest, guint64 format)
{
  guint64 n = 1;

  return take_field (rest, format, READ_GROUP, &n) && skip_fields (rest, format & READ_TIMES) &&
         ballast_le_take_items (rest, n, 8 + 8 * count_bits (format & READ_PER_COUNTER), NULL);
}

static gboolean
take_branches (const BallastPerfFile *self, BallastPerfSample *sample, BallastSpan *rest)
{
  guint64 fields = get_attr (self, sample->event, ATTR_FIELDS), n_branches = 0;
  guint64 type = fields & FIELD_BRANCHES ? get_attr (self, sample->event, ATTR_BRANCH_TYPE) : 0;

  return ((fields & FIELD_RAW) == 0 || ballast_le_take_counted (rest, NULL)) &&
         take_field (rest, fields, FIELD_BRANCHES, &n_branches) &&
         skip_fields (rest, type & BRANCH_HAS_INDEX) &&
         ballast_le_take_items (rest, n_branches, 24,
                                type & BRANCH_IS_CALL_STACK ? &sample->calls : NULL);
}

/* A file that was unwound on the device may still announce the stack, and then lacks it. */
static gboolean
skip_to_raw_stack (const BallastPerfFile *self, guint event, BallastSpan *rest)
{
  guint64 fields = get_attr (self, event, ATTR_FIELDS), abi = 0, size = 0;

  return (fields & FIELD_STACK) != 0 && take_field (rest, fields, FIELD_REGISTERS, &abi) &&
         skip_fields (rest, abi != 0 ? get_attr (self, event, ATTR_USER_REGISTERS) : 0) &&
         ballast_le_take (rest, 8, &size) && size > 0;
}

gboolean
ballast_perf_file_read_sample (const BallastPerfFile *self,
                               BallastSpan body,
                               BallastPerfSample *sample)
{
  guint64 fields = get_attr (self, 0, ATTR_FIELDS), thread = 0, n_chain = 0;
  guint64 before_id = fields & (FIELD_IP | FIELD_TID | FIELD_TIME | FIELD_ADDR);
  guint event = find_event (self, body, fields & FIELD_IDENTIFIER ? 0 : 8 * count_bits (before_id));
  BallastSpan rest = body;

  if (event == BALLAST_NONE)
    return FALSE;

  fields = get_attr (self, event, ATTR_FIELDS);
  *sample = (BallastPerfSample){ .event = event, .has_chain = (fields & FIELD_CHAIN) != 0 };
  sample->period =
      get_attr (self, event, ATTR_FLAGS) & FLAG_FREQUENCY ? 1 : get_attr (self, event, ATTR_PERIOD);
  if (!skip_fields (&rest, fields & FIELD_IDENTIFIER) ||
      !take_field (&rest, fields, FIELD_IP, &sample->address) ||
      !take_field (&rest, fields, FIELD_TID, &thread) ||
      !take_field (&rest, fields, FIELD_TIME, &sample->time) ||
      !skip_fields (&rest, fields & (FIELD_ADDR | FIELD_ID | FIELD_STREAM | FIELD_CPU)) ||
      !take_field (&rest, fields, FIELD_PERIOD, &sample->period) ||
      ((fields & FIELD_READ) && !skip_counters (&rest, get_attr (self, event, ATTR_READ_FORMAT))) ||
      !take_field (&rest, fields, FIELD_CHAIN, &n_chain) ||
      !ballast_le_take_items (&rest, n_chain, 8, &sample->chain))
    return FALSE;

  sample->pid = (guint32) thread;
  sample->tid = thread >> 32;
  sample->has_raw_stack =
      take_branches (self, sample, &rest) && skip_to_raw_stack (self, event, &rest);
  sample->useful_size = body.len - rest.len;
  return TRUE;
}

BallastPerfSample
ballast_perf_file_read_trailer (const BallastPerfFile *self, BallastSpan body)
{
  const guint64 all = FIELD_TID | FIELD_TIME | FIELD_ID | FIELD_STREAM | FIELD_CPU;
  guint64 fields = get_attr (self, 0, ATTR_FIELDS), thread = 0;
  guint event = fields & FIELD_IDENTIFIER ? find_event (self, body, body.len - 8) : 0;
  BallastPerfSample trailer = { .event = event != BALLAST_NONE ? event : 0 };
  gsize size;

  fields = get_attr (self, trailer.event, ATTR_FIELDS);
  size = 8 * count_bits (fields & (all | FIELD_IDENTIFIER));
  if ((get_attr (self, trailer.event, ATTR_FLAGS) & FLAG_TRAILERS) == 0 || size > body.len)
    return trailer;

  body = ballast_span_from (body, body.len - size);
  take_field (&body, fields, FIELD_TID, &thread);
  take_field (&body, fields, FIELD_TIME, &trailer.time);
  trailer.pid = (guint32) thread;
  trailer.tid = thread >> 32;
  return trailer;
}
