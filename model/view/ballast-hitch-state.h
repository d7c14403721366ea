#pragma once

#include "model/capture/ballast-excerpt.h"
#include "model/state/ballast-view-state.h"
#include "model/time/ballast-hitches.h"

G_BEGIN_DECLS

/* These change a copy. NULL is the whole recording, which then has nothing to be compared with. */
void ballast_view_state_set_range (BallastViewState *self, const BallastRange *range);

/* The flame graph of @hitch alone, with its cause selected. */
void ballast_view_state_show_hitch (BallastViewState *self,
                                    BallastCapture *capture,
                                    const BallastHitch *hitch);

G_END_DECLS
