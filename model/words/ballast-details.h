#pragma once

#include "model/view/ballast-selection.h"
#include "model/words/ballast-detail-lines.h"

G_BEGIN_DECLS

/* Slow. */
BallastDetails *ballast_details_new (const BallastView *view, BallastSelection selection);

/* Whether they would be of one whole capture, with nothing picked. */
gboolean ballast_details_are_of_capture (const BallastView *view, BallastSelection selection);

G_END_DECLS
