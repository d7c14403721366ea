#include "model/compare/ballast-stable-names.h"

#define FIRST_FRAME (1 << BALLAST_NAME_OF_FIRST_FRAME)
#define FUNCTION (1 << BALLAST_NAME_OF_FUNCTION | FIRST_FRAME)
#define THREAD (1 << BALLAST_NAME_OF_THREAD)
#define LIBRARY (1 << BALLAST_NAME_OF_LIBRARY)
#define REGION (1 << BALLAST_NAME_OF_REGION)
#define TYPE (1 << BALLAST_NAME_OF_REGION_TYPE)
#define CLASS (1 << BALLAST_NAME_OF_CLASS)

#define DIGIT_OR_DOT ((guint64) 0x3ff << '0' | (guint64) 1 << '.')

#define N_APP_TAGS 16
#define FIRST_APP_TAG 240

/* In order. A pattern is tried only on names that contain its hint. */
static const struct
{
  guint kinds;
  const char *hint;
  const char *pattern;
  const char *replacement;
} rules[] = {
  /* Android's and iOS's install folders. */
  { FUNCTION | LIBRARY | REGION | CLASS, "/data/app/", "/data/app/(?:~~[^/]*/)?([\\w.]+)-[^/]*/",
    "/data/app/\\1/" },
  { FUNCTION | LIBRARY | REGION | CLASS, "-",
    "\\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\\b", "…" },
  { LIBRARY, ".so.", "\\.so(?:\\.\\d+)+$", ".so" },

  /* Offsets mean nothing in another build, so unsymbolised code counts by library. */
  { FUNCTION, "[+", "^\\*?(.*)\\[\\+(?:0x)?[[:xdigit:]]+\\]$", "\\1[+…]" },
  { FUNCTION, "+0x", "(\\.(?:so|dylib|dll|exe)(?:\\.\\d+)*)\\+0x[[:xdigit:]]+$", "\\1[+…]" },
  { FUNCTION, "+", "(?<!operator)(?:\\+0x[[:xdigit:]]+| \\+ (?:0x)?[[:xdigit:]]+)$", "" },
  { FUNCTION, "0x", "^0x[[:xdigit:]]+$", "(address)" },

  /* Suffixes that compilers generate: LLVM, GCC, Rust, IL2CPP, Java's lambdas. */
  { FUNCTION, " [clone ", " \\[clone [^]]*\\]", "" },
  { FUNCTION, " (.", " \\((?:\\.[\\w]+)+\\)$", "" },
  { FUNCTION, ".",
    "(?:\\.(?:llvm|isra|constprop|part|cold|lto_priv|__uniq)\\.\\d+|\\.cold(?=$|\\.))+$", "" },
  { FUNCTION | CLASS, "::h", "::h[0-9a-f]{16}\\b", "" },
  { FUNCTION | CLASS, "]::", "\\[[0-9a-f]{14,16}\\]::", "::" },
  { FUNCTION | CLASS, "$$Lambda", "\\$\\$Lambda(?:\\$\\d+)?(?:[/.](?:0x[[:xdigit:]]+|\\d+))?",
    "$$Lambda" },

  /* Addresses, zone addresses and block indexes. */
  { REGION, "0x", " ?\\b0x[[:xdigit:]]+", "" },
  { FUNCTION | THREAD | REGION | TYPE | CLASS, "0x",
    "(?<=.)[@_ ]?(?<![[:alnum:]])0x[[:xdigit:]]{6,}", "" },
  { FUNCTION | CLASS, "$", "\\$(?=[a-f]*\\d)[0-9a-f]{9,}\\b", "$…" },
  { FUNCTION | CLASS, ":v", "\\[\\d+:v\\d+\\]", " " },

  /* Thread numbers and pids, also where a thread is the first frame of a stack. */
  { THREAD, "", "(?:0x[[:xdigit:]]+|(?<=^thread_)[[:xdigit:]]+|\\d+)", "N" },
  { FUNCTION | REGION, "hread",
    "^((?:stack guard for )?[Tt]hread[ _-])(?:0x)?(?=[a-f]*\\d)[[:xdigit:]]+\\b", "\\1N" },
  { FUNCTION, "-", "-(?:\\d+/\\d+|\\d{4,})$", "-N" },
  { FIRST_FRAME, "-", "-\\d+$", "-N" },
  { FUNCTION, " [", " \\[\\d+\\]$", "" },
};

/* Region types as macOS 27 has them, and as they were. The numbered tags are worked out. */
static const char *const renamed_types[][2] = {
  { "Untagged", "VM_ALLOCATE" },
  { "OS Alloc Once", "Kernel Alloc Once" },
  { "Deferred Reclaim", "Memory Tag 22" },
  { "Malloc Guard Page", "MALLOC guard page" },
  { "Malloc Metadata", "MALLOC metadata" },
  { "Malloc Large Reusable", "MALLOC_LARGE_REUSABLE" },
  { "Malloc Large Reused", "MALLOC_LARGE_REUSED" },
  { "Malloc Nano", "MALLOC_NANO" },
  { "Malloc Tiny", "MALLOC_TINY" },
  { "Malloc Small", "MALLOC_SMALL" },
  { "Malloc Medium", "MALLOC_MEDIUM" },
  { "Malloc Large", "MALLOC_LARGE" },
  { "Malloc Huge", "MALLOC_HUGE" },
  { "Malloc Realloc", "MALLOC_REALLOC" },
};

/* A bit for each character in @text. Digits and most punctuation have their own; letters share. */
static guint64
list_marks (const char *text)
{
  guint64 marks = 0;

  for (const guchar *c = (const guchar *) text; *c != '\0'; c++)
    marks |= (guint64) 1 << (*c < 64 ? *c : *c & 31);

  return marks;
}

static const guint64 *
get_hint_marks (void)
{
  static guint64 marks[G_N_ELEMENTS (rules)];
  static gsize once;

  if (g_once_init_enter (&once))
    {
      for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
        marks[i] = list_marks (rules[i].hint);
      g_once_init_leave (&once, 1);
    }

  return marks;
}

static char *
dup_old_type (const char *name)
{
  const char *tag = "App-Specific Tag ";
  char *rest;
  guint64 number;

  for (guint i = 0; i < G_N_ELEMENTS (renamed_types); i++)
    if (g_str_has_prefix (name, renamed_types[i][0]))
      return g_strconcat (renamed_types[i][1], name + strlen (renamed_types[i][0]), NULL);

  if (!g_str_has_prefix (name, tag))
    return NULL;

  number = g_ascii_strtoull (name + strlen (tag), &rest, 10);
  return number >= 1 && number <= N_APP_TAGS
             ? g_strdup_printf ("Memory Tag %u%s", (guint) number - 1 + FIRST_APP_TAG, rest)
             : NULL;
}

/* "_m" or "_t" and a hash. Most of a Unity game's names have one, which is too many for a pattern.
 */
static char *
dup_without_il2cpp_hashes (const char *name)
{
  GString *result = NULL;
  const char *copied = name;

  for (const char *mark = strchr (name + (name[0] != '\0'), '_'); mark != NULL;
       mark = strchr (mark + 1, '_'))
    {
      gsize len = mark[1] == 'm' || mark[1] == 't' ? strspn (mark + 2, "0123456789ABCDEF") : 0;

      /* "_m128" is a vector type, and "_mFACE" a word. */
      if (len < (mark[1] == 'm' ? 4 : 9) || g_ascii_isalnum (mark[2 + len]) ||
          strspn (mark + 2, "ABCDEF") == len)
        continue;

      result = g_string_append_len (result != NULL ? result : g_string_new (NULL), copied,
                                    mark - copied);
      copied = mark + 2 + len;
    }

  return result != NULL ? g_string_free (g_string_append (result, copied), FALSE) : NULL;
}

char *
ballast_dup_stable_name (BallastNameKind kind, const char *name)
{
  static GRegex *regexes[G_N_ELEMENTS (rules)]; /* compiled when first needed */
  const guint64 *hint_marks = get_hint_marks ();
  g_autofree char *stable = NULL;
  guint64 marks;

  if (kind == BALLAST_NAME_OF_REGION_TYPE)
    stable = dup_old_type (name);
  else if ((FUNCTION | CLASS) >> kind & 1)
    stable = dup_without_il2cpp_hashes (name);

  /* Most names lack a character of nearly every hint, and no rule adds what a later one needs. */
  marks = list_marks (stable != NULL ? stable : name);
  if ((marks & DIGIT_OR_DOT) == 0)
    return g_steal_pointer (&stable);

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      const char *text = stable != NULL ? stable : name;
      char *replaced;

      if ((hint_marks[i] & ~marks) != 0 || !(rules[i].kinds >> kind & 1) ||
          strstr (text, rules[i].hint) == NULL)
        continue;

      if (g_once_init_enter (&regexes[i]))
        g_once_init_leave (&regexes[i], g_regex_new (rules[i].pattern, 0, 0, NULL));
      replaced = g_regex_replace (regexes[i], text, -1, 0, rules[i].replacement, 0, NULL);
      if (replaced != NULL)
        {
          g_free (stable);
          stable = replaced;
        }
    }

  return g_strcmp0 (stable, name) != 0 ? g_steal_pointer (&stable) : NULL;
}
