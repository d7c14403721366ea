/* Shapes that overflow a recursive walk or stall a quadratic one, from import to pixels. */

#include "model/capture/ballast-builder.h"
#include "model/words/ballast-view-words.h"
#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"
#include "widgets/charts/tiles/ballast-tile-painter.h"
#include "widgets/export/ballast-writers.h"

#define N 100000
#define LIST(name)                                                                                 \
  (char *[]) { name, NULL }

typedef struct
{
  BallastViewState state;
  gint64 total;
  guint32 n_nodes;
} Expectation;

static void
assert_draws (const BallastView *view)
{
  static const BallastStyle style = { FALSE, "Sans", 13 };
  g_autoptr (BallastScene) scene =
      ballast_scene_new (view, &style, (BallastViewport){ 640, 400, .line_height = 17 }, NULL);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 640, 400);
  cairo_t *cr = cairo_create (surface);

  ballast_view_get_chart (view)->paint (cr, scene, 0);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  g_assert_cmpuint (scene->items->len, >, 0);
  g_assert_cmpuint (
      scene->items->len + (scene->layout != NULL ? ((GArray *) scene->layout)->len : 0), <, 20000);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
assert_view (BallastCapture *capture, Expectation expected)
{
  g_autoptr (BallastView) previous = NULL;

  for (BallastChartKinds chart = ballast_charts; (*chart)->draws & BALLAST_DRAWS_TREE; chart++)
    {
      g_autoptr (BallastViewState) state = ballast_view_state_copy (&expected.state);
      BallastView *view;

      ballast_text_set (&state->chart, (*chart)->id);
      view =
          ballast_view_new (capture, state, ballast_charts, BALLAST_VIEW_ALL, previous, NULL, NULL);
      g_clear_pointer (&previous, ballast_view_unref);
      previous = view;

      g_assert_false (view->zoom_is_lost);
      g_assert_cmpint (ballast_view_get_table_total (view), ==, expected.total);
      g_assert_cmpuint (view->pane.tree->n_nodes, ==, expected.n_nodes);
      assert_draws (view);
    }
}

static void
assert_exports_itself (BallastCapture *capture, const GString *text)
{
  g_autoptr (BallastViewState) state = ballast_view_state_new ();
  g_autoptr (BallastView) view = new_view (capture, state);
  g_autoptr (GBytes) bytes = ballast_view_write_folded (view, &(BallastVeil){ 0 });

  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text->str, text->len);
}

static void
test_deep_stack (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;
  g_auto (GStrv) path = NULL;

  /* Ten times round a loop. */
  for (int i = 0; i < N; i++)
    g_string_append_printf (text, "%sf%d", i > 0 ? ";" : "", i % (N / 10));
  path = g_strsplit (text->str, ";", -1);
  g_string_append (text, " 7\nidle 2\n");
  capture = import_text (text->str);

  assert_view (capture, (Expectation){ { .search = "f9" }, 9, N + 2 });
  assert_view (capture, (Expectation){ { .zoom = path }, 7, N + 2 });
  assert_view (capture, (Expectation){ { .drop = LIST ("f9999") }, 2, N / 10 + 1 });
  assert_view (capture, (Expectation){ { .focus = LIST ("f10") }, 7, N - 9 });
  assert_view (capture, (Expectation){ { .merge = LIST ("f10") }, 9, N - 8 });
  assert_view (capture, (Expectation){ { .hide = LIST ("[02468]$") }, 9, N / 2 + 2 });
  assert_view (capture, (Expectation){ { .collapse_recursion = TRUE }, 9, N / 10 + 2 });
  assert_view (capture, (Expectation){ { .inverted = TRUE }, 9, N + 2 });
  assert_view (capture, (Expectation){ { .grouping = "function" }, 9, 3 });
  assert_exports_itself (capture, text);
}

static void
test_many_siblings (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;

  for (int i = 0; i < N; i++)
    g_string_append_printf (text, "main;f%d 1\n", i);
  capture = import_text (text->str);

  assert_view (capture, (Expectation){ { .search = "f9", .subject = "main" }, N, N + 2 });
  assert_view (capture,
               (Expectation){ { .zoom = (char *[]){ "main", "f99999", NULL } }, 1, N + 2 });
  assert_view (capture, (Expectation){ { .drop = LIST ("f7") }, N - 1, N + 1 });
  assert_view (capture, (Expectation){ { .focus = LIST ("main") }, N, N + 2 });
  assert_view (capture, (Expectation){ { .merge = LIST ("main") }, N, N + 1 });
  assert_view (capture, (Expectation){ { .hide = LIST ("[02468]$") }, N, N / 2 + 2 });
  assert_view (capture, (Expectation){ { .collapse_recursion = TRUE }, N, N + 2 });
  assert_view (capture, (Expectation){ { .inverted = TRUE }, N, 2 * N + 1 });
  assert_view (capture, (Expectation){ { .grouping = "function" }, N, N + 1 });
  assert_exports_itself (capture, text);
}

/* Every frame of one deep stack weighs 1: inverted whole, it would take N * N / 2 steps. */
static void
test_inversion_is_cut_and_says_so (void)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new ("test");
  g_autoptr (BallastViewState) state =
      ballast_view_state_copy (&(BallastViewState){ .inverted = TRUE });
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (BallastView) view = NULL;
  BallastStackId stack = BALLAST_STACK_ROOT;
  guint32 limit;
  g_autoptr (GPtrArray) notes = NULL;

  ballast_builder_add_metric (builder, "samples", "Samples", BALLAST_UNIT_COUNT, NULL);
  for (int i = 0; i < N; i++)
    {
      stack = ballast_builder_push_name (builder, stack, ballast_span ("descend"));
      ballast_builder_add_record (builder, stack, NULL, (gint64[]){ 1 });
    }
  ballast_builder_add_stack_groupings (builder);
  capture = ballast_builder_finish (builder, NULL);
  view = new_view (capture, state);
  limit = view->filtered->depth_limit;

  g_assert_true (limit > 20 && limit < N);
  g_assert_cmpuint (view->pane.tree->n_nodes, ==, limit + 1);
  for (BallastNodeId depth = 1; depth <= limit; depth++)
    g_assert_cmpint (view->pane.tree->total[0][depth], ==, N - depth + 1);
  g_assert_cmpint (view->rows->total[0][0], ==, N);
  notes = ballast_view_list_notes (view);
  g_assert_nonnull (strstr (notes->pdata[0], "left out"));
}

static void
test_long_chain_of_blocks (void)
{
  g_autoptr (GString) text =
      g_string_new ("# format: blockref 1\nIndex,Parent,Type,Size,Describ\n1,,array,1,link\n");
  g_autoptr (BallastCapture) capture = NULL;

  for (int i = 2; i <= N; i++)
    g_string_append_printf (text, "%d,%d,array,1,link\n", i, i - 1);
  capture = import_text (text->str);

  assert_view (capture, (Expectation){ { .grouping = "retained" }, N, N + 1 });
  assert_view (capture, (Expectation){ { .grouping = "owners" }, N, N + 1 });
  assert_view (capture, (Expectation){ { .collapse_recursion = TRUE }, N, 2 });
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/extremes/deep", test_deep_stack);
  g_test_add_func ("/extremes/wide", test_many_siblings);
  g_test_add_func ("/extremes/inversion", test_inversion_is_cut_and_says_so);
  g_test_add_func ("/extremes/chain", test_long_chain_of_blocks);
  return g_test_run ();
}
