/* Which kind of view a lineup makes. */

#include "model/series/ballast-series-builder.h"
#include "model/view/ballast-resolve.h"

static BallastSeries *
dup_series (const BallastLineup *self,
            const BallastViewState *state,
            const BallastView *previous,
            GCancellable *cancellable,
            GError **error)
{
  g_autoptr (BallastSeriesBuilder) builder = NULL;

  if (self->series != NULL)
    return ballast_series_ref (self->series);
  if (previous != NULL && ballast_lineup_equal (self, previous->lineup) &&
      g_strcmp0 (state->metric, previous->state->metric) == 0 &&
      ballast_view_states_agree_on_code (state, previous->state))
    return ballast_series_ref (previous->series);

  builder = ballast_series_builder_new (state);
  for (guint i = 0; i < self->captures->len; i++)
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        !ballast_series_builder_add (builder, self->captures->pdata[i], self->labels->pdata[i],
                                     error))
      return NULL;

  return ballast_series_builder_finish (builder, error);
}

BallastView *
ballast_view_new_for_lineup (const BallastLineup *lineup,
                             const BallastViewState *state,
                             BallastChartKinds charts,
                             BallastViewParts parts,
                             const BallastView *previous,
                             GCancellable *cancellable,
                             GError **error)
{
  g_autoptr (BallastSeries) series = NULL;
  BallastView *view = NULL;
  BallastRuns runs = { 0 };

  for (guint i = 0; i < lineup->captures->len && !lineup->is_series; i++)
    {
      if (!ballast_runs_add (&runs, i < lineup->n_before ? BALLAST_SIDE_A : BALLAST_SIDE_B,
                             lineup->captures->pdata[i], error))
        return NULL;
      runs.labels[i] = lineup->labels->pdata[i];
    }

  if (lineup->is_series)
    {
      runs = (BallastRuns){ { lineup->captures->pdata[lineup->captures->len - 1] }, 1 };
      series = dup_series (lineup, state, previous, cancellable, error);
      if (series == NULL)
        return NULL;
    }

  view =
      ballast_view_new_for_runs (&runs, series, state, charts, parts, previous, cancellable, error);
  if (view != NULL)
    view->lineup = ballast_lineup_ref (lineup);
  return view;
}
