#include "model/code/ballast-families.h"

#include "model/code/ballast-code-signs.h"

#define MAX_FAMILIES 8
#define SHORTEST_PREFIX 3
#define LEAST_MEMBERS 5

enum
{
  MEMBER = 1 << 0,
  SEEN_OUTSIDE = 1 << 1, /* with no member among its callers */
  CALLS_MEMBER = 1 << 2,
};

static const char *
get_name (BallastCapture *capture, BallastFrameId frame)
{
  return ballast_capture_get_string (
      capture, ballast_capture_get_stacks (capture)->frames.items[frame].name);
}

/* Gives how many functions have the prefix. */
static guint
find_members (BallastCapture *capture, const char *prefix, const guint8 *is_foreign, guint8 *marks)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);

  for (BallastFrameId frame = 1; frame < stacks->frames.len; frame++)
    {
      const char *name = get_name (capture, frame);

      if (!is_foreign[frame] &&
          g_ascii_strncasecmp (name + strspn (name, "_"), prefix, strlen (prefix)) == 0)
        {
          marks[frame] = MEMBER;
          g_hash_table_add (names, (gpointer) name);
        }
    }

  return g_hash_table_size (names);
}

/* Gives whether it is used as a library is: by functions of other names, and not by main alone. */
static gboolean
survey_calls (BallastCapture *capture, const guint8 *is_foreign, guint8 *marks)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  g_autofree guint8 *is_inside = g_new0 (guint8, stacks->stacks.len);
  g_autofree guint8 *leads_in = g_new0 (guint8, stacks->stacks.len);
  gboolean has_client = FALSE;

  for (BallastStackId id = 1; id < stacks->stacks.len; id++)
    {
      BallastStack stack = stacks->stacks.items[id];
      BallastFrameId caller = stacks->stacks.items[stack.parent].frame;

      is_inside[id] = is_inside[stack.parent] || (marks[stack.frame] & MEMBER);
      marks[stack.frame] |= is_inside[id] ? 0 : SEEN_OUTSIDE;
      has_client |= is_inside[id] && !is_inside[stack.parent] &&
                    stack.parent != BALLAST_STACK_ROOT && !is_foreign[caller] &&
                    !ballast_function_is_entry (get_name (capture, caller));
    }

  for (BallastStackId id = stacks->stacks.len; id-- > 1;)
    {
      BallastStack stack = stacks->stacks.items[id];

      marks[stack.frame] |= leads_in[id] ? CALLS_MEMBER : 0;
      leads_in[stack.parent] |= leads_in[id] || (marks[stack.frame] & MEMBER);
    }

  return has_client;
}

static void
mark_family (BallastCapture *capture, const char *prefix, guint8 *is_foreign)
{
  guint32 n_frames = ballast_capture_get_stacks (capture)->frames.len;
  g_autofree guint8 *marks = g_new0 (guint8, n_frames);

  if (find_members (capture, prefix, is_foreign, marks) < LEAST_MEMBERS ||
      !survey_calls (capture, is_foreign, marks))
    return;

  /* Its static functions have no prefix, but lie between those that do. */
  for (BallastFrameId frame = 1; frame < n_frames; frame++)
    is_foreign[frame] |= (marks[frame] & MEMBER) || marks[frame] == CALLS_MEMBER;
}

void
ballast_mark_families (BallastCapture *capture, guint8 *is_foreign)
{
  guint32 n_frames = ballast_capture_get_stacks (capture)->frames.len;
  g_autoptr (GHashTable) tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (BallastFrameId frame = 1; frame < n_frames && g_hash_table_size (tried) < MAX_FAMILIES;
       frame++)
    {
      const char *name = get_name (capture, frame);
      gsize length = ballast_function_measure_prefix (name);
      char *prefix;

      if (is_foreign[frame] || length < SHORTEST_PREFIX || strstr (name + length, "lloc") == NULL)
        continue;

      prefix = g_strndup (name, length);
      if (g_hash_table_add (tried, prefix))
        mark_family (capture, prefix, is_foreign);
    }
}
