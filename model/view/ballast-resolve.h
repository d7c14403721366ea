#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* Slow. The state chooses among @charts; without any, the view is of a tree and has no picture.
 * What @previous, which has the same parts, already worked out is shared with it.
 */
BallastView *ballast_view_new (BallastCapture *capture,
                               const BallastViewState *state,
                               BallastChartKinds charts,
                               BallastViewParts parts,
                               const BallastView *previous,
                               GCancellable *cancellable,
                               GError **error);

/* The same for a comparison; with no runs on side A, the view of B's first. That is the last
 * capture of @series, if there is one.
 */
BallastView *ballast_view_new_for_runs (const BallastRuns *runs,
                                        const BallastSeries *series,
                                        const BallastViewState *state,
                                        BallastChartKinds charts,
                                        BallastViewParts parts,
                                        const BallastView *previous,
                                        GCancellable *cancellable,
                                        GError **error);

/* Whichever of these @lineup calls for. */
BallastView *ballast_view_new_for_lineup (const BallastLineup *lineup,
                                          const BallastViewState *state,
                                          BallastChartKinds charts,
                                          BallastViewParts parts,
                                          const BallastView *previous,
                                          GCancellable *cancellable,
                                          GError **error);

/* The view of @view's captures in another @state. @previous is as for ballast_view_new(). Slow. */
BallastView *ballast_view_new_like (const BallastView *view,
                                    const BallastViewState *state,
                                    BallastViewParts parts,
                                    const BallastView *previous,
                                    GError **error);

G_END_DECLS
