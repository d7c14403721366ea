#include "model/base/ballast-veil.h"

#include "model/base/ballast-homes.h"

/* So much of a search is left wherever it is shortened. */
#define SEARCH_START 8

/* From a bracket to its partner or, where the literal was cut short, to the end. */
static char *
dup_without_literals (const char *text)
{
  GString *covered = g_string_new (NULL);
  gboolean is_quoted = FALSE;
  guint depth = 0;

  for (const char *at = text; *at != '\0'; at++)
    {
      gboolean opens = *at == '{' || *at == '[';

      if (*at == '\n')
        depth = is_quoted = 0;

      if (depth > 0)
        {
          is_quoted ^= *at == '"';
          depth += !is_quoted && opens;
          depth -= !is_quoted && (*at == '}' || *at == ']');
        }
      else if (opens && (at == text || !g_ascii_isalnum (at[-1])))
        {
          g_string_append (covered, *at == '{' ? "{…}" : "[…]");
          depth = 1;
        }
      else
        g_string_append_c (covered, *at);
    }

  return g_string_free (covered, FALSE);
}

/* Sentences have it in quotation marks, whole or shortened. */
static char *
dup_without_search (const char *text, const char *search)
{
  g_autofree char *start = g_strdup_printf ("“%.*s", SEARCH_START, search);
  GString *covered = g_string_new (NULL);

  for (const char *at; (at = strstr (text, start)) != NULL;)
    {
      g_string_append (g_string_append_len (covered, text, at - text), "“…”");
      text = at + strlen ("“");
      for (const char *letter = search; *text != '\0' && *text == *letter; letter++)
        text++;
      while (text > at + strlen ("“") && (*text & 0xc0) == 0x80)
        text--;
      text += g_str_has_prefix (text, "…") ? strlen ("…") : 0;
      text += g_str_has_prefix (text, "”") ? strlen ("”") : 0;
    }

  return g_string_free (g_string_append (covered, text), FALSE);
}

char *
ballast_veil_cover (const BallastVeil *self, const char *text)
{
  g_autofree char *searched = self->search != NULL ? dup_without_search (text, self->search) : NULL;
  const char *rest = searched != NULL ? searched : text;
  g_autofree char *plain = self->hides_literals ? dup_without_literals (rest) : NULL;

  rest = plain != NULL ? plain : rest;
  return self->hides_homes ? ballast_dup_without_homes (rest) : g_strdup (rest);
}

char *
ballast_veil_cover_warning (const BallastVeil *self, const char *warning)
{
  const char *open = strstr (warning, "“"), *close = g_strrstr (warning, "”");
  g_autofree char *cut = NULL;

  if (self->hides_excerpts && open != NULL && close != NULL && open < close)
    cut = g_strdup_printf ("%.*s“…%s", (int) (open - warning), warning, close);

  return ballast_veil_cover (self, cut != NULL ? cut : warning);
}
