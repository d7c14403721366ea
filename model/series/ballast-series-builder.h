#pragma once

#include "model/series/ballast-series.h"
#include "model/state/ballast-view-state.h"

G_BEGIN_DECLS

void ballast_refuse_cpu_series (GError **error);

typedef struct _BallastSeriesBuilder BallastSeriesBuilder;

/* Of @state, which may be NULL, only the metric and what is the user's code count. */
BallastSeriesBuilder *ballast_series_builder_new (const BallastViewState *state);
void ballast_series_builder_free (BallastSeriesBuilder *self);

/* Slow. Only the latest capture is kept alive. */
gboolean ballast_series_builder_add (BallastSeriesBuilder *self,
                                     BallastCapture *capture,
                                     const char *label,
                                     GError **error);

/* Slow. The builder can then only be freed. */
BallastSeries *ballast_series_builder_finish (BallastSeriesBuilder *self, GError **error);

/* Slow. Its points are the moments of such a capture. */
BallastSeries *ballast_series_new_for_moments (BallastCapture *capture,
                                               const BallastViewState *state,
                                               GCancellable *cancellable,
                                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastSeriesBuilder, ballast_series_builder_free)

G_END_DECLS
