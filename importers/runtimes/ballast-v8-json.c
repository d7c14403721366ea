/* The JSON of a heap snapshot: its header and strings. At the nodes,
 * edges and locations yajl is stopped, and a new parser takes over at their closing bracket.
 */

#include <yajl/yajl_parse.h>

#include "importers/io/ballast-json.h"
#include "importers/runtimes/ballast-v8-snapshot.h"

#define CHUNK_SIZE (256 << 10)

/* How deep the deepest thing that matters lies: snapshot, meta, node_types, its first list. */
#define N_LEVELS 5

typedef enum
{
  KEY_OTHER,
  KEY_SNAPSHOT,
  KEY_NODES,
  KEY_EDGES,
  KEY_LOCATIONS,
  KEY_STRINGS,
  KEY_META,
  KEY_NODE_COUNT,
  KEY_EXTRA_NATIVE_BYTES,
  KEY_NODE_FIELDS,
  KEY_NODE_TYPES,
  KEY_EDGE_FIELDS,
  KEY_EDGE_TYPES,
  N_KEYS,
} Key;

static const char *const key_names[N_KEYS] = {
  "",
  "snapshot",
  "nodes",
  "edges",
  "locations",
  "strings",
  "meta",
  "node_count",
  "extra_native_bytes",
  "node_fields",
  "node_types",
  "edge_fields",
  "edge_types",
};

typedef struct
{
  BallastV8Snapshot *snapshot;
  guint depth;
  Key keys[N_LEVELS]; /* the latest of each open object */
  guint seen;         /* a bit for each key at the top */
  guint n_lists;      /* that have begun within node_types or edge_types */
  gsize n_unfinished; /* roughly, the bytes since the latest value */
  Key array;          /* at which the parser has stopped, or KEY_OTHER */
  gboolean is_complete;
  const char *expected; /* at a fault */
} Reader;

static BallastSpan
skip_spaces (BallastSpan text)
{
  while (text.len > 0 && g_ascii_isspace (text.data[0]))
    text = ballast_span_from (text, 1);

  return text;
}

gssize
ballast_v8_find_start (BallastSpan head)
{
  static const char *const tokens[] = { "{", "\"snapshot\"", ":", "{" };
  gssize start = ballast_json_find_start (head);
  BallastSpan rest;

  if (start < 0)
    return -1;

  rest = ballast_span_from (head, start);
  for (guint i = 0; i < G_N_ELEMENTS (tokens); i++)
    {
      rest = skip_spaces (rest);
      if (!ballast_span_eat (&rest, tokens[i]))
        return -1;
    }

  return ballast_span_contains (rest, "\"node_fields\"") ? start : -1;
}

static int
expect (Reader *self, const char *expected)
{
  self->expected = expected;
  return FALSE;
}

static gboolean
is_in_strings (const Reader *self)
{
  return self->depth == 2 && self->keys[0] == KEY_STRINGS;
}

/* Anything but a string among the strings would shift the names after it. */
static int
on_other (void *data)
{
  Reader *self = data;

  self->n_unfinished = 0;
  if (self->depth == 0)
    return expect (self, _ ("a JSON object"));

  return !is_in_strings (self) || expect (self, _ ("a string"));
}

static int
on_boolean (void *data, int value)
{
  return on_other (data);
}

static int
on_number (void *data, const char *digits, size_t length)
{
  Reader *self = data;

  if (self->depth == 2 && self->keys[0] == KEY_SNAPSHOT)
    {
      if (self->keys[1] == KEY_NODE_COUNT)
        ballast_span_to_count ((BallastSpan){ digits, length }, &self->snapshot->node_count);
      if (self->keys[1] == KEY_EXTRA_NATIVE_BYTES)
        ballast_span_to_count ((BallastSpan){ digits, length },
                               &self->snapshot->extra_native_bytes);
    }

  return on_other (self);
}

/* The list of the header that the parser is in, or NULL. */
static GPtrArray *
get_open_list (const Reader *self)
{
  if (self->keys[0] != KEY_SNAPSHOT || self->keys[1] != KEY_META)
    return NULL;

  if (self->depth == 4 && self->keys[2] == KEY_NODE_FIELDS)
    return self->snapshot->node_fields;
  if (self->depth == 4 && self->keys[2] == KEY_EDGE_FIELDS)
    return self->snapshot->edge_fields;
  if (self->depth == 5 && self->n_lists == 1 && self->keys[2] == KEY_NODE_TYPES)
    return self->snapshot->node_types;
  if (self->depth == 5 && self->n_lists == 1 && self->keys[2] == KEY_EDGE_TYPES)
    return self->snapshot->edge_types;

  return NULL;
}

static void
add_string (BallastV8Snapshot *snapshot, BallastSpan text)
{
  gsize end = snapshot->string_bytes.len + text.len;

  if (!ballast_array_reserve (&snapshot->string_bytes, end + 1) ||
      !ballast_array_append (&snapshot->string_ends, (guint32) end))
    {
      ballast_builder_fail_out_of_memory (snapshot->builder);
      return;
    }

  memcpy (snapshot->string_bytes.items + snapshot->string_bytes.len, text.data, text.len);
  snapshot->string_bytes.len = (guint32) end;
}

static int
on_string (void *data, const unsigned char *bytes, size_t length)
{
  Reader *self = data;
  BallastSpan text = { (const char *) bytes, length };
  GPtrArray *list = get_open_list (self);

  self->n_unfinished = 0;
  if (is_in_strings (self))
    add_string (self->snapshot, text);
  else if (list == NULL)
    return on_other (self);
  else if (list->len < BALLAST_V8_MAX_NAMES)
    g_ptr_array_add (list, ballast_dup_printable (text));
  else
    return expect (self, _ ("at most 64 fields or types"));

  return TRUE;
}

static int
on_key (void *data, const unsigned char *bytes, size_t length)
{
  Reader *self = data;
  Key key = N_KEYS - 1;

  if (self->depth > N_LEVELS)
    return TRUE;

  while (key != KEY_OTHER &&
         !ballast_span_is ((BallastSpan){ (const char *) bytes, length }, key_names[key]))
    key--;

  self->keys[self->depth - 1] = key;
  self->n_lists = 0;
  if (self->depth > 1 || key == KEY_OTHER)
    return TRUE;
  if (self->seen & 1u << key)
    return expect (self, _ ("each part of the snapshot only once"));

  self->seen |= 1u << key;
  return TRUE;
}

static int
enter (Reader *self)
{
  if (self->depth < N_LEVELS)
    self->keys[self->depth] = KEY_OTHER;

  return ++self->depth <= BALLAST_JSON_MAX_DEPTH ||
         expect (self, _ ("at most 1,024 levels of nesting"));
}

static int
on_object_start (void *data)
{
  Reader *self = data;

  return (self->depth == 0 || on_other (self)) && enter (self);
}

static int
on_array_start (void *data)
{
  Reader *self = data;

  if (self->depth == 1 && self->keys[0] >= KEY_NODES && self->keys[0] <= KEY_LOCATIONS)
    {
      self->array = self->keys[0];
      return FALSE;
    }

  self->n_lists += self->depth == 4;
  return on_other (self) && enter (self);
}

static int
on_end (void *data)
{
  Reader *self = data;

  self->snapshot->has_strings |= is_in_strings (self);
  self->is_complete = --self->depth == 0;
  return !self->is_complete;
}

/* Parses @opening and then the input, until a stop or the end of the file. */
static void
run_parser (Reader *self, const char *opening)
{
  static const yajl_callbacks callbacks = {
    .yajl_null = on_other,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object_start,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array_start,
    .yajl_end_array = on_end,
  };
  yajl_handle parser = yajl_alloc (&callbacks, NULL, self);

  self->depth = 0;
  self->array = KEY_OTHER;
  yajl_config (parser, yajl_dont_validate_strings, TRUE);
  yajl_parse (parser, (const unsigned char *) opening, strlen (opening));

  while (self->array == KEY_OTHER && !self->is_complete && self->expected == NULL)
    {
      BallastSpan text = ballast_input_peek (self->snapshot->input, CHUNK_SIZE);
      yajl_status status;

      if (text.len == 0)
        break;

      self->n_unfinished += text.len;
      status = yajl_parse (parser, (const unsigned char *) text.data, text.len);
      if (status != yajl_status_ok)
        text.len = MIN (text.len, yajl_get_bytes_consumed (parser));
      ballast_v8_skip (self->snapshot, text.len);

      if (status == yajl_status_error)
        expect (self, _ ("valid JSON"));
      else if (self->n_unfinished > BALLAST_JSON_MAX_VALUE_SIZE)
        expect (self, _ ("a value of at most 16 MiB"));
    }

  yajl_free (parser);
}

/* Four numbers for each object, which nothing here uses. */
static void
skip_locations (BallastV8Snapshot *self)
{
  BallastSpan text;
  gboolean has_end = FALSE;

  while (!has_end && (text = ballast_input_peek (self->input, CHUNK_SIZE)).len > 0)
    {
      has_end = ballast_span_cut (text, "]", &text, NULL);
      ballast_v8_skip (self, text.len);
    }
}

gboolean
ballast_v8_read_json (BallastV8Snapshot *self, GError **error)
{
  Reader reader = { .snapshot = self };
  gssize start = ballast_v8_find_start (ballast_input_peek (self->input, CHUNK_SIZE));

  ballast_v8_skip (self, MAX (start, 0));
  run_parser (&reader, "");
  while (reader.array != KEY_OTHER && reader.expected == NULL)
    {
      if (reader.array == KEY_LOCATIONS)
        skip_locations (self);
      else if (reader.array == KEY_NODES ? !ballast_v8_read_nodes (self, error)
                                         : !ballast_v8_read_edges (self, error))
        return FALSE;

      run_parser (&reader, "{\"\":[");
    }

  if (reader.expected != NULL)
    return ballast_v8_fail (self, error, reader.expected);
  if (!reader.is_complete)
    return (self->has_nodes && self->has_edges) || ballast_v8_fail_cut_off (self, error);
  if (!self->has_nodes || !self->has_edges || !self->has_strings)
    return ballast_v8_fail (self, error, _ ("the arrays “nodes”, “edges” and “strings”"));

  if (skip_spaces (ballast_input_peek (self->input, CHUNK_SIZE)).len > 0)
    ballast_builder_warn (self->builder,
                          _ ("What follows the end of the snapshot, from byte %s, was skipped."),
                          ballast_format_count ((gint64) self->offset + 1).text);
  return TRUE;
}
