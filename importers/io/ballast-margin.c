#include "importers/io/ballast-margin.h"

#include "model/base/ballast-sort.h"

/* From this line of the result on, so many lines of the file are missing before it. */
typedef struct
{
  guint64 line;
  guint64 n_missing;
} Gap;

struct _BallastMarginCutter
{
  BallastMargin margin;
  GString *pending;
  gboolean is_in_line, keeps_line;
  gboolean owes_newline; /* the next line may yet continue this one */
  guint64 n_lines;       /* of the result */
  GArray *gaps;
};

gboolean
ballast_margin_is_empty (const BallastMargin *self)
{
  return !self->is_fenced && self->n_stamps == 0 && self->tag[0] == '\0' && self->blanks[0] == '\0';
}

gboolean
ballast_margin_is_fence (BallastSpan line)
{
  line = ballast_span_trim (line);
  if (!ballast_span_eat (&line, "```") &&
      !(ballast_span_eat (&line, "~~~") && !ballast_span_starts_with (line, "~")))
    return FALSE;

  while (ballast_span_eat (&line, "`"))
    continue;

  return line.len <= 32 && !ballast_span_contains (line, "`");
}

/* A line without a prefix is never left out, unless it hangs below another logger's. */
static gboolean
cut_tag (BallastMargin *self, const BallastLinePrefix *prefix, BallastSpan *line)
{
  gsize n_blanks = line->len - ballast_span_trim_start (*line).len;

  /* logcat names its buffers. */
  if (ballast_span_starts_with (*line, "--------- beginning of ") ||
      ballast_span_starts_with (*line, "--------- switch to "))
    return FALSE;

  if (prefix->width > 0)
    {
      self->is_other_message = !ballast_span_is (prefix->tag, self->tag);
      self->hanging_width = prefix->hanging_width;
    }
  else if (self->hanging_width == 0 || n_blanks < self->hanging_width)
    {
      self->is_other_message = FALSE;
      self->hanging_width = 0;
    }

  *line = ballast_span_from (*line, MAX (prefix->width, self->hanging_width));
  self->n_other_lines += self->is_other_message;
  return !self->is_other_message;
}

gboolean
ballast_margin_cut_line (BallastMargin *self, const BallastLinePrefix *prefix, BallastSpan *line)
{
  if (self->is_fenced && ballast_margin_is_fence (*line))
    {
      self->is_in_fence = !self->is_in_fence;
      self->n_blocks += self->is_in_fence;
      return FALSE;
    }
  if (self->is_fenced && !self->is_in_fence)
    return FALSE;

  if (self->tag[0] != '\0')
    return cut_tag (self, prefix, line);
  if (self->n_stamps > 0 && prefix->n_stamps == 0)
    return TRUE;

  *line = ballast_span_from (*line, prefix->ends[MIN (self->n_stamps, prefix->n_stamps)]);
  for (const char *blank = self->blanks; *blank != '\0' && line->len > 0 && *line->data == *blank;
       blank++)
    *line = ballast_span_from (*line, 1);

  return TRUE;
}

BallastMarginCutter *
ballast_margin_cutter_new (const BallastMargin *margin)
{
  BallastMarginCutter *self = g_new0 (BallastMarginCutter, 1);

  self->margin = *margin;
  self->pending = g_string_new (NULL);
  self->gaps = g_array_new (FALSE, FALSE, sizeof (Gap));
  g_array_append_vals (self->gaps, &(Gap){ 1, 0 }, 1);
  return self;
}

void
ballast_margin_cutter_free (BallastMarginCutter *self)
{
  g_string_free (self->pending, TRUE);
  g_array_unref (self->gaps);
  g_free (self);
}

const BallastMargin *
ballast_margin_cutter_get_margin (BallastMarginCutter *self)
{
  return &self->margin;
}

static void
note_missing_line (BallastMarginCutter *self)
{
  Gap last = g_array_index (self->gaps, Gap, self->gaps->len - 1);

  if (last.line <= self->n_lines)
    g_array_set_size (self->gaps, self->gaps->len + 1);
  g_array_index (self->gaps, Gap, self->gaps->len - 1) =
      (Gap){ self->n_lines + 1, last.n_missing + 1 };
}

/* Takes the margin off @line, and tells whether a newline goes before what is left. */
static gboolean
start_line (BallastMarginCutter *self, BallastSpan *line)
{
  gboolean has_tag = self->margin.tag[0] != '\0', follows_newline = self->owes_newline;
  BallastLinePrefix prefix = ballast_line_prefix_parse (
      *line, has_tag ? BALLAST_MAX_STAMPS : self->margin.n_stamps, has_tag);

  self->keeps_line = ballast_margin_cut_line (&self->margin, &prefix, line);
  self->owes_newline = FALSE;
  if (self->keeps_line && !(prefix.continues_line && follows_newline))
    self->n_lines++;
  else
    note_missing_line (self);

  return follows_newline && !(self->keeps_line && prefix.continues_line);
}

gsize
ballast_margin_cutter_cut (BallastMarginCutter *self, char *text, gsize size, gboolean is_last)
{
  GString *pending = g_string_append_len (self->pending, text, (gssize) size);
  BallastSpan rest = { pending->str, pending->len };
  gsize n_kept = 0;

  while (rest.len > 0)
    {
      const char *end = memchr (rest.data, '\n', rest.len);
      BallastSpan line = { rest.data, end != NULL ? (gsize) (end - rest.data) : rest.len };

      if (end == NULL && !self->is_in_line && !is_last && line.len < BALLAST_MAX_PREFIX_LENGTH)
        break;

      rest = ballast_span_from (rest, line.len + 1);
      if (!self->is_in_line && start_line (self, &line))
        text[n_kept++] = '\n';
      if (self->keeps_line)
        {
          memcpy (text + n_kept, line.data, line.len);
          n_kept += line.len;
        }

      self->is_in_line = end == NULL;
      self->owes_newline = end != NULL && self->keeps_line;
    }

  if (is_last && self->owes_newline)
    text[n_kept++] = '\n';

  g_string_erase (pending, 0, (gssize) (pending->len - rest.len));
  return n_kept;
}

guint64
ballast_margin_cutter_get_line_number (BallastMarginCutter *self, guint64 number)
{
  gsize n = ballast_count_keys_up_to (self->gaps->data, self->gaps->len, sizeof (Gap), number);

  return n > 0 ? number + g_array_index (self->gaps, Gap, n - 1).n_missing : number;
}
