/* The layouts of loggers. Each ends in exactly its own separator, since the blanks that follow
 * are the report's. An editor may have trimmed the separator off an empty line.
 */

#include "importers/io/ballast-line-prefix.h"

/* Narrower indentation is likely to be the report's own. */
#define MIN_HANGING_WIDTH 24

/* clang-format off */
#define GAP "(?: |$)"
#define CLOCK "\\d\\d:\\d\\d:\\d\\d(?:[.,:]\\d{1,9})?(?:Z| ?[+-]\\d\\d:?\\d\\d| UTC| [AP]M)?"
#define DATE "(?:\\d{4}[-/]\\d\\d[-/]\\d\\d[T _]|\\d\\d-\\d\\d |" \
             "(?:[A-Z][a-z]{2} )?[A-Z][a-z]{2} [ \\d]?\\d )"
#define TIME DATE "?" CLOCK
#define LEVEL "[VDIWEFA]"
#define CATEGORY "(?:\\[([\\w.: -]{1,80})\\](?: (?!\\d+$)|$))?"

#define STAMP "[ \\t]*+(?:" \
  /* GitLab: 2026-03-04T10:15:00.123456Z 01O, and "+" for the rest of a line */ \
  DATE CLOCK " [0-9a-f]{2}[OE](?:(\\+)|" GAP ")" \
  /* GitHub, Azure, docker, ts, syslog, logcat; Jenkins, TeamCity */ \
  "|" TIME "(?:[ \\t]|$)|\\[" TIME "\\](?:(?:[ iWE]:)?\\t|:?" GAP ")" \
  /* Seconds since 1970; since boot; since a step of "docker build" began */ \
  "|1\\d{9}\\.\\d{3,9}" GAP "|\\[ *\\d+\\.\\d{3,9}\\]" GAP "|#\\d+ \\d+\\.\\d{1,3}" GAP \
  /* Mail and Markdown */ \
  "|(?:>+" GAP ")+)" \
  /* gh run view --log: the job, the step and the time */ \
  "|[^\\t\\n]{1,128}+\\t[^\\t\\n]{1,128}+\\t(?:\xef\xbb\xbf)?" DATE CLOCK GAP

/* In each of these the last group that matched is the tag. */
#define LONE_TAG \
  /* logcat's brief, time and tag: I/Unity   ( 8123): */ \
  "[ \\t]*+" LEVEL "/(?!O\\b)([^:(\\n]{1,64}?) *(?:\\([\\w :]*\\d\\))?:" GAP \
  /* docker compose: game-1  | */ \
  "|([\\w.-]{1,64}[-_]\\d+) +\\|" GAP "(?:" DATE CLOCK GAP ")?" \
  /* kubectl logs --prefix */ \
  "|\\[(pod/[\\w./-]+)\\]" GAP "(?:" DATE CLOCK GAP ")?" \
  /* Copied from Apple's Console */ \
  "|[a-z]{4,7}\\t" CLOCK "\\t([^\\t\\n]{1,64})(?:\\t|$)" \
  /* Unreal: [2026.03.04-10.15.00:123][ 12]LogTemp: */ \
  "|\\[[\\d.]{10}-[\\d.:]{12}\\]\\[ *\\d+\\](\\w+):" GAP "(?:(?:Display|Warning):" GAP ")?"

#define TAG_AFTER_STAMP LONE_TAG \
  /* logcat's threadtime: 8123  8150 I Unity   : */ \
  "| *(?:\\w+ +)?\\d+ +\\d+ " LEVEL " (.{1,128}?) *:" GAP \
  /* Android Studio: 8123-8150  Unity  net.example.kart  I, and before 2023 */ \
  "| *\\d+-\\d+ +(\\S.{0,63}?) +(?:\\S+ +)?" LEVEL "(?:  | ?$)" \
  "| *\\d+-\\d+/\\S+ " LEVEL "/(.{1,128}?):" GAP \
  /* log show: 0x1a2b  Default  0x0  812  0  Kart: (Engine) [category] */ \
  "|0x[0-9a-f]+ +\\w+ +0x[0-9a-f]+ +\\d+ +\\d+ +([^:]{1,64}):" GAP "(?:\\([\\w.+-]+\\)" GAP ")?" CATEGORY \
  /* A logging library's level */ \
  "|\\[(INFO|DEBUG|WARN|WARNING|ERROR|info|debug|warning|error) ?\\]" GAP \
  "|(INFO|DEBUG|WARN|WARNING|ERROR):?" GAP \
  /* syslog and journalctl: host game[812]:, and a phone's Kart(Engine)[812] <Notice>: */ \
  "| ?[\\w.-]+ ([\\w./()@-]{1,64})(?:\\[\\d+\\])?(?: <\\w+>)?:" GAP

/* NSLog, and Xcode's console: Kart[812:4711] [category] */
#define MESSAGE_TAG "([^\\[\\];]{1,64})\\[\\d+:[0-9a-f]+\\]" GAP CATEGORY
/* clang-format on */

typedef enum
{
  PATTERN_ANY,
  PATTERN_STAMP,
  PATTERN_LONE_TAG,
  PATTERN_TAG_AFTER_STAMP,
  PATTERN_MESSAGE_TAG,
  N_PATTERNS,
} Pattern;

static GRegex *
get_regex (Pattern pattern)
{
  static const char *const sources[N_PATTERNS] = {
    "(?m)^(?:" STAMP "|" LONE_TAG ")", "^(?:" STAMP ")", "^(?|" LONE_TAG ")",
    "^(?|" TAG_AFTER_STAMP ")",        "^" MESSAGE_TAG,
  };
  static GRegex *regexes[N_PATTERNS];

  if (g_once_init_enter (&regexes[pattern]))
    g_once_init_leave (&regexes[pattern],
                       g_regex_new (sources[pattern], G_REGEX_RAW | G_REGEX_NEWLINE_ANYCRLF,
                                    G_REGEX_MATCH_DEFAULT, NULL));

  return regexes[pattern];
}

gboolean
ballast_line_prefix_occurs (BallastSpan text)
{
  return g_regex_match_full (get_regex (PATTERN_ANY), text.data, (gssize) text.len, 0,
                             G_REGEX_MATCH_DEFAULT, NULL, NULL);
}

/* @group is left alone if none took part. */
static gboolean
eat (BallastSpan *text, Pattern pattern, BallastSpan *group)
{
  g_autoptr (GMatchInfo) match = NULL;
  gint start, end, last;

  if (!g_regex_match_full (get_regex (pattern), text->data, (gssize) text->len, 0,
                           G_REGEX_MATCH_DEFAULT, &match, NULL))
    return FALSE;

  last = g_match_info_get_match_count (match) - 1;
  if (last > 0 && g_match_info_fetch_pos (match, last, &start, &end))
    *group = ballast_span_slice (*text, start, end);

  g_match_info_fetch_pos (match, 0, &start, &end);
  *text = ballast_span_from (*text, end);
  return TRUE;
}

BallastLinePrefix
ballast_line_prefix_parse (BallastSpan line, guint max_stamps, gboolean with_tag)
{
  BallastSpan rest = ballast_span_slice (line, 0, BALLAST_MAX_PREFIX_LENGTH), plus = { "", 0 };
  BallastLinePrefix self = { .tag = { "", 0 } };

  while (self.n_stamps < max_stamps && eat (&rest, PATTERN_STAMP, &plus))
    self.ends[++self.n_stamps] = rest.data - line.data;

  if (with_tag &&
      !eat (&rest, self.n_stamps > 0 ? PATTERN_TAG_AFTER_STAMP : PATTERN_LONE_TAG, &self.tag))
    self.heads_message = self.n_stamps > 0 && eat (&rest, PATTERN_MESSAGE_TAG, &self.tag);

  self.continues_line = plus.len > 0;
  self.width = rest.data - line.data;
  if (self.tag.len > 0 && !self.heads_message && self.width >= MIN_HANGING_WIDTH)
    self.hanging_width = self.width;

  return self;
}
