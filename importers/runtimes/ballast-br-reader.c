#include "importers/runtimes/ballast-br-reader.h"

#define FIRST_LOOK (16 << 10)
#define SECOND_LOOK (4 << 20)
#define MAX_QUOTED_LENGTH (1 << 20)

typedef struct
{
  BallastInput *input;
  BallastBuilder *builder;
  BallastBrSink *sink;
  BallastBrHeader header;
  char *capture;
  gboolean is_below_header;
  gboolean has_warned_of_extra_cells;
  BallastCells cells;
  GString *joined;
} Reader;

static gboolean
is_later_version (BallastSpan format)
{
  g_autofree char *text = g_strndup (format.data, format.len);

  return g_ascii_strtod (text + strcspn (text, "0123456789"), NULL) > 1;
}

static char *
dup_version_message (BallastSpan format)
{
  g_autofree char *excerpt = ballast_span_dup_excerpt (format);

  return g_strdup_printf (_ ("The log has the format “%s”, and this Ballast reads “blockref 1”. "
                             "Update Ballast, or write the log as version 1."),
                          excerpt);
}

static void
explain_missing_header (BallastSpan text, GError **error)
{
  const char *expected = _ ("a header that names the columns Index, Parent and Size (Type, Describ "
                            "and Label are optional), separated by tabs, commas or semicolons");
  const char *next =
      _ ("Ballast reads .br logs in its own text layout only; see docs/format-br.md.");
  g_autofree char *excerpt = NULL;
  BallastSpan line, key, value;

  for (guint number = 1; ballast_span_next_line (&text, &line); number++)
    if (!ballast_br_parse_comment (line, &key, &value))
      {
        excerpt = ballast_span_dup_excerpt (line);
        if (g_utf8_validate (line.data, (gssize) line.len, NULL))
          g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_MALFORMED,
                       _ ("Line %u: expected %s, found “%s”. %s"), number, expected, excerpt, next);
        else
          g_set_error (
              error, BALLAST_ERROR, BALLAST_ERROR_MALFORMED,
              _ ("Expected %s, found binary data. If it is Brotli, unpack it with “brotli -d”. %s"),
              expected, next);
        return;
      }

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_MALFORMED,
               _ ("The log is empty: expected %s. Check that the program that wrote it succeeded."),
               expected);
}

/* The spans in @head are valid until the input moves on. */
static gboolean
peek_head (BallastInput *input, BallastBrHead *head, GError **error)
{
  BallastSpan text = ballast_input_peek (input, FIRST_LOOK);

  /* Half a header would lack columns. */
  if (text.len == FIRST_LOOK)
    text.len = ballast_span_find_last (text, "\n") + 1;

  *head = ballast_br_parse_head (text);
  if (head->header.separator == 0)
    {
      text = ballast_input_peek (input, SECOND_LOOK);
      *head = ballast_br_parse_head (text);
    }

  if (is_later_version (head->format))
    {
      g_autofree char *message = dup_version_message (head->format);

      return ballast_fail (error, BALLAST_ERROR_MALFORMED, "%s", message);
    }
  if (head->header.separator == 0 && ballast_input_finish (input, error))
    explain_missing_header (text, error);

  return head->header.separator != 0;
}

char *
ballast_br_dup_capture (BallastInput *input, GError **error)
{
  BallastBrHead head;

  return peek_head (input, &head, error) ? ballast_dup_printable (head.capture) : NULL;
}

/* A capture's name is usually a time, then what was captured. */
static void
set_time (BallastBuilder *builder, BallastSpan capture)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  BallastSpan rest = capture, word;

  /* A space may stand between the date and the time of day. */
  for (guint n_words = 0; n_words < 2 && ballast_span_next_word (&rest, &word); n_words++)
    {
      g_autofree char *text = g_strndup (capture.data, capture.len - rest.len);
      g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (text, utc);

      if (time != NULL)
        {
          ballast_builder_set_time (builder,
                                    g_date_time_to_unix (time) * G_USEC_PER_SEC +
                                        g_date_time_get_microsecond (time),
                                    ballast_span (text));
          return;
        }
    }
}

/* Hexadecimal needs its "0x". */
static gboolean
to_number (BallastSpan text, gint64 *number)
{
  return ballast_span_is_caseless (ballast_span_slice (text, 0, 2), "0x")
             ? ballast_span_to_hex (ballast_span_from (text, 2), (guint64 *) number)
             : ballast_span_to_count (text, number);
}

static void
set_fact (BallastBuilder *builder, const char *key, BallastSpan value)
{
  static const char *const numbers[] = { BALLAST_FACT_HEAP_BASE, BALLAST_FACT_ALIGNMENT,
                                         BALLAST_FACT_PID, NULL };
  BallastFact fact = { key, BALLAST_VALUE_TEXT };

  if (g_strv_contains (numbers, key) && to_number (value, &fact.number))
    fact.type =
        g_str_equal (key, BALLAST_FACT_HEAP_BASE) ? BALLAST_VALUE_ADDRESS : BALLAST_VALUE_NUMBER;
  if (g_str_equal (key, BALLAST_FACT_PID))
    ballast_span_to_count (value, &ballast_builder_get_origin (builder)->pid);

  ballast_builder_set_spelt (builder, fact, value);
}

static gboolean
read_metadata (Reader *self, BallastSpan key, BallastSpan value, GError **error)
{
  g_autofree char *name = g_strdelimit (g_ascii_strdown (key.data, (gssize) key.len), " -", '_');
  g_autofree char *text = ballast_dup_printable (value);
  g_autofree char *message = NULL;

  /* These two can only go wrong where logs were joined into one file. */
  if (g_str_equal (name, "format") && is_later_version (value))
    {
      message = dup_version_message (value);
      return ballast_input_fail (self->input, error, "%s", message);
    }
  if (g_str_equal (name, "capture") && self->is_below_header && text[0] != '\0')
    {
      if (self->capture[0] != '\0' && !g_str_equal (self->capture, text))
        return ballast_input_fail (
            self->input, error,
            _ ("a second capture starts here. Keep each capture in files of its own."));
      g_free (self->capture);
      self->capture = g_steal_pointer (&text);
    }

  if (g_str_equal (name, "capture"))
    set_time (self->builder, value);

  if (g_str_equal (name, "log_limit") && !ballast_span_to_count (value, &self->sink->log_limit))
    ballast_input_reject_line (self->input, _ ("a log_limit that is a plain number of lines"));
  else
    set_fact (self->builder, g_str_equal (name, "format") ? "layout" : name, value);

  return TRUE;
}

static gboolean
has_odd_quotes (BallastSpan line)
{
  gboolean is_odd = FALSE;

  for (gsize i = 0; i < line.len; i++)
    is_odd ^= line.data[i] == '"';

  return is_odd;
}

/* Splits the row that begins with @line, in which a quoted cell is left open. */
static gboolean
join_lines (Reader *self, BallastSpan line, GError **error)
{
  gint64 first = (gint64) ballast_input_get_line_number (self->input);
  gboolean is_closed = FALSE;

  g_string_append_len (g_string_truncate (self->joined, 0), line.data, (gssize) line.len);
  while (!is_closed && self->joined->len < MAX_QUOTED_LENGTH &&
         ballast_input_next_line (self->input, &line))
    {
      g_string_append_len (g_string_append_c (self->joined, '\n'), line.data, (gssize) line.len);
      is_closed = has_odd_quotes (line);
    }

  if (is_closed &&
      ballast_cells_split (&self->cells, (BallastSpan){ self->joined->str, self->joined->len },
                           self->header.separator) == BALLAST_CELLS_WHOLE)
    return TRUE;

  return ballast_input_fail (
      self->input, error,
      _ ("the quoted cell that opens on line %s does not end properly. Double the quotes inside a "
         "cell, or separate the columns with tabs."),
      ballast_format_count (first).text);
}

/* For a line that is no record, where @expected says why not. */
static gboolean
read_other_line (Reader *self, BallastSpan line, const char *expected, GError **error)
{
  gboolean has_cells = self->cells.len > 0;
  BallastSpan key, value;

  if (ballast_br_parse_comment (line, &key, &value))
    return key.len == 0 || read_metadata (self, key, value, error);

  if (ballast_br_parse_header (line, &self->cells, &self->header))
    self->is_below_header = TRUE;
  else if (self->is_below_header && has_cells)
    {
      if (self->sink->first_expected == NULL)
        {
          self->sink->first_bad_line = (gint64) ballast_input_get_line_number (self->input);
          self->sink->first_expected = expected;
        }
      self->sink->n_lines++;
      ballast_input_reject_line (self->input, expected);
    }

  return TRUE;
}

static void
warn_at_line (Reader *self, const char *message)
{
  GFile *file = ballast_input_get_file (self->input);
  g_autofree char *name = file != NULL ? g_file_get_basename (file) : g_strdup (_ ("The log"));

  ballast_builder_warn (
      self->builder, _ ("%s, line %s: %s"), name,
      ballast_format_count ((gint64) ballast_input_get_line_number (self->input)).text, message);
}

/* Reads @line with any that continue it. */
static gboolean
read_line (Reader *self, BallastSpan line, GError **error)
{
  gboolean may_be_cut = ballast_input_line_is_unterminated (self->input);
  BallastBrRecord record;
  const char *expected;

  if (line.len == 0 || line.data[0] == '#')
    return read_other_line (self, line, NULL, error);

  if (ballast_cells_split (&self->cells, line, self->header.separator) == BALLAST_CELLS_OPEN_QUOTE)
    {
      if (may_be_cut || !self->is_below_header)
        return read_other_line (self, line, _ ("a closing quote"), error);
      if (!join_lines (self, line, error))
        return FALSE;

      /* Reading on has moved the first line. */
      line = (BallastSpan){ self->joined->str, self->joined->len };
    }

  /* A lone number would make a root, but here it is more likely a title or half a line. */
  expected = ballast_br_parse_record (&self->cells, &self->header, &record);
  if (expected == NULL && (may_be_cut || !self->is_below_header) && record.is_root &&
      record.size == BALLAST_UNKNOWN)
    expected = _ ("a whole line");
  if (expected != NULL)
    return read_other_line (self, line, expected, error);

  if (self->cells.len > self->header.n_cells && !self->has_warned_of_extra_cells)
    {
      self->has_warned_of_extra_cells = TRUE;
      warn_at_line (self, _ ("there are more cells than the header has, so some may be in the "
                             "wrong column. Check for a separator inside a description."));
    }

  self->sink->n_lines++;
  self->sink->add_record (&record, self->sink->data);
  return TRUE;
}

static void
reader_clear (Reader *self)
{
  ballast_cells_clear (&self->cells);
  g_string_free (self->joined, TRUE);
  g_free (self->capture);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

gboolean
ballast_br_read (BallastInput *input, BallastBrSink *sink, GError **error)
{
  g_auto (Reader) self = { input, sink->builder, sink, .joined = g_string_new (NULL) };
  BallastSpan line;
  BallastBrHead head;

  if (!peek_head (input, &head, error))
    return FALSE;

  self.header = head.header;
  self.capture = ballast_dup_printable (head.capture);
  while (ballast_input_next_line (input, &line))
    if (!read_line (&self, line, error))
      return FALSE;

  if (ballast_input_line_is_unterminated (input))
    warn_at_line (&self, _ ("there is no newline at the end. If the log was truncated, this line "
                            "may be wrong and later ones are missing."));

  return TRUE;
}
