#include "widgets/export/ballast-writers.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"
#include "model/base/ballast-signature.h"

#define MAX_FRAMES 100000000

/* The format has no escaping, and collapsers write a colon for a semicolon. */
static void
append_name (GString *path, const char *name, const BallastVeil *veil)
{
  g_autofree char *covered = ballast_veil_cover (veil, name);
  gsize start;

  if (path->len > 0)
    g_string_append_c (path, ';');

  start = path->len;
  g_strdelimit (g_string_append (path, covered)->str + start, ";", ':');
}

gint64
ballast_view_get_rounding (const BallastView *view)
{
  if (view->comparison != NULL || !view->is_whole || view->pane.top != BALLAST_NODE_ROOT)
    return 0;

  return view->total - view->filtered->shaped->total[0][BALLAST_NODE_ROOT];
}

gboolean
ballast_view_check_stacks_fit (const BallastView *view, gboolean by_record, GError **error)
{
  const BallastTree *tree = view->filtered->shaped;
  BallastNodeId top = ballast_view_get_additive_top (view);
  g_autofree guint32 *depths = g_new0 (guint32, tree->n_nodes);
  gint64 n_frames = 0;

  for (BallastNodeId node = 1; node < tree->nodes[top].end; node++)
    {
      depths[node] = depths[tree->nodes[node].parent] + 1;
      if (!by_record && node >= top && ballast_tree_has_self (tree, node))
        n_frames += depths[node];
    }
  for (BallastRecordId record = 0; by_record && record < view->filtered->n_items; record++)
    if (ballast_tree_contains (tree, top, ballast_filtered_find_item (view->filtered, record)))
      n_frames += depths[ballast_filtered_find_item (view->filtered, record)];

  if (n_frames <= MAX_FRAMES)
    return TRUE;

  return ballast_fail (error, BALLAST_ERROR_LIMIT,
                       _ ("These stacks would have %s frames in all, and the limit is %s. Collapse "
                          "recursion, choose another grouping, or export a graph as br."),
                       ballast_format_count (n_frames).text,
                       ballast_format_count (MAX_FRAMES).text);
}

/* A function that heads the stacks that end in it would read as the caller of their first frame. */
static gboolean
repeats_a_frame (const BallastView *view, BallastNodeId node)
{
  return view->filtered->shaped->nodes[node].label.level == BALLAST_LEVEL_FUNCTION &&
         ballast_levels_has (&view->levels, BALLAST_LEVEL_STACK);
}

GBytes *
ballast_view_write_folded (const BallastView *view, const BallastVeil *veil)
{
  const BallastTree *tree = view->filtered->shaped;
  BallastNodeId top = ballast_view_get_additive_top (view);
  g_autofree gsize *path_lengths = g_new0 (gsize, tree->n_nodes);
  g_autoptr (GString) path = g_string_new (NULL);
  GString *text = g_string_new (NULL);
  gint64 rounding = ballast_view_get_rounding (view);
  guint n_lines = 0, n_flat = 0;
  gboolean has_spaces = FALSE, has_lone_words = FALSE;
  guint first = view->comparison != NULL ? BALLAST_COLUMN_A : 0,
        last = view->comparison != NULL ? BALLAST_COLUMN_B : 0;

  for (BallastNodeId node = 0; node < tree->nodes[top].end; node++)
    {
      g_string_truncate (path, path_lengths[tree->nodes[node].parent]);
      if (node != BALLAST_NODE_ROOT && !repeats_a_frame (view, node))
        append_name (path, ballast_tree_get_name (tree, node), veil);
      path_lengths[node] = path->len;

      if (node < top || (tree->self[first][node] == 0 && tree->self[last][node] == 0))
        continue;

      n_lines++;
      n_flat += tree->nodes[node].parent == BALLAST_NODE_ROOT;
      has_spaces |= strchr (path->str, ' ') != NULL;
      has_lone_words |= tree->nodes[node].parent == BALLAST_NODE_ROOT &&
                        tree->nodes[node].end == node + 1 && strpbrk (path->str, " :=") != NULL;
      g_string_append (text, path->len > 0 ? path->str : BALLAST_NO_NAME);
      for (guint column = first; column <= last; column++)
        g_string_append_printf (text, " %s",
                                ballast_format_exact (view->metric, tree->self[column][node]).text);
      g_string_append_c (text, '\n');
    }

  if (rounding != 0)
    g_string_append_printf (text, BALLAST_ROUNDING " %s\n",
                            ballast_format_exact (view->metric, rounding).text);
  if (has_lone_words || (n_flat * 2 > n_lines && (has_spaces || view->comparison != NULL)))
    g_string_prepend (text, BALLAST_FOLDED_MARK "\n");

  return g_string_free_to_bytes (text);
}
