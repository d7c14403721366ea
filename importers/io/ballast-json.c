/* yajl pushes and importers pull, so the values of one chunk wait in a queue. */

#include "importers/io/ballast-json.h"

#include <glib/gi18n.h>
#include <math.h>
#include <yajl/yajl_parse.h>

#define CHUNK_SIZE (64 << 10)
#define MAX_PREAMBLE 512
#define NO_LEVEL G_MAXUINT

typedef struct
{
  BallastJsonType type;
  gboolean is_end; /* of an array or object */
  guint depth;     /* arrays and objects around it; an end is inside its own */
  guint end;       /* in the chunk */
  guint key, key_length, text, text_length;
} Token;

struct _BallastJson
{
  BallastInput *input; /* NULL when sniffing */
  BallastSpan rest;    /* then, what follows the chunk */
  yajl_handle parser;

  BallastSpan chunk;
  guint64 line, column; /* where the chunk begins, from 0 */
  gsize n_unfinished;   /* roughly, the bytes since the latest value */
  guint depth;
  gboolean is_complete;
  const char *pending; /* the fault that follows the queue */

  GArray *queue;
  guint n_taken;
  GString *texts;
  GString *key; /* whose value is still to come */
  Token current;

  char *fault;
  gboolean is_open_ended;
  guint list_depth; /* then, that of the objects that the program adds */
  gboolean is_cut_off;
};

static gboolean
begins_list (BallastSpan text)
{
  if (!ballast_span_eat (&text, "["))
    return FALSE;

  while (text.len > 0 && g_ascii_isspace (text.data[0]))
    text = ballast_span_from (text, 1);
  return ballast_span_starts_with (text, "{");
}

static gssize
find_start (BallastSpan head, gboolean allows_list)
{
  gboolean starts_line = TRUE;

  for (gsize i = 0; i < MIN (head.len, MAX_PREAMBLE); i++)
    {
      if (starts_line &&
          (head.data[i] == '{' || (allows_list && begins_list (ballast_span_from (head, i)))))
        return (gssize) i;

      starts_line = head.data[i] == '\n' || (starts_line && ballast_is_blank (head.data[i]));
    }

  return -1;
}

gssize
ballast_json_find_start (BallastSpan head)
{
  return find_start (head, FALSE);
}

static int
enqueue (BallastJson *self, BallastJsonType type, gboolean is_end, BallastSpan text)
{
  Token token = { .type = type,
                  .is_end = is_end,
                  .depth = self->depth,
                  .end = yajl_get_bytes_consumed (self->parser),
                  .key = self->texts->len,
                  .key_length = self->key->len,
                  .text = self->texts->len + self->key->len,
                  .text_length = text.len };

  g_string_append_len (self->texts, self->key->str, (gssize) self->key->len);
  g_string_append_len (self->texts, text.data, (gssize) text.len);
  g_string_append_c (self->texts, '\0');
  g_string_truncate (self->key, 0);
  g_array_append_val (self->queue, token);
  self->n_unfinished = 0;
  return TRUE;
}

static int
on_null (void *data)
{
  return enqueue (data, BALLAST_JSON_NULL, FALSE, ballast_span (""));
}

static int
on_boolean (void *data, int value)
{
  return enqueue (data, BALLAST_JSON_BOOLEAN, FALSE, ballast_span (value ? "true" : "false"));
}

static int
on_number (void *data, const char *digits, size_t length)
{
  return enqueue (data, BALLAST_JSON_NUMBER, FALSE, (BallastSpan){ digits, length });
}

static int
on_string (void *data, const unsigned char *bytes, size_t length)
{
  return enqueue (data, BALLAST_JSON_STRING, FALSE, (BallastSpan){ (const char *) bytes, length });
}

static int
on_key (void *data, const unsigned char *bytes, size_t length)
{
  BallastJson *self = data;

  g_string_append_len (self->key, (const char *) bytes, (gssize) length);
  return TRUE;
}

static int
begin (BallastJson *self, BallastJsonType type)
{
  enqueue (self, type, FALSE, ballast_span (""));
  if (++self->depth > BALLAST_JSON_MAX_DEPTH)
    self->pending = _ ("at most 1,024 levels of nesting");

  return self->pending == NULL;
}

static int
on_object_start (void *data)
{
  return begin (data, BALLAST_JSON_OBJECT);
}

static int
on_array_start (void *data)
{
  return begin (data, BALLAST_JSON_ARRAY);
}

static int
on_end (void *data)
{
  BallastJson *self = data;

  enqueue (self, BALLAST_JSON_NULL, TRUE, ballast_span (""));
  self->is_complete = --self->depth == 0;
  return !self->is_complete;
}

static void
pass_over (BallastSpan text, guint64 *line, guint64 *column)
{
  BallastSpan after;

  while (ballast_span_cut (text, "\n", NULL, &after))
    {
      text = after;
      ++*line;
      *column = 0;
    }

  *column += text.len;
}

static void
drop_chunk (BallastJson *self)
{
  pass_over (self->chunk, &self->line, &self->column);
  if (self->input != NULL)
    ballast_input_skip (self->input, self->chunk.len);
  else
    self->rest = ballast_span_from (self->rest, self->chunk.len);

  self->chunk.len = 0;
}

static BallastSpan
peek (BallastJson *self)
{
  return self->input != NULL ? ballast_input_peek (self->input, CHUNK_SIZE)
                             : ballast_span_slice (self->rest, 0, CHUNK_SIZE);
}

/* @end is just past what is at fault. */
static void
fail_at (BallastJson *self, gsize end, const char *message)
{
  guint64 line = self->line, column = self->column;

  if (self->fault != NULL)
    return;

  pass_over (ballast_span_slice (self->chunk, 0, end), &line, &column);
  self->fault =
      g_strdup_printf (_ ("Line %s, column %s: %s"), ballast_format_count ((gint64) line + 1).text,
                       ballast_format_count ((gint64) MAX (column, 1)).text, message);
  self->current = (Token){ 0 };
}

static void
expect_at (BallastJson *self, gsize end, const char *expected)
{
  g_autofree char *message = g_strdup_printf (
      _ ("expected %s. The file is damaged or was edited; save it again."), expected);

  fail_at (self, end, message);
}

static void
fill_queue (BallastJson *self)
{
  yajl_status status;

  if (self->pending != NULL)
    {
      expect_at (self, self->chunk.len, self->pending);
      return;
    }

  drop_chunk (self);
  g_array_set_size (self->queue, 0);
  g_string_truncate (self->texts, 0);
  self->n_taken = 0;
  self->chunk = peek (self);
  if (self->chunk.len == 0)
    {
      self->is_cut_off = TRUE;
      self->is_complete = self->is_open_ended;
      if (!self->is_complete)
        fail_at (self, 0,
                 _ ("the file is truncated before the end of its JSON. Copy or save it again."));
      return;
    }

  self->n_unfinished += self->chunk.len;
  status = yajl_parse (self->parser, (const unsigned char *) self->chunk.data, self->chunk.len);
  if (status != yajl_status_ok)
    self->chunk.len = MIN (self->chunk.len, yajl_get_bytes_consumed (self->parser));

  if (status == yajl_status_error && self->is_open_ended && self->depth == self->list_depth &&
      ballast_span_ends_with (self->chunk, "]"))
    self->is_complete = TRUE;
  else if (status == yajl_status_error)
    self->pending = _ ("valid JSON");
  else if (self->n_unfinished > BALLAST_JSON_MAX_VALUE_SIZE)
    self->pending = _ ("a value of at most 16 MiB");
}

static gboolean
advance (BallastJson *self)
{
  while (self->fault == NULL && self->n_taken == self->queue->len && !self->is_complete)
    fill_queue (self);

  if (self->fault != NULL || self->n_taken == self->queue->len)
    return FALSE;

  self->current = g_array_index (self->queue, Token, self->n_taken++);
  return TRUE;
}

static BallastJson *
new_reader (BallastInput *input, BallastSpan head, gboolean is_open_ended)
{
  static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object_start,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array_start,
    .yajl_end_array = on_end,
  };
  BallastJson *self = g_new0 (BallastJson, 1);
  gssize start = find_start (head, is_open_ended);

  self->input = input;
  self->rest = head;
  self->is_open_ended = is_open_ended;
  self->list_depth = start >= 0 && head.data[start] == '[' ? 1 : 2;
  self->chunk = ballast_span_slice (head, 0, MAX (start, 0));
  self->queue = g_array_new (FALSE, FALSE, sizeof (Token));
  self->texts = g_string_new (NULL);
  self->key = g_string_new (NULL);
  self->parser = yajl_alloc (&callbacks, NULL, self);
  yajl_config (self->parser, yajl_dont_validate_strings, TRUE);

  if (start < 0)
    expect_at (self, 0, _ ("a JSON object"));

  advance (self);
  return self;
}

BallastJson *
ballast_json_new (BallastInput *input)
{
  return new_reader (input, ballast_input_peek (input, MAX_PREAMBLE), FALSE);
}

BallastJson *
ballast_json_new_open_ended (BallastInput *input)
{
  return new_reader (input, ballast_input_peek (input, (gsize) 2 * MAX_PREAMBLE), TRUE);
}

gboolean
ballast_json_is_cut_off (BallastJson *self)
{
  return self->is_cut_off;
}

void
ballast_json_free (BallastJson *self)
{
  yajl_free (self->parser);
  g_array_unref (self->queue);
  g_string_free (self->texts, TRUE);
  g_string_free (self->key, TRUE);
  g_free (self->fault);
  g_free (self);
}

/* Takes the first step off @path if it is @key. */
static gboolean
take_step (BallastSpan *path, BallastSpan key)
{
  BallastSpan step;

  return ballast_span_next (path, '/', &step) && step.len == key.len &&
         memcmp (step.data, key.data, key.len) == 0;
}

static gboolean
has_path (BallastSpan head, const char *path, gboolean is_list)
{
  /* What is left to find within each open array and object; empty off the path. */
  BallastSpan rests[BALLAST_JSON_MAX_DEPTH + 2] = { [1] = ballast_span (path) };
  gboolean is_array[BALLAST_JSON_MAX_DEPTH + 2] = { [1] = is_list };
  const char *slash = strrchr (path, '/');
  gssize start = find_start (head, is_list);
  g_autoptr (BallastJson) self = NULL;

  if (start < 0 || (head.data[start] == '[') != is_list ||
      !ballast_span_contains (head, slash != NULL ? slash + 1 : path))
    return FALSE;

  self = new_reader (NULL, head, is_list);
  while (advance (self))
    {
      guint depth = self->current.depth;
      BallastSpan rest = rests[depth];

      if (self->current.is_end)
        continue;

      if (!is_array[depth] && !take_step (&rest, ballast_json_get_key (self)))
        rest.len = 0;
      else if (!is_array[depth] && rest.len == 0)
        return TRUE;

      rests[depth + 1] = rest;
      is_array[depth + 1] = self->current.type == BALLAST_JSON_ARRAY;
    }

  return FALSE;
}

gboolean
ballast_json_has_path (BallastSpan head, const char *path)
{
  return has_path (head, path, FALSE);
}

gboolean
ballast_json_list_has_path (BallastSpan head, const char *path)
{
  return has_path (head, path, TRUE);
}

guint
ballast_json_enter (BallastJson *self, BallastJsonType type)
{
  if (self->current.type == type)
    return self->current.depth + 1;

  if (self->current.type != BALLAST_JSON_NULL)
    ballast_json_expect (self, type == BALLAST_JSON_ARRAY ? _ ("an array") : _ ("an object"));
  return NO_LEVEL;
}

gboolean
ballast_json_next (BallastJson *self, guint level)
{
  while (level != NO_LEVEL && advance (self))
    if (self->current.depth == level)
      return !self->current.is_end;

  return FALSE;
}

BallastJsonType
ballast_json_get_type (BallastJson *self)
{
  return self->current.type;
}

BallastSpan
ballast_json_get_key (BallastJson *self)
{
  return (BallastSpan){ self->texts->str + self->current.key, self->current.key_length };
}

BallastSpan
ballast_json_get_text (BallastJson *self)
{
  return (BallastSpan){ self->texts->str + self->current.text, self->current.text_length };
}

BallastSpan
ballast_json_get_string (BallastJson *self)
{
  if (self->current.type != BALLAST_JSON_STRING)
    ballast_json_expect (self, _ ("a string"));

  return ballast_json_get_text (self);
}

double
ballast_json_get_double (BallastJson *self)
{
  double value = self->current.type == BALLAST_JSON_NUMBER
                     ? g_ascii_strtod (ballast_json_get_text (self).data, NULL)
                     : NAN;

  if (isfinite (value))
    return value;

  ballast_json_expect (self, _ ("a number"));
  return 0;
}

/* Digit by digit, since a double would lose the end of a long timestamp. */
static gboolean
scale_number (BallastSpan text, guint decimals, gint64 *value, gboolean *is_exact)
{
  gboolean is_negative = ballast_span_eat (&text, "-");
  gsize n_whole = strspn (text.data, "0123456789");
  gsize length = strcspn (text.data, "eE");
  gint64 exponent = length < text.len ? g_ascii_strtoll (text.data + length + 1, NULL, 10) : 0;
  gint64 n_left = (gint64) n_whole + decimals + CLAMP (exponent, -G_MAXINT, G_MAXINT);
  gint64 sum = 0;

  *is_exact = TRUE;
  for (gsize i = 0; i < length || (n_left > 0 && sum > 0); i++)
    {
      int digit = i < length ? text.data[i] - '0' : 0;

      if (digit < 0)
        continue;
      if (n_left > 0 && __builtin_mul_overflow (sum, 10, &sum))
        return FALSE;
      if (n_left >= 0 && __builtin_add_overflow (sum, n_left > 0 ? digit : digit >= 5, &sum))
        return FALSE;

      *is_exact &= n_left-- > 0 || digit == 0;
    }

  *value = is_negative ? -sum : sum;
  return TRUE;
}

static gint64
get_number (BallastJson *self, guint decimals, gboolean may_round)
{
  gboolean is_exact;
  gint64 value;

  if (self->current.type != BALLAST_JSON_NUMBER)
    ballast_json_expect (self, _ ("a number"));
  else if (!scale_number (ballast_json_get_text (self), decimals, &value, &is_exact))
    ballast_json_expect (self, _ ("a number that fits in 64 bits"));
  else if (!is_exact && !may_round)
    ballast_json_expect (self, _ ("a whole number"));
  else
    return value;

  return 0;
}

gint64
ballast_json_get_scaled (BallastJson *self, guint decimals)
{
  return get_number (self, decimals, TRUE);
}

gint64
ballast_json_get_integer (BallastJson *self)
{
  return get_number (self, 0, FALSE);
}

gint64
ballast_json_get_count (BallastJson *self)
{
  gint64 value = ballast_json_get_integer (self);

  if (value < 0)
    ballast_json_expect (self, _ ("a number that is not negative"));

  return MAX (value, 0);
}

void
ballast_json_expect (BallastJson *self, const char *expected)
{
  expect_at (self, self->current.end, expected);
}

void
ballast_json_end_report (BallastJson *self, const char *opening)
{
  self->chunk.len = self->current.end;
  drop_chunk (self);
  ballast_input_end_report_with (self->input, opening);
  self->n_taken = self->queue->len;
  self->is_complete = TRUE;
}

gboolean
ballast_json_finish (BallastJson *self, BallastBuilder *builder, GError **error)
{
  BallastSpan rest;

  while (advance (self))
    continue;

  if (self->fault != NULL)
    {
      if (ballast_input_finish (self->input, error))
        g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_MALFORMED, self->fault);
      return FALSE;
    }

  if (self->is_cut_off)
    return ballast_input_finish (self->input, error);

  drop_chunk (self);
  rest = peek (self);
  while (rest.len > 0 && g_ascii_isspace (rest.data[0]))
    rest = ballast_span_from (rest, 1);
  if (rest.len > 0)
    ballast_builder_warn (builder, _ ("What follows the end of the JSON on line %s was skipped."),
                          ballast_format_count ((gint64) self->line + 1).text);

  return TRUE;
}
