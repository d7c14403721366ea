#pragma once

#include "model/time/ballast-hitches.h"
#include "model/view/ballast-cut.h"

G_BEGIN_DECLS

/* These change a copy. NULL is the whole recording, which then has nothing to be compared with. */
void ballast_view_state_set_range (BallastViewState *self, const BallastRange *range);

/* The flame graph of @hitch alone, with its cause selected. */
void ballast_view_state_show_hitch (BallastViewState *self,
                                    BallastCapture *capture,
                                    const BallastHitch *hitch);

/* The hitch whose range is that of @cut, or NULL. */
const BallastHitch *ballast_cut_find_hitch (const BallastCut *cut, const BallastHitches *hitches);

G_END_DECLS
