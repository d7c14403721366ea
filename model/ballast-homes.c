#include "model/ballast-homes.h"

char *
ballast_dup_without_homes (const char *text)
{
  static gsize once;
  static GRegex *homes;

  if (g_once_init_enter (&once))
    {
      g_autofree char *own = g_regex_escape_string (g_get_home_dir (), -1);
      g_autofree char *pattern = g_strdup_printf (
          "(?<![\\w.~-])(?:%s(?![\\w.-])|/root(?=/)|(?:/var|/usr)?/(?:home|Users)/[^/\\s'\"]+|"
          "(?i:[a-z]:[\\\\/]Users[\\\\/])(?:[^\\\\/'\"]+(?=[\\\\/])|[^\\\\/\\s'\"]+))",
          strlen (own) > 1 ? own : "(?!)");

      homes = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
      g_once_init_leave (&once, 1);
    }

  return g_regex_replace_literal (homes, text, -1, 0, "~", 0, NULL);
}
