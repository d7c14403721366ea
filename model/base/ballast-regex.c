#include "model/base/ballast-regex.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"

GRegex *
ballast_regex_new (const char *pattern, GRegexCompileFlags flags, GError **error)
{
  g_autofree char *limited = g_strconcat ("(*LIMIT_MATCH=1000000)", pattern, NULL);
  g_autoptr (GError) cause = NULL;
  /* First as it is, so that a message quotes what was written. */
  g_autoptr (GRegex) plain = g_regex_new (pattern, flags, 0, &cause);
  GRegex *regex = plain != NULL ? g_regex_new (limited, flags, 0, &cause) : NULL;

  if (regex == NULL)
    ballast_fail (error, BALLAST_ERROR_OPTION, _ ("Invalid regular expression: %s"),
                  cause->message);
  return regex;
}

gboolean
ballast_regex_match (const GRegex *regex, const char *name, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (g_regex_match_full (regex, name, -1, 0, 0, NULL, &cause))
    return TRUE;

  if (cause != NULL)
    ballast_fail (error, BALLAST_ERROR_LIMIT,
                  _ ("A regular expression may take up to a million steps on a name. Avoid "
                     "a repeat within a repeat, such as (a+)+."));
  return FALSE;
}
