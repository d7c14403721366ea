#include "importers/interchange/ballast-log-lines.h"

/* What stands outside all brackets and quotes. */
typedef struct
{
  guint n_lower_words;
  gboolean has_clause; /* ", " or "; ", which a symbol has only within brackets */
  gboolean has_label;  /* ": " or "=" */
} Outside;

static Outside
survey_outside (BallastSpan text)
{
  Outside outside = { 0 };
  gboolean is_quoted = FALSE;
  gsize depth = 0;

  for (gsize i = 0; i < text.len; i++)
    {
      char c = text.data[i];
      gboolean starts_word = i == 0 || text.data[i - 1] == ' ';
      gboolean ends_word = i + 1 == text.len || text.data[i + 1] == ' ';

      if (c == '"')
        is_quoted = !is_quoted;
      else if (c == '(' || c == '[' || c == '{' || c == '<')
        depth++;
      else if (c == ')' || c == ']' || c == '}' ||
               (c == '>' && (i == 0 || text.data[i - 1] != '-')))
        depth -= depth > 0;
      else if (depth == 0 && !is_quoted)
        {
          outside.n_lower_words += starts_word && g_ascii_islower (c);
          outside.has_clause |= ends_word && (c == ',' || c == ';');
          outside.has_label |=
              c == '=' || (ends_word && c == ':' && (i == 0 || text.data[i - 1] != ')'));
        }
    }

  return outside;
}

/* As a signature does, or a name with its place in brackets. */
static gboolean
ends_like_code (BallastSpan text, BallastSpan last_word)
{
  return ballast_span_ends_with (last_word, ")") || ballast_span_contains (last_word, "::") ||
         ballast_span_contains (text, "operator ") || ballast_span_contains (text, "::operator") ||
         ballast_span_is (last_word, "const") || ballast_span_is (last_word, "noexcept");
}

/* Such as "app.rb:12", or a path. */
static gboolean
has_marks (BallastSpan word)
{
  for (gsize i = 0; i < word.len; i++)
    if (g_ascii_ispunct (word.data[i]) && word.data[i] != '_')
      return TRUE;

  return FALSE;
}

BallastWording
ballast_judge_wording (BallastSpan text)
{
  BallastSpan before = text, word;
  Outside outside = survey_outside (text);
  gint64 number;

  /* A thread's name may end in a number, and a comparison has two weights. */
  do
    if (!ballast_span_last_word (&before, &word))
      return BALLAST_WORDING_NAME;
  while (ballast_span_to_count (word, &number));

  if (outside.has_clause || ballast_span_ends_with (word, ":") ||
      ballast_span_ends_with (word, "=") || (text.data[0] == '[' && outside.n_lower_words > 0))
    return BALLAST_WORDING_PROSE;
  if (before.len == 0)
    return BALLAST_WORDING_NAME;
  if (ends_like_code (text, word))
    return outside.has_label ? BALLAST_WORDING_DOUBTFUL : BALLAST_WORDING_NAME;
  if (outside.n_lower_words > 0 && (outside.has_label || g_ascii_isupper (text.data[0])))
    return BALLAST_WORDING_PROSE;
  if (has_marks (word))
    return outside.n_lower_words > 1 && !ballast_span_contains (word, ":")
               ? BALLAST_WORDING_DOUBTFUL
               : BALLAST_WORDING_NAME;

  return outside.n_lower_words > 2 ? BALLAST_WORDING_PROSE : BALLAST_WORDING_DOUBTFUL;
}

gboolean
ballast_is_from_terminal (BallastSpan text)
{
  for (gsize i = 2; i + 5 < MIN (text.len, 40); i++)
    if (text.data[i] == ':' && text.data[i + 3] == ':' && g_ascii_isdigit (text.data[i - 1]) &&
        g_ascii_isdigit (text.data[i + 1]) && g_ascii_isdigit (text.data[i + 2]) &&
        g_ascii_isdigit (text.data[i + 4]))
      return TRUE;

  return ballast_span_contains (text, "$ ");
}
