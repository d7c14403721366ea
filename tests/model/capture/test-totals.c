/* What stands when a file's own figures and the sum of its records differ. */

#include "model/capture/ballast-builder.h"
#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"

enum
{
  BYTES,
  COUNT,
};

/* Lists 100 bytes in 3 blocks. */
static BallastBuilder *
new_builder (void)
{
  BallastBuilder *builder = ballast_builder_new ("test");
  BallastStackId outer = ballast_builder_push_name (builder, 0, ballast_span ("main"));
  BallastStackId inner = ballast_builder_push_name (builder, outer, ballast_span ("load"));
  BallastStringId texts[2];

  texts[0] = ballast_builder_intern (builder, ballast_span ("worker"));
  texts[1] = ballast_builder_intern (builder, ballast_span ("Deck"));
  ballast_builder_add_metric (builder, "bytes", "Bytes", BALLAST_UNIT_BYTES, NULL);
  ballast_builder_add_metric (builder, "count", "Count", BALLAST_UNIT_COUNT, NULL);
  ballast_builder_add_attribute (builder, "thread", "Thread", 0);
  ballast_builder_add_attribute (builder, "class", "Class", BALLAST_ATTRIBUTE_ROWS);
  ballast_builder_add_record (builder, outer, texts, (gint64[]){ 30, 1 });
  ballast_builder_add_record (builder, inner, texts, (gint64[]){ 70, 2 });
  ballast_builder_add_stack_groupings (builder);
  return builder;
}

static BallastCapture *
finish (BallastBuilder *builder)
{
  g_autoptr (GError) error = NULL;
  BallastCapture *capture = ballast_builder_finish (builder, &error);

  g_assert_no_error (error);
  ballast_builder_free (builder);
  return capture;
}

static BallastCapture *
new_stating (gint64 total, gint64 rounding)
{
  BallastBuilder *builder = new_builder ();

  ballast_builder_declare_total (builder, BYTES, total, rounding);
  return finish (builder);
}

/* @expected is the table's total, then "name self total" for each row. */
static void
assert_table (BallastCapture *capture, BallastViewState fields, const char *expected)
{
  g_autoptr (BallastViewState) state = ballast_view_state_copy (&fields);
  g_autoptr (BallastView) view = new_view (capture, state);
  g_autoptr (GString) found = g_string_new (NULL);

  g_string_printf (found, "%d", (int) ballast_view_get_table_total (view));
  for (guint i = 0; i < view->row_order->len; i++)
    {
      guint32 row = g_array_index (view->row_order, guint32, i);

      g_string_append_printf (found, ", %s %d %d",
                              ballast_tree_spell (view->pane.tree, view->rows->names[row]),
                              (int) view->rows->self[0][row], (int) view->rows->total[0][row]);
    }

  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_within_rounding_the_stated_total_stands_silently (void)
{
  g_autoptr (BallastCapture) above = new_stating (105, 5);
  g_autoptr (BallastCapture) below = new_stating (95, 5);

  assert_no_warnings (above);
  assert_no_warnings (below);
  assert_table (above, (BallastViewState){ 0 }, "105, load 70 70, main 30 100");
  assert_table (below, (BallastViewState){ 0 }, "95, load 70 70, main 30 100");
}

static void
test_what_is_not_listed_is_one_row_in_any_grouping (void)
{
  g_autoptr (BallastCapture) capture = new_stating (106, 5);
  const char *of_stacks = "106, load 70 70, main 30 100, (unlisted) 6 6";

  assert_warns (capture, "lists less");
  g_assert_cmpint (get_total (capture, "count"), ==, 3);
  assert_table (capture, (BallastViewState){ 0 }, of_stacks);
  assert_table (capture, (BallastViewState){ .grouping = "thread,stack" }, of_stacks);
  assert_table (capture, (BallastViewState){ .grouping = "thread,class" },
                "106, Deck 100 100, (unlisted) 6 6");
  assert_table (capture, (BallastViewState){ .grouping = "class,thread" },
                "106, Deck 100 100, (unlisted) 6 6");
  assert_table (capture, (BallastViewState){ .grouping = "thread" },
                "106, worker 100 100, (unlisted) 6 6");
  assert_table (capture, (BallastViewState){ .metric = "count" }, "3, load 2 2, main 1 3");
}

static void
test_listing_more_than_stated_keeps_the_sum (void)
{
  g_autoptr (BallastCapture) capture = new_stating (94, 5);

  assert_warns (capture, "lists more");
  assert_table (capture, (BallastViewState){ 0 }, "100, load 70 70, main 30 100");
}

static void
test_estimates_are_scaled_into_their_total (void)
{
  BallastBuilder *builder = new_builder ();
  g_autoptr (BallastCapture) capture = NULL;

  ballast_builder_declare_total_of_estimates (builder, BYTES, 97, 5);
  capture = finish (builder);

  assert_no_warnings (capture);
  assert_table (capture, (BallastViewState){ 0 }, "97, load 68 68, main 29 97");
}

static void
test_total_alone_has_no_rows_and_no_warning (void)
{
  BallastBuilder *builder = new_builder ();
  g_autoptr (BallastCapture) capture = NULL;

  ballast_builder_declare_total_only (
      builder, ballast_builder_add_metric (builder, "peak", "Peak", BALLAST_UNIT_BYTES, NULL), 900);
  capture = finish (builder);

  assert_no_warnings (capture);
  assert_table (capture, (BallastViewState){ .metric = "peak" }, "900");
}

static void
state_row (BallastBuilder *builder, const char *name, gint64 self, gint64 total)
{
  ballast_builder_add_stated_row (
      builder, (BallastStatedRow){ ballast_builder_intern (builder, ballast_span (name)), BYTES,
                                   self, total });
}

static void
test_stated_rows_stand_until_filtered (void)
{
  BallastBuilder *builder = new_builder ();
  g_autoptr (BallastCapture) capture = NULL;

  state_row (builder, "load", 68, 71);
  state_row (builder, "main", 29, BALLAST_UNKNOWN);
  state_row (builder, "pruned", 3, 3);
  capture = finish (builder);

  assert_table (capture, (BallastViewState){ 0 }, "100, load 68 71, main 29 100, pruned 3 3");
  assert_table (capture, (BallastViewState){ .metric = "count" }, "3, load 2 2, main 1 3");
  assert_table (capture, (BallastViewState){ .grouping = "class" }, "100, Deck 100 100");
  assert_table (capture, (BallastViewState){ .focus = (char *[]){ "load", NULL } },
                "70, load 70 70");
}

static void
test_what_has_no_name_left_still_has_a_row (void)
{
  g_autoptr (BallastCapture) capture = finish (new_builder ());

  assert_table (capture, (BallastViewState){ .merge = (char *[]){ "main", NULL } },
                "100, load 70 70, (none) 30 30");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/totals/rounding", test_within_rounding_the_stated_total_stands_silently);
  g_test_add_func ("/totals/unlisted", test_what_is_not_listed_is_one_row_in_any_grouping);
  g_test_add_func ("/totals/more", test_listing_more_than_stated_keeps_the_sum);
  g_test_add_func ("/totals/estimates", test_estimates_are_scaled_into_their_total);
  g_test_add_func ("/totals/total-only", test_total_alone_has_no_rows_and_no_warning);
  g_test_add_func ("/totals/stated-rows", test_stated_rows_stand_until_filtered);
  g_test_add_func ("/totals/nameless", test_what_has_no_name_left_still_has_a_row);
  return g_test_run ();
}
