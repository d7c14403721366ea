/* A view's trees, filters, rows and searches. */

#include "tests/model/view/view-cases.h"
#include "widgets/export/ballast-writers.h"

static gint64
sum_lines (const GArray *lines)
{
  gint64 sum = 0;

  FOR_EACH_LINE (line, lines)
  sum += line->values[0];

  return sum;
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

int
main (int argc, char *argv[])
{
  static const Property properties[] = {
    { "/view/trees", trees_match },
    { "/view/filter-amounts", filters_say_what_they_hide },
    { "/view/rows", rows_count_recursion_once },
    { "/view/zoomed-rows", zoomed_rows_are_of_what_shows },
    { "/view/callers-and-callees", callers_and_callees_match },
    { "/view/search", search_counts_each_stack_once },
    { "/view/folded", folded_export_round_trips },
  };

  g_test_init (&argc, &argv, NULL);
  add_properties (properties, G_N_ELEMENTS (properties));
  return g_test_run ();
}
