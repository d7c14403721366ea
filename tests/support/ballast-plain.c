#include "tests/support/ballast-plain.h"

#include "model/capture/ballast-builder.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"

#define PICK(rand, array) ((array)[g_rand_int_range (rand, 0, G_N_ELEMENTS (array))])
#define NO_NAME "(none)"

const char *
plain_pick_name (GRand *rand)
{
  static const char *const names[] = { "main",        "load",   "parse",       "alloc_small",
                                       "Alloc_Large", "List`1", "Écran::渡轮", "operator()(int)" };

  return PICK (rand, names);
}

static PlainStep
pick_frame (GRand *rand)
{
  static const char *const libraries[] = { "libc.so", "libgame.so", "libgame.so", "" };
  static const char *const files[] = { "", "deck.c", "hull.c" };
  PlainStep step = { .name = plain_pick_name (rand), .level = BALLAST_LEVEL_STACK };

  /* A thread has this name too, and only the library tells the two apart in a path. */
  step.library = g_str_equal (step.name, "main") ? "libgame.so" : PICK (rand, libraries);
  step.file = PICK (rand, files);
  return step;
}

GArray *
plain_new_random (GRand *rand, guint n_lines, gboolean with_negatives)
{
  static const char *const threads[] = { "main", "worker", "" };
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (PlainLine));

  for (guint i = 0; i < n_lines; i++)
    {
      PlainLine line = { .thread = PICK (rand, threads) };
      int most = 2 << g_rand_int_range (rand, 0, 14);

      /* Most stacks branch off an earlier one. */
      if (i > 0 && g_rand_int_range (rand, 0, 4) > 0)
        line = g_array_index (lines, PlainLine, g_rand_int_range (rand, 0, (int) i));
      line.n_steps = g_rand_int_range (rand, 0, (int) MIN (line.n_steps, 8) + 1);
      for (int n = g_rand_int_range (rand, i == 0, 5); n > 0; n--)
        line.steps[line.n_steps++] = pick_frame (rand);

      line.values[0] = g_rand_int_range (rand, with_negatives ? -most / 2 : 0, most);
      line.values[1] = g_rand_int_range (rand, 0, 4);
      g_array_append_val (lines, line);
    }

  return lines;
}

/* Install folders and line numbers vary, and must not split a function. */
static BallastFrameId
intern_frame (BallastBuilder *builder, PlainStep step, guint variant)
{
  g_autofree char *module =
      step.library[0] != '\0' ? g_strdup_printf ("/lib%u/%s", variant, step.library) : NULL;
  BallastFrame frame = { .line = variant };

  frame.name = ballast_builder_intern (builder, ballast_span (step.name));
  frame.module = ballast_builder_intern (builder, ballast_span (module));
  frame.file = ballast_builder_intern (builder, ballast_span (step.file));
  return ballast_builder_intern_frame (builder, frame);
}

BallastCapture *
plain_to_capture (const GArray *lines)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new ("test");
  g_autoptr (GError) error = NULL;
  BallastCapture *capture;

  ballast_builder_add_metric (builder, "bytes", "Bytes", BALLAST_UNIT_BYTES, NULL);
  ballast_builder_add_metric (builder, "count", "Count", BALLAST_UNIT_COUNT, NULL);
  ballast_builder_add_attribute (builder, "thread", "Thread", 0);
  FOR_EACH_LINE (line, lines)
  {
    BallastStringId thread = ballast_builder_intern (builder, ballast_span (line->thread));
    BallastStackId stack = BALLAST_STACK_ROOT;

    for (guint i = 0; i < line->n_steps; i++)
      stack = ballast_builder_push (builder, stack,
                                    intern_frame (builder, line->steps[i], line->n_steps % 2));
    ballast_builder_add_record (builder, stack, &thread, line->values);
  }

  ballast_builder_add_stack_groupings (builder);
  capture = ballast_builder_finish (builder, &error);
  g_assert_no_error (error);
  return capture;
}

BallastViewState *
plain_new_random_state (GRand *rand)
{
  static const char *const groupings[] = {
    "stack",         "stack",    "thread,stack",   "thread,stack",         "stack,thread",
    "library,stack", "function", "file,function",  "library,function",     "thread",
    "library",       "file",     "thread,library", "thread,file,function",
  };
  static const char *const others[] = { "worker", "libc.so", "absent", NO_NAME };
  static const char *const patterns[] = { "^alloc", "pa.se|^lo", "operator()(int)", "éCRAN" };
  BallastViewState *state = ballast_view_state_new ();

  ballast_text_set (&state->grouping, PICK (rand, groupings));
  for (BallastFilterKind kind = 0; kind < BALLAST_FILTER_HIDE; kind++)
    while (g_rand_int_range (rand, 0, 4) == 0)
      ballast_list_add (ballast_filter_get_list (state, kind), g_rand_int_range (rand, 0, 5) > 0
                                                                   ? plain_pick_name (rand)
                                                                   : PICK (rand, others));
  if (g_rand_int_range (rand, 0, 5) == 0)
    ballast_list_add (&state->hide, PICK (rand, patterns));

  state->collapse_recursion = g_rand_int_range (rand, 0, 3) == 0;
  state->inverted = g_rand_int_range (rand, 0, 3) == 0;
  return state;
}

static PlainStep
name_level (const PlainLine *line, const char *level)
{
  PlainStep leaf = line->n_steps > 0 ? line->steps[line->n_steps - 1] : (PlainStep){ "", "", "" };

  if (g_str_equal (level, "thread"))
    return (PlainStep){ line->thread, "", "", PLAIN_THREAD };
  if (g_str_equal (level, "library"))
    return (PlainStep){ leaf.library, "", "", BALLAST_LEVEL_LIBRARY };
  if (g_str_equal (level, "file"))
    return (PlainStep){ leaf.file, "", "", BALLAST_LEVEL_FILE };

  return (PlainStep){ leaf.name, leaf.library, "", BALLAST_LEVEL_FUNCTION };
}

static PlainLine
group (const PlainLine *line, const char *grouping)
{
  g_auto (GStrv) levels = g_strsplit (grouping != NULL ? grouping : "stack", ",", -1);
  PlainLine grouped = plain_slice (*line, 0, 0);
  guint n_least = g_str_equal (levels[0], "stack") ? 0 : 1;

  for (GStrv level = levels; *level != NULL; level++)
    if (!g_str_equal (*level, "stack"))
      grouped.steps[grouped.n_steps++] = name_level (line, *level);
    else
      for (guint i = 0; i < line->n_steps; i++)
        grouped.steps[grouped.n_steps++] = line->steps[i];

  /* Inner levels that say nothing are left out. */
  while (grouped.n_steps > n_least && grouped.steps[grouped.n_steps - 1].name[0] == '\0')
    grouped.n_steps--;
  for (guint i = 0; i < grouped.n_steps; i++)
    if (grouped.steps[i].name[0] == '\0')
      grouped.steps[i].name = NO_NAME;

  return grouped;
}

guint
plain_find (const PlainLine *line, const char *name)
{
  guint i = 0;

  while (i < line->n_steps && !g_str_equal (line->steps[i].name, name))
    i++;

  return i;
}

PlainLine
plain_slice (PlainLine line, guint start, guint end)
{
  line.n_steps = end - start;
  memmove (line.steps, line.steps + start, line.n_steps * sizeof (PlainStep));
  return line;
}

PlainLine
plain_reverse (PlainLine line)
{
  PlainLine reversed = line;

  for (guint i = 0; i < line.n_steps; i++)
    reversed.steps[i] = line.steps[line.n_steps - 1 - i];

  return reversed;
}

static gboolean
is_merged (const BallastViewState *state, const char *name)
{
  const char *pattern = ballast_list_is_empty (state->hide) ? NULL : state->hide[0];

  if (state->merge != NULL && g_strv_contains ((const char *const *) state->merge, name))
    return TRUE;
  if (pattern == NULL)
    return FALSE;

  return strchr (pattern, '(') != NULL ? g_str_equal (pattern, name)
                                       : g_regex_match_simple (pattern, name, G_REGEX_CASELESS, 0);
}

/* FALSE when nothing is left of @line. */
static gboolean
filter (PlainLine *line, const BallastViewState *state)
{
  guint n_kept = 0;

  for (GStrv name = state->drop; name != NULL && *name != NULL; name++)
    if (plain_find (line, *name) < line->n_steps)
      return FALSE;

  for (GStrv name = state->focus; name != NULL && *name != NULL; name++)
    {
      *line = plain_slice (*line, plain_find (line, *name), line->n_steps);
      if (line->n_steps == 0)
        return FALSE;
    }

  for (guint i = 0; i < line->n_steps; i++)
    if (!is_merged (state, line->steps[i].name))
      line->steps[n_kept++] = line->steps[i];

  line->n_steps = n_kept;
  return TRUE;
}

GArray *
plain_dup_filtered (const GArray *lines, const BallastViewState *state)
{
  GArray *filtered = g_array_new (FALSE, FALSE, sizeof (PlainLine));

  FOR_EACH_LINE (line, lines)
  {
    PlainLine grouped = group (line, state->grouping);

    if (filter (&grouped, state))
      g_array_append_val (filtered, grouped);
  }

  return filtered;
}

static PlainLine
collapse (PlainLine line)
{
  PlainLine collapsed = plain_slice (line, 0, 0);

  for (guint i = 0; i < line.n_steps; i++)
    {
      guint at = 0;

      while (at < collapsed.n_steps &&
             (collapsed.steps[at].level != line.steps[i].level ||
              !g_str_equal (collapsed.steps[at].name, line.steps[i].name)))
        at++;
      if (at == collapsed.n_steps)
        collapsed.steps[at] = line.steps[i];
      collapsed.n_steps = at + 1;
    }

  return collapsed;
}

PlainLine
plain_shape (PlainLine line, const BallastViewState *state)
{
  if (state->collapse_recursion)
    line = collapse (line);

  return state->inverted ? plain_reverse (line) : line;
}

PlainLine
plain_from_node (const BallastTree *tree, BallastNodeId node)
{
  PlainLine line = { 0 };

  for (; node != BALLAST_NODE_ROOT; node = tree->nodes[node].parent)
    line.steps[line.n_steps++] =
        (PlainStep){ ballast_tree_get_name (tree, node), ballast_tree_get_library (tree, node), "",
                     tree->nodes[node].label.level };

  return plain_reverse (line);
}

static char *
dup_key (const PlainLine *line, guint n_steps)
{
  GString *key = g_string_new (NULL);

  for (const PlainStep *step = line->steps; step < line->steps + n_steps; step++)
    g_string_append_printf (key, "%u:%s:%s;", step->level, step->library, step->name);

  return g_string_free (key, FALSE);
}

gboolean
plain_starts_with (const PlainLine *line, const PlainLine *start)
{
  g_autofree char *whole = dup_key (line, line->n_steps);
  g_autofree char *part = dup_key (start, start->n_steps);

  return g_str_has_prefix (whole, part);
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

GTree *
tally_new (void)
{
  return g_tree_new_full (compare_keys, NULL, g_free, g_free);
}

void
tally_add (GTree *tally, const char *key, gint64 value)
{
  gint64 *sum = g_tree_lookup (tally, key);

  if (sum != NULL)
    *sum += value;
  else
    g_tree_insert (tally, g_strdup (key), g_memdup2 (&value, sizeof value));
}

char *
tally_free_to_text (GTree *tally)
{
  GString *text = g_string_new (NULL);

  for (GTreeNode *node = g_tree_node_first (tally); node != NULL; node = g_tree_node_next (node))
    if (*(gint64 *) g_tree_node_value (node) != 0)
      g_string_append_printf (text, "%s %" G_GINT64_FORMAT "\n", (char *) g_tree_node_key (node),
                              *(gint64 *) g_tree_node_value (node));

  g_tree_unref (tally);
  return g_string_free (text, FALSE);
}

static void
tally_node (GTree *tally, const PlainLine *line, guint n_steps, gint64 self, gint64 total)
{
  g_autofree char *key = dup_key (line, n_steps);
  g_autofree char *self_key = g_strconcat (key, " self", NULL);

  tally_add (tally, self_key, self);
  tally_add (tally, key, total);
}

static void
assert_column_is (const BallastTree *tree, guint column, const GArray *lines)
{
  GTree *found = tally_new (), *expected = tally_new ();
  g_autofree char *found_text = NULL;
  g_autofree char *expected_text = NULL;

  for (BallastNodeId node = 0; node < tree->n_nodes; node++)
    {
      PlainLine line = plain_from_node (tree, node);

      tally_node (found, &line, line.n_steps, tree->self[column][node], tree->total[column][node]);
    }
  FOR_EACH_LINE (line, lines)
  for (guint n = 0; n <= line->n_steps; n++)
    tally_node (expected, line, n, n == line->n_steps ? line->values[column] : 0,
                line->values[column]);

  /* No two nodes have the same path. */
  g_assert_cmpuint (g_tree_nnodes (found) / 2, ==, tree->n_nodes);

  found_text = tally_free_to_text (found);
  expected_text = tally_free_to_text (expected);
  g_assert_cmpstr (found_text, ==, expected_text);
}

void
assert_tree_is (const BallastTree *tree, const GArray *lines)
{
  for (guint column = 0; column < tree->schema.n_columns; column++)
    assert_column_is (tree, column, lines);

  g_assert_cmpuint (tree->nodes[BALLAST_NODE_ROOT].end, ==, tree->n_nodes);
  for (BallastNodeId node = 0; node < tree->n_nodes; node++)
    {
      gint64 previous = G_MAXINT64;

      BALLAST_FOR_EACH_CHILD (child, tree, node)
        {
          g_assert_cmpuint (tree->nodes[child].parent, ==, node);
          g_assert_cmpint (tree->room[child], <=, previous);
          previous = tree->room[child];
        }
    }
}

BallastCapture *
new_random_graph (GRand *rand, int n_blocks)
{
  static const char *const types[] = { "object", "array", "map", "string" };
  g_autoptr (GString) text =
      g_string_new ("# format: blockref 1\nIndex,Parent,Type,Size,Describ\n");

  for (int block = 1; block <= n_blocks; block++)
    {
      const char *type = PICK (rand, types);
      int size = g_rand_int_range (rand, 1, 2 << g_rand_int_range (rand, 0, 12));

      g_string_append_printf (text, "%d,", block);
      if (block > 1 && g_rand_int_range (rand, 0, 10) > 0)
        g_string_append_printf (
            text, "%d",
            g_rand_int_range (rand, 1, g_rand_int_range (rand, 0, 8) > 0 ? block : n_blocks + 1));
      g_string_append_printf (text, ",%s,%d,thing\n", type, size);
    }
  for (int i = 0; i < n_blocks / 2; i++)
    {
      g_string_append_printf (text, "%d,", g_rand_int_range (rand, 1, n_blocks + 1));
      g_string_append_printf (text, "%d,,,\n", g_rand_int_range (rand, 1, n_blocks + 1));
    }

  return import_text (text->str);
}

BallastView *
new_view (BallastCapture *capture, const BallastViewState *state)
{
  g_autoptr (GError) error = NULL;
  BallastView *view =
      ballast_view_new (capture, state, ballast_charts, BALLAST_VIEW_ALL, NULL, NULL, &error);

  g_assert_no_error (error);
  return view;
}
