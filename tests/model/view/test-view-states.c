/* States that are refused, and subjects that name a block. */

#include "model/base/ballast-error.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"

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
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view/refused", test_senseless_states_are_refused);
  g_test_add_func ("/view/spot/log", test_spot_in_a_log_with_addresses);
  return g_test_run ();
}
