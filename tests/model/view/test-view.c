/* Views of random captures under random states, against brute force over plain lists. */

#include "model/base/ballast-error.h"
#include "model/words/ballast-labels.h"
#include "model/words/ballast-view-words.h"
#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"
#include "widgets/export/ballast-folded-writer.h"

#define N_CASES 400

typedef struct
{
  GRand *rand;
  GArray *lines;
  GArray *filtered;
  BallastCapture *capture;
  BallastViewState *state;
  BallastView *view;
} Case;

typedef struct
{
  const char *path;
  void (*run) (const Case *self);
} Property;

static void
check_property (gconstpointer data)
{
  for (guint seed = 0; seed < N_CASES; seed++)
    {
      Case self = { g_rand_new_with_seed (seed) };

      self.lines = plain_new_random (self.rand, 1 + seed % 50, seed % 3 == 0);
      self.capture = plain_to_capture (self.lines);
      self.state = plain_new_random_state (self.rand);
      self.filtered = plain_dup_filtered (self.lines, self.state);
      self.view = new_view (self.capture, self.state);

      ((const Property *) data)->run (&self);

      ballast_view_unref (self.view);
      ballast_view_state_unref (self.state);
      g_object_unref (self.capture);
      g_array_unref (self.filtered);
      g_array_unref (self.lines);
      g_rand_free (self.rand);
    }
}

static gint64
sum_lines (const GArray *lines)
{
  gint64 sum = 0;

  FOR_EACH_LINE (line, lines)
  sum += line->values[0];

  return sum;
}

/* In an inverted tree, a path to the samples of a thread that have no stack leads to the thread. */
static BallastNodeId
pick_node_within (GRand *rand, const BallastView *view)
{
  const BallastTree *tree = view->pane.tree;
  BallastNodeId node =
      g_rand_int_range (rand, (int) view->pane.top, (int) tree->nodes[view->pane.top].end);

  return view->state->inverted && tree->nodes[node].parent == BALLAST_NODE_ROOT &&
                 !ballast_tree_is_link (tree, node) && tree->nodes[node].end == node + 1
             ? view->pane.top
             : node;
}

static BallastNodeId
pick_node (const Case *self)
{
  return pick_node_within (self->rand, self->view);
}

static BallastViewState *
new_zoomed_state (const BallastView *view, BallastNodeId node)
{
  BallastViewState *state = ballast_view_state_copy (view->state);

  ballast_list_take (&state->zoom, ballast_tree_dup_path (view->pane.tree, node));
  return state;
}

static void
trees_match (const Case *self)
{
  g_autoptr (GArray) shaped = g_array_copy (self->filtered);

  FOR_EACH_LINE (line, shaped)
  *line = plain_shape (*line, self->state);

  assert_tree_is (self->view->filtered->base, self->filtered);
  assert_tree_is (self->view->pane.tree, shaped);
  g_assert_cmpint (self->view->total, ==, sum_lines (self->filtered));
}

static void
filters_say_what_they_hide (const Case *self)
{
  const GArray *filters = self->view->filtered->filters;
  gint64 hidden = 0;

  for (guint i = 0; i < filters->len; i++)
    if (g_array_index (filters, BallastFilter, i).kind <= BALLAST_FILTER_FOCUS)
      hidden += g_array_index (filters, BallastFilter, i).amounts[0];

  g_assert_cmpint (hidden, ==, sum_lines (self->lines) - sum_lines (self->filtered));
}

static void
tally_row (GTree *tally, const char *name, guint column, gint64 self, gint64 total)
{
  g_autofree char *self_key = g_strdup_printf ("%s self[%u]", name, column);
  g_autofree char *total_key = g_strdup_printf ("%s total[%u]", name, column);

  tally_add (tally, self_key, self);
  tally_add (tally, total_key, total);
}

static char *
dump_rows (const BallastView *view)
{
  GTree *tally = tally_new ();

  for (guint32 row = 0; row < view->rows->n_rows; row++)
    for (guint column = 0; column < view->rows->n_columns; column++)
      tally_row (tally, ballast_tree_spell (view->pane.tree, view->rows->names[row]), column,
                 view->rows->self[column][row], view->rows->total[column][row]);

  return tally_free_to_text (tally);
}

/* The rows for the names on @level: each line counts once for each name in it. */
static char *
dump_plain_rows (const GArray *lines, guint level)
{
  GTree *tally = tally_new ();

  FOR_EACH_LINE (line, lines)
  {
    PlainLine named = plain_slice (*line, 0, 0);

    for (guint i = 0; i < line->n_steps; i++)
      if (line->steps[i].level == level)
        named.steps[named.n_steps++] = line->steps[i];
    if (named.n_steps == 0)
      named.steps[named.n_steps++].name = "(none)";

    for (guint column = 0; column < 2; column++)
      for (guint i = 0; i < named.n_steps; i++)
        tally_row (tally, named.steps[i].name, column,
                   i == named.n_steps - 1 ? line->values[column] : 0,
                   plain_find (&named, named.steps[i].name) == i ? line->values[column] : 0);
  }

  return tally_free_to_text (tally);
}

static void
assert_rows_are (const BallastView *view, const GArray *lines)
{
  g_autofree char *found = dump_rows (view);
  g_autofree char *expected = dump_plain_rows (lines, view->rows->level);
  gint64 sum = 0, previous = G_MAXINT64;

  for (guint i = 0; i < view->row_order->len; i++)
    {
      gint64 self = view->rows->self[0][g_array_index (view->row_order, guint32, i)];

      g_assert_cmpint (self, <=, previous);
      sum += previous = self;
    }
  g_assert_cmpint (sum, ==, sum_lines (lines));
  g_assert_cmpint (sum, ==, ballast_view_get_table_total (view));

  /* Filters can leave the rows a mixture of several other levels. */
  if (ballast_level_is_frame (view->rows->level) || !ballast_view_state_has_filters (view->state))
    g_assert_cmpstr (found, ==, expected);
}

static void
rows_count_recursion_once (const Case *self)
{
  assert_rows_are (self->view, self->filtered);
}

static void
zoomed_rows_are_of_what_shows (const Case *self)
{
  BallastNodeId node = pick_node (self);
  PlainLine top = plain_from_node (self->view->pane.tree, node);
  g_autoptr (BallastViewState) state = new_zoomed_state (self->view, node);
  g_autoptr (BallastView) view = new_view (self->capture, state);
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (PlainLine));

  FOR_EACH_LINE (line, self->filtered)
  {
    PlainLine shaped = plain_shape (*line, state);

    /* A reshaped picture selects whole stacks; a plain one starts at its top. */
    PlainLine counted = *line;

    if (!plain_starts_with (&shaped, &top))
      continue;
    if (!state->inverted && !state->collapse_recursion && top.n_steps > 0)
      counted = plain_slice (*line, top.n_steps - 1, line->n_steps);
    g_array_append_val (shown, counted);
  }

  g_assert_cmpuint (view->pane.top, ==, node);
  assert_rows_are (view, shown);
}

static PlainLine
keep_frames (PlainLine line)
{
  PlainLine frames = plain_slice (line, 0, 0);

  for (guint i = 0; i < line.n_steps; i++)
    if (line.steps[i].level == BALLAST_LEVEL_STACK)
      frames.steps[frames.n_steps++] = line.steps[i];

  return frames;
}

static void
callers_and_callees_match (const Case *self)
{
  g_autoptr (BallastViewState) state = ballast_view_state_copy (self->state);
  g_autoptr (GArray) callers = g_array_new (FALSE, FALSE, sizeof (PlainLine));
  g_autoptr (GArray) callees = g_array_new (FALSE, FALSE, sizeof (PlainLine));
  g_autoptr (BallastView) view = NULL;
  gboolean is_frame = FALSE;

  ballast_text_set (&state->chart, "callers");
  ballast_text_set (&state->subject, plain_pick_name (self->rand));
  view = new_view (self->capture, state);

  FOR_EACH_LINE (line, self->filtered)
  {
    PlainLine frames = keep_frames (*line);

    is_frame |= plain_find (&frames, state->subject) < frames.n_steps;
  }

  FOR_EACH_LINE (line, self->filtered)
  {
    PlainLine frames = keep_frames (*line), above, below;
    const PlainLine *searched = is_frame ? &frames : line;
    guint at = plain_find (searched, state->subject);

    if (at == searched->n_steps)
      continue;

    /* A group calls nothing, and comes after the innermost frames of its stacks. */
    above = is_frame ? plain_slice (frames, 0, at + 1) : frames;
    below = plain_slice (*searched, at, is_frame ? frames.n_steps : at + 1);
    if (!is_frame)
      above.steps[above.n_steps++] = line->steps[at];
    above = plain_reverse (above);
    g_array_append_val (callers, above);
    g_array_append_val (callees, below);
  }

  assert_tree_is (view->callers.tree, callers);
  assert_tree_is (view->callees.tree, callees);
}

/* With a name of the table for search and subject, every part has that row's figure. */
static void
assert_one_scope (const Case *self, const BallastViewState *zoomed)
{
  g_autoptr (BallastView) plain = new_view (self->capture, zoomed);

  for (guint32 row = 0; row < plain->rows->n_rows; row++)
    {
      BallastNodeId node = plain->rows->nodes[row];
      const char *name = ballast_tree_spell (plain->scope.tree, plain->rows->names[row]);
      g_autoptr (BallastViewState) state = ballast_view_state_copy (zoomed);
      g_autofree char *escaped = g_regex_escape_string (name, -1);
      g_autoptr (BallastView) view = NULL;
      gint64 total = plain->rows->total[0][row];

      /* "main" is also a thread, which the search finds too. */
      if (node == BALLAST_NONE || !ballast_tree_is_link (plain->scope.tree, node) || total == 0 ||
          g_str_equal (name, "main") || plain->rows->names[row] == BALLAST_STRING_EMPTY)
        continue;

      ballast_text_set (&state->chart, "callers");
      ballast_text_set (&state->subject, name);
      state->search = g_strdup_printf ("^%s$", escaped);
      state->regex = TRUE;
      view = new_view (self->capture, state);
      if (view->pane.top != plain->pane.top)
        g_assert_true (state->collapse_recursion || state->inverted);
      total = view->rows->total[0][view->rows->row_of_name[plain->rows->names[row]]];

      g_assert_cmpint (view->search->total[0], ==, total);
      g_assert_cmpint (view->callers.tree->total[0][BALLAST_NODE_ROOT], ==, total);
      g_assert_cmpint (view->callees.tree->total[0][BALLAST_NODE_ROOT], ==, total);
    }
}

static void
search_and_callers_are_of_the_zoom (const Case *self)
{
  g_autoptr (BallastViewState) state = new_zoomed_state (self->view, pick_node (self));

  assert_one_scope (self, state);
}

static void
inverting_keeps_the_zoom (const Case *self)
{
  g_autoptr (BallastViewState) state = NULL;
  g_autoptr (BallastView) upright = NULL, inverted = NULL, deeper = NULL;
  g_autofree char *before = NULL, *after = NULL;
  BallastViewState *next;
  BallastNodeId node;

  if (self->state->inverted)
    return;

  state = new_zoomed_state (self->view, pick_node (self));
  upright = new_view (self->capture, state);
  next = ballast_view_state_copy (state);
  next->inverted = TRUE;
  ballast_list_take (&next->zoom, ballast_view_dup_turned_zoom (upright, TRUE));
  inverted = new_view (self->capture, next);
  ballast_view_state_unref (next);

  before = dump_rows (upright);
  after = dump_rows (inverted);
  g_assert_cmpstr (after, ==, before);
  g_assert_false (inverted->zoom_is_lost);
  assert_one_scope (self, inverted->state);

  /* Any node of the inverted part can be zoomed to in turn. */
  node = pick_node_within (self->rand, inverted);
  next = new_zoomed_state (inverted, node);
  deeper = ballast_view_new (self->capture, next, ballast_charts, BALLAST_VIEW_ALL, inverted, NULL,
                             NULL);
  ballast_view_state_unref (next);
  g_assert_cmpuint (deeper->pane.top, ==, node);
  g_assert_cmpuint (deeper->filtered->pivot, ==, upright->pane.top);
  assert_one_scope (self, deeper->state);
}

static const struct
{
  const char *text;
  gboolean is_regex;
  const char *names[3];
} searches[] = {
  { "ALLOC", FALSE, { "alloc_small", "Alloc_Large" } },
  { "éCRAN", FALSE, { "Écran::渡轮" } },
  { "()(", FALSE, { "operator()(int)" } },
  { "pa.se", FALSE, { NULL } },
  { "^(MAIN|pa.se)$", TRUE, { "main", "parse" } },
};

static void
search_counts_each_stack_once (const Case *self)
{
  guint i = g_rand_int_range (self->rand, 0, G_N_ELEMENTS (searches)), n_matches = 0;
  g_autoptr (BallastViewState) state = ballast_view_state_copy (self->state);
  g_autoptr (BallastView) view = NULL;
  gint64 expected[2] = { 0 };

  ballast_text_set (&state->search, searches[i].text);
  state->regex = searches[i].is_regex;
  view = new_view (self->capture, state);

  FOR_EACH_LINE (line, self->filtered)
  for (guint step = 0; step < line->n_steps; step++)
    if (g_strv_contains (searches[i].names, line->steps[step].name))
      {
        expected[0] += line->values[0];
        expected[1] += line->values[1];
        break;
      }
  for (BallastNodeId node = 1; node < view->pane.tree->n_nodes; node++)
    n_matches += view->pane.tree->total[0][node] != 0 &&
                 g_strv_contains (searches[i].names, ballast_tree_get_name (view->pane.tree, node));

  g_assert_cmpint (view->search->total[0], ==, expected[0]);
  g_assert_cmpint (view->search->total[1], ==, expected[1]);
  g_assert_cmpuint (view->search->steps->len, ==, n_matches);
}

/* The same stacks in another order and with other weights, so that every id differs. */
static BallastCapture *
reload (const Case *self)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (PlainLine));

  FOR_EACH_LINE (line, self->lines)
  {
    PlainLine changed = *line;

    changed.values[0] = g_rand_int_range (self->rand, 1, 1000);
    g_array_prepend_val (lines, changed);
  }

  return plain_to_capture (lines);
}

static void
paths_survive_a_reload (const Case *self)
{
  g_autoptr (BallastCapture) capture = reload (self);
  g_autoptr (BallastView) view = new_view (capture, self->state);

  for (BallastNodeId node = 0; node < self->view->pane.tree->n_nodes; node++)
    {
      g_auto (GStrv) path = ballast_tree_dup_path (self->view->pane.tree, node);
      PlainLine before = plain_from_node (self->view->pane.tree, node), after;
      gboolean is_whole;

      g_assert_cmpuint (
          ballast_tree_follow_path (self->view->pane.tree, (const char *const *) path, &is_whole),
          ==, node);
      after = plain_from_node (
          view->pane.tree,
          ballast_tree_follow_path (view->pane.tree, (const char *const *) path, &is_whole));

      /* Inverting leaves out what weighs nothing, so there the reload has more namesakes. */
      if (!self->state->inverted)
        g_assert_true (is_whole && plain_starts_with (&after, &before));
    }
}

static void
vanished_zoom_falls_back (const Case *self)
{
  BallastNodeId node = pick_node (self);
  g_autoptr (BallastViewState) state = new_zoomed_state (self->view, node);
  g_autoptr (BallastView) view = NULL;
  g_autoptr (GPtrArray) notes = NULL;

  ballast_list_add (&state->zoom, "gone");
  ballast_list_add (&state->zoom, "also gone");
  view = new_view (self->capture, state);

  g_assert_false (self->view->zoom_is_lost);
  g_assert_true (view->zoom_is_lost);
  g_assert_cmpuint (view->pane.top, ==, node);
  notes = ballast_view_list_notes (view);
  g_assert_nonnull (strstr (notes->pdata[0], ballast_tree_get_label (view->pane.tree, node)));
}

static void
assert_same_pane (const BallastPane *a, const BallastPane *b)
{
  g_assert_cmpint (a->tree == NULL, ==, b->tree == NULL);
  if (a->tree == NULL || b->tree == NULL)
    return;

  g_assert_cmpuint (a->top, ==, b->top);
  g_assert_cmpmem (a->tree->nodes, a->tree->n_nodes * sizeof (BallastNode), b->tree->nodes,
                   b->tree->n_nodes * sizeof (BallastNode));
  g_assert_cmpmem (a->tree->total[0], a->tree->n_nodes * sizeof (gint64), b->tree->total[0],
                   b->tree->n_nodes * sizeof (gint64));
  g_assert_true (g_bytes_equal (a->tints, b->tints));
}

static char *
dump_view (const BallastView *view)
{
  g_autoptr (GPtrArray) notes = ballast_view_list_notes (view);
  g_autofree char *rows = dump_rows (view);
  g_autofree char *search = view->search != NULL ? ballast_view_dup_search_summary (view) : NULL;
  GString *text = g_string_new (search);

  g_string_append_printf (text, "\n%s%s %d %" G_GINT64_FORMAT " %u", rows, view->chart->id,
                          view->zoom_is_lost, view->total, view->row_order->len);
  for (guint i = 0; i < notes->len; i++)
    g_string_append (text, notes->pdata[i]);

  return g_string_free (text, FALSE);
}

/* What one action in the window does to a state. */
static BallastViewState *
new_next_state (GRand *rand, const BallastView *view)
{
  int action = g_rand_int_range (rand, 0, 9);
  BallastViewState *state =
      action < 2
          ? new_zoomed_state (view, g_rand_int_range (rand, 0, (int) view->pane.tree->n_nodes))
          : ballast_view_state_copy (view->state);

  if (action == 2)
    ballast_list_take (&state->zoom, NULL);
  if (action == 3)
    ballast_text_set (&state->search, g_rand_boolean (rand) ? "a.|map" : "ar");
  if (action == 4)
    ballast_text_set (&state->chart, ballast_charts[g_rand_int_range (rand, 0, 3)]->id);
  if (action == 5)
    ballast_text_set (&state->metric, g_rand_boolean (rand) ? "count" : NULL);
  if (action == 6)
    ballast_text_set (&state->subject, plain_pick_name (rand));
  state->regex ^= action == 7;
  state->inverted ^= action == 8;
  return state;
}

static void
assert_sharing_changes_nothing (GRand *rand, const BallastView *first)
{
  g_autoptr (BallastView) previous = ballast_view_ref (first);

  for (guint i = 0; i < 8; i++)
    {
      g_autoptr (BallastViewState) state = new_next_state (rand, previous);
      g_autoptr (BallastView) fresh = new_view (first->capture, state);
      BallastView *shared = ballast_view_new (first->capture, state, ballast_charts,
                                              BALLAST_VIEW_ALL, previous, NULL, NULL);
      g_autofree char *expected = dump_view (fresh);
      g_autofree char *found = NULL;

      ballast_view_unref (previous);
      previous = shared;
      found = dump_view (shared);
      g_assert_cmpstr (found, ==, expected);
      assert_same_pane (&shared->pane, &fresh->pane);
      assert_same_pane (&shared->callers, &fresh->callers);
      assert_same_pane (&shared->callees, &fresh->callees);
    }
}

static void
sharing_changes_nothing (const Case *self)
{
  assert_sharing_changes_nothing (self->rand, self->view);
}

static void
test_sharing_changes_nothing_in_a_graph (void)
{
  for (guint seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (BallastCapture) capture = new_random_graph (rand, 20);
      g_autoptr (BallastViewState) state = ballast_view_state_new ();
      g_autoptr (BallastView) view = new_view (capture, state);

      assert_sharing_changes_nothing (rand, view);
    }
}

static char *
dump_plain_folded (const Case *self)
{
  GTree *tally = tally_new ();

  FOR_EACH_LINE (line, self->filtered)
  {
    PlainLine shaped = plain_shape (*line, self->state);
    g_autoptr (GString) path = g_string_new (shaped.n_steps == 0 ? "(none)" : NULL);

    for (guint i = 0; i < shaped.n_steps; i++)
      g_string_append_printf (path, "%s%s", i > 0 ? ";" : "", shaped.steps[i].name);
    tally_add (tally, path->str, line->values[0]);
  }

  return tally_free_to_text (tally);
}

static void
folded_export_round_trips (const Case *self)
{
  g_autoptr (GBytes) bytes = ballast_view_write_folded (self->view, &(BallastVeil){ 0 });
  g_autofree char *expected = dump_plain_folded (self);
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (GError) error = NULL;

  if (g_bytes_get_size (bytes) == 0)
    {
      g_assert_cmpstr (expected, ==, "");
      return;
    }

  capture =
      try_import_bytes (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL, &error);
  g_assert_no_error (error);
  assert_records (capture, "stack", "samples", expected);
}

static void
test_senseless_states_are_refused (void)
{
  const BallastViewState *const states[] = {
    &(BallastViewState){ .metric = "cycles" },        &(BallastViewState){ .grouping = "class" },
    &(BallastViewState){ .grouping = "stack,stack" }, &(BallastViewState){ .grouping = "stack," },
    &(BallastViewState){ .grouping = "usage" },       &(BallastViewState){ .chart = "pie" },
  };
  g_autoptr (BallastCapture) capture = import_text ("main;load 3\n");

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    {
      g_autoptr (BallastViewState) state = ballast_view_state_copy (states[i]);
      g_autoptr (GError) error = NULL;

      g_assert_null (
          ballast_view_new (capture, state, ballast_charts, BALLAST_VIEW_ALL, NULL, NULL, &error));
      g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_OPTION);
    }
}

/* The map picks by address, the other charts by index, and each must find the other's block. */
static void
test_spot_in_a_log_with_addresses (void)
{
  static const struct
  {
    BallastViewState state;
    guint64 address;
  } cases[] = {
    { { .chart = "map", .subject = "0x4" }, 0x7f2000000040 },
    { { .chart = "map", .subject = "0x7f2000000048" }, 0x7f2000000048 },
    { { .chart = "owners", .subject = "0x7f2000000040" }, 0x7f2000000040 },
    { { .search = "7f2000000048" }, 0x7f2000000048 },
  };
  g_autoptr (BallastCapture) capture = import_text (
      "# heap_base: 0x7f2000000000\n# alignment: 16\nIndex,Parent,Size\n0x1,,16\n0x4,0x1,32\n");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastViewState) state = ballast_view_state_copy (&cases[i].state);
      g_autoptr (BallastView) view =
          ballast_view_new (capture, state, ballast_charts, BALLAST_VIEW_ALL, NULL, NULL, NULL);

      g_assert_cmpstr (view->spot.why.id.text, ==, "0x4");
      g_assert_true (view->spot.has_address);
      g_assert_cmphex (view->spot.address, ==, cases[i].address);
    }
}

int
main (int argc, char *argv[])
{
  static const Property properties[] = {
    { "/view/trees", trees_match },
    { "/view/filter-amounts", filters_say_what_they_hide },
    { "/view/rows", rows_count_recursion_once },
    { "/view/zoomed-rows", zoomed_rows_are_of_what_shows },
    { "/view/callers-and-callees", callers_and_callees_match },
    { "/view/one-scope", search_and_callers_are_of_the_zoom },
    { "/view/inverted-zoom", inverting_keeps_the_zoom },
    { "/view/search", search_counts_each_stack_once },
    { "/view/paths", paths_survive_a_reload },
    { "/view/vanished-zoom", vanished_zoom_falls_back },
    { "/view/sharing/stacks", sharing_changes_nothing },
    { "/view/folded", folded_export_round_trips },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    g_test_add_data_func (properties[i].path, &properties[i], check_property);
  g_test_add_func ("/view/sharing/graph", test_sharing_changes_nothing_in_a_graph);
  g_test_add_func ("/view/spot/log", test_spot_in_a_log_with_addresses);
  g_test_add_func ("/view/refused", test_senseless_states_are_refused);
  return g_test_run ();
}
