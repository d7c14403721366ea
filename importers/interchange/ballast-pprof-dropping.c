#include "importers/interchange/ballast-pprof-dropping.h"

#include "model/base/ballast-regex.h"
#include "model/capture/ballast-builder-rewrite.h"

typedef enum
{
  VERDICT_NONE,
  VERDICT_KEEP,
  VERDICT_DROP,
} Verdict;

/* The patterns are written for names without parameters, or the dot that PowerPC puts first. */
static char *
dup_bare_name (BallastSpan name)
{
  BallastSpan rest;

  ballast_span_eat (&name, ".");
  for (rest = name; rest.len > 0;)
    if (!ballast_span_eat (&rest, "(anonymous namespace)") &&
        !ballast_span_eat (&rest, "operator()"))
      {
        if (rest.data[0] == '(')
          break;
        rest = ballast_span_from (rest, 1);
      }

  return g_strndup (name.data, name.len - rest.len);
}

static Verdict
judge (const GRegex *regex, BallastBuilder *builder, BallastStringId name)
{
  g_autofree char *bare = dup_bare_name (ballast_builder_get_span (builder, name));
  g_autoptr (GError) error = NULL;
  gboolean matches =
      !ballast_builder_has_failed (builder) && ballast_regex_match (regex, bare, &error);

  if (error != NULL)
    {
      g_prefix_error (&error, _ ("The profile's pattern of frames to drop is too slow. "));
      ballast_builder_fail (builder, BALLAST_ERROR_LIMIT, error->message);
    }

  return matches ? VERDICT_DROP : VERDICT_KEEP;
}

static void
cut_stacks (BallastBuilder *builder, gpointer regex)
{
  const BallastStacks *stacks = ballast_builder_get_stacks (builder);
  g_autofree guint8 *verdicts =
      g_new0 (guint8, ballast_strings_get_n (ballast_builder_get_strings (builder)));
  g_autofree guint8 *has_kept_frame = g_new0 (guint8, stacks->stacks.len);
  g_autofree BallastStackId *cuts = g_new0 (BallastStackId, stacks->stacks.len);

  for (BallastStackId id = 1; id < stacks->stacks.len; id++)
    {
      BallastStackId parent = stacks->stacks.items[id].parent;
      BallastStringId name = stacks->frames.items[stacks->stacks.items[id].frame].name;
      gboolean is_cut = cuts[parent] != parent;

      if (!is_cut && verdicts[name] == VERDICT_NONE)
        verdicts[name] = judge (regex, builder, name);

      /* Outermost frames that match stay, or nothing would be left. */
      is_cut |= verdicts[name] == VERDICT_DROP && has_kept_frame[parent];
      has_kept_frame[id] = has_kept_frame[parent] || verdicts[name] == VERDICT_KEEP;
      cuts[id] = is_cut ? cuts[parent] : id;
    }

  ballast_builder_move_to_stacks (builder, cuts);
}

void
ballast_pprof_drop_frames (BallastPprofFile *file)
{
  g_autofree char *drop = ballast_dup_printable (
      ballast_pprof_file_get_string (file, file->numbers[BALLAST_PPROF_DROP_FRAMES]));
  g_autofree char *keep = ballast_dup_printable (
      ballast_pprof_file_get_string (file, file->numbers[BALLAST_PPROF_KEEP_FRAMES]));
  g_autofree char *pattern = keep[0] != '\0'
                                 ? g_strdup_printf ("^(?=(?:%s)$)(?!(?:%s)$)", drop, keep)
                                 : g_strdup_printf ("^(?:%s)$", drop);
  g_autoptr (GRegex) regex = ballast_regex_new (pattern, G_REGEX_DUPNAMES, NULL);

  if (regex == NULL)
    ballast_builder_warn (file->builder,
                          _ ("The profile's pattern of frames to drop or keep is not a valid "
                             "regular expression, so all frames are shown."));
  else if (drop[0] != '\0')
    ballast_builder_when_named (file->builder, cut_stacks, g_steal_pointer (&regex),
                                (GDestroyNotify) g_regex_unref);
}
