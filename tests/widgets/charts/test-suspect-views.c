/* What the inspector, a finding and the flame graph of growth make of a series' suspect. */

#include "model/words/ballast-details.h"
#include "model/words/ballast-digest.h"
#include "model/words/ballast-leak-words.h"
#include "model/words/ballast-view-words.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"

#define N_POINTS 6

/* "drip" leaks 5,000 a capture and frees 200; "warm" grows by 30,000 once; "drain" shrinks. */
static BallastLineup *
new_lineup (void)
{
  BallastLineup *lineup = ballast_lineup_new (0, TRUE);

  for (guint i = 0; i < N_POINTS; i++)
    {
      g_autofree char *label = g_strdup_printf ("run-%u", i + 1);
      g_autofree char *text =
          g_strdup_printf ("main;drip;malloc %u\nmain;drip;calloc %u\nmain;warm;malloc %u\n"
                           "main;drain;malloc %u\nmain;atlas;malloc 900000\n",
                           1000 + 5000 * i, 2000 - 200 * i, i > 0 ? 31000 : 1000, 9000 - 1000 * i);
      g_autoptr (BallastCapture) capture = import_text (text);

      ballast_lineup_add (lineup, capture, label);
    }

  return lineup;
}

static BallastView *
new_view (const BallastLineup *lineup,
          const char *text,
          const BallastView *previous,
          GError **error)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (JsonNode) node = json_from_string (json, NULL);
  g_autoptr (BallastViewState) state =
      ballast_view_state_new_from_json (json_node_get_object (node), NULL);

  return ballast_view_new_for_lineup (lineup, state, ballast_charts, BALLAST_VIEW_ALL, previous,
                                      NULL, error);
}

static BallastDigest *
new_digest (const BallastView *view)
{
  g_autoptr (BallastReview) review = ballast_review_new ();
  BallastFinding *finding =
      ballast_review_add_finding (review, NULL, ballast_view_state_ref (view->state));

  for (guint i = 0; i < N_POINTS; i++)
    {
      ballast_review_add_capture (review, view->series->labels[i]);
      g_array_append_val (finding->captures, i);
    }

  return ballast_digest_new (review, finding, view, &(BallastDigestOptions){ 0 });
}

static void
test_opens_on_the_first_suspect_that_is_not_known (void)
{
  g_autoptr (BallastLineup) lineup = new_lineup ();
  g_autoptr (BallastView) view = new_view (lineup, "{}", NULL, NULL);
  g_autoptr (BallastView) known = new_view (lineup, "{'known': ['drip=meant']}", view, NULL);
  g_autoptr (BallastDetails) details = ballast_details_new (view, (BallastSelection){ 0 });

  g_assert_cmpstr (details->title, ==, "drip");
  g_assert_cmpstr (details->headline, ==, "+24,000");
  g_assert_null (ballast_view_get_lead (known));
}

static void
test_growth_adds_up_to_the_trend (void)
{
  g_autoptr (BallastLineup) lineup = new_lineup ();
  g_autoptr (BallastView) trend = new_view (lineup, "{}", NULL, NULL);
  g_autoptr (BallastView) all = new_view (lineup, "{'growth': true}", trend, NULL);
  g_autoptr (BallastView) one = new_view (lineup, "{'growth_of': 'drip'}", all, NULL);
  g_autoptr (BallastView) last = new_view (lineup, "{'chart': 'flame'}", one, NULL);
  g_autoptr (BallastDigest) digest = new_digest (one);
  g_autoptr (GPtrArray) of_all = ballast_view_list_notes (all);
  g_autoptr (GPtrArray) of_one = ballast_view_list_notes (one);

  g_assert_cmpstr (all->chart->id, ==, "flame");
  assert_records (all->capture, "stack", "samples",
                  "main;drip;malloc 25000\nmain;warm;malloc 30000\n");
  g_assert_cmpint (trend->series->totals[N_POINTS - 1] - trend->series->totals[0], ==, 49000);
  g_assert_cmpstr (of_all->pdata[0], ==,
                   "Growth only, from run-1 to run-6: 55,000. Other parts shrank by "
                   "6,000, so the net change is +49,000.");

  assert_records (one->capture, "stack", "samples", "main;drip;malloc 25000\n");
  g_assert_cmpint (one->pane.tree->total[0][BALLAST_NODE_ROOT], ==, 25000);
  g_assert_true (g_str_has_suffix (of_one->pdata[0], "1,000, so the net change is +24,000."));
  g_assert_cmpstr (digest->title, ==, "drip grew by 25,000 samples over 6 captures");
  g_assert_cmpstr (digest->command, ==,
                   "ballast top --metric=samples --growth-of=drip ./run-1 ./run-2 ./run-3 ./run-4 "
                   "./run-5 ./run-6");

  g_assert_cmpint (last->total, ==, trend->series->totals[N_POINTS - 1]);
}

static void
test_growth_of_no_suspect_is_refused (void)
{
  g_autoptr (BallastLineup) lineup = new_lineup ();
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastView) view = new_view (lineup, "{'growth_of': 'absent'}", NULL, &error);

  g_assert_null (view);
  g_assert_cmpstr (error->message, ==, "The series has no suspect “absent”.");
}

/* Gives the view's suspect a stack of @depth frames, of which it is that at @named. */
static void
set_stack (const BallastView *view, guint depth, guint named)
{
  BallastTrend *suspect = view->series->suspects->pdata[0];

  g_strfreev (suspect->stack);
  suspect->stack = g_new0 (char *, depth + 1);
  for (guint i = 0; i < depth; i++)
    suspect->stack[i] = i == named ? g_strdup (suspect->last_name) : g_strdup_printf ("f%u", i);
  suspect->named = named;
  suspect->through = named + 2 < depth ? suspect->stack[named + 1] : NULL;
}

static void
assert_named_frame_is_in_sight (const BallastView *view, gboolean has_fold)
{
  g_autoptr (BallastDetails) details = ballast_details_new (view, (BallastSelection){ 0 });
  g_autoptr (BallastDigest) digest = new_digest (view);
  const BallastDetail *line = (const BallastDetail *) details->lines->data;
  guint n_above = 0, n_folds = 0;

  for (; !line->is_marked; line++)
    {
      n_above += line->kind == BALLAST_DETAIL_NAME && !line->is_folded;
      n_folds += line->kind == BALLAST_DETAIL_FOLD;
    }

  g_assert_cmpstr (line->label, ==, "drip");
  g_assert_cmpuint (n_above, <=, 1);
  g_assert_cmpuint (n_folds, ==, has_fold);
  g_assert_cmpuint (details->lines->len, <, 140);
  g_assert_true (g_ptr_array_find_with_equal_func (digest->path, "» drip", g_str_equal, NULL));
  g_assert_cmpuint (digest->path->len, <=, 14);
}

static void
test_named_frame_is_never_cut (void)
{
  static const guint depths[] = { 1, 2, 3, 14, 15, 16, 20, 62, 200 };
  g_autoptr (BallastLineup) lineup = new_lineup ();
  g_autoptr (BallastView) view = new_view (lineup, "{}", NULL, NULL);
  g_autofree char *whereabouts = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (depths); i++)
    for (guint named = 0; named < depths[i]; named++)
      {
        set_stack (view, depths[i], named);
        assert_named_frame_is_in_sight (view, named + 2 < depths[i]);
      }

  set_stack (view, 40, 20);
  whereabouts = ballast_trend_dup_whereabouts (ballast_view_get_lead (view));
  g_assert_cmpstr (whereabouts, ==, "Called by f19 · allocates through f21");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/suspect-views/opens-on-the-first-suspect-that-is-not-known",
                   test_opens_on_the_first_suspect_that_is_not_known);
  g_test_add_func ("/suspect-views/growth-adds-up-to-the-trend", test_growth_adds_up_to_the_trend);
  g_test_add_func ("/suspect-views/growth-of-no-suspect-is-refused",
                   test_growth_of_no_suspect_is_refused);
  g_test_add_func ("/suspect-views/named-frame-is-never-cut", test_named_frame_is_never_cut);
  return g_test_run ();
}
