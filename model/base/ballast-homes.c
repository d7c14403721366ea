#include "model/base/ballast-homes.h"

/* Not within another path, unless after a compiler's option or in a URL that wraps a path. */
#define START "(?:(?<![\\w.~-])|(?<=\\s-[IL]|^-[IL]|/@fs))"

/* Where systems keep or mount the folder of homes. */
#define MOUNT                                                                                      \
  "(?:/(?:var|usr|export|nfs|net|data|local|mnt|host|private/var|System/Volumes/Data|"             \
  "Volumes/[^/\\n]+|proc/\\w+/root))?"

/* What may follow a user's name, in a path or in the text around it. */
#define ENDS "/\\s'\"`;:,)\\]<>|"
#define NAME "(?:(?!”|…)[^" ENDS "])+"
#define UNIX MOUNT "/(?:(?:home|Users)/" NAME "|root(?![\\w.-]))"

/* On Windows a name may have spaces, and backslashes may have been doubled. */
#define SLASH "(?:\\\\{1,2}|/)"
#define DRIVE                                                                                      \
  "(?:[a-z](?::|%3a)|(?:/mnt|/cygdrive)?/"                                                         \
  "[a-z]|\\\\Device\\\\\\w+|\\\\\\\\wsl[\\w$.]+\\\\[\\w.-]+)"
#define WINDOWS                                                                                    \
  "(?i:" DRIVE SLASH "(?:Users|Documents and Settings|home)" SLASH                                 \
  "(?:[^\\\\/\"\\n;:,<>|]+(?=[\\\\/]|…)|(?:(?!\\\\|”)[^" ENDS "])+))"

#define ENCODED "(?i:(?:[a-z]%3a)?%(?:2f|5c)(?:home|Users)%(?:2f|5c)(?:[\\w.-]|%20)+)"

char *
ballast_dup_without_homes (const char *text)
{
  static gsize once;
  static GRegex *homes;

  if (strpbrk (text, "/\\%") == NULL)
    return g_strdup (text);

  if (g_once_init_enter (&once))
    {
      g_autofree char *own = g_regex_escape_string (g_get_home_dir (), -1);
      g_autofree char *pattern = g_strconcat (START "(?:", strlen (own) > 1 ? own : "(?!)",
                                              "(?![\\w.-])|" UNIX "|" WINDOWS ")|" ENCODED, NULL);

      homes = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
      g_once_init_leave (&once, 1);
    }

  return g_regex_replace_literal (homes, text, -1, 0, "~", 0, NULL);
}
