#pragma once

#include "model/capture/ballast-excerpt.h"
#include "model/compare/ballast-pairing.h"
#include "model/state/ballast-view-state.h"

G_BEGIN_DECLS

/* What a state's time range and threads leave of some captures, and its runs of a single log. It
 * never changes. */
typedef struct
{
  BallastViewState *state;
  BallastRuns given; /* it holds the captures of both, and has no labels */
  BallastRuns kept;  /* the same captures where the state cuts nothing */

  BallastExcerpt excerpt;

  /* With this, one recording gives both sides: A is @baseline, and B the excerpt. */
  gboolean compares;
  BallastExcerpt baseline;
} BallastCut;

/* @previous may be NULL, and is used again if it serves. */
BallastCut *ballast_cut_new (const BallastRuns *runs,
                             const BallastViewState *state,
                             const BallastCut *previous,
                             GError **error);
void ballast_cut_unref (BallastCut *self);

/* The whole of the capture that is shown: B's first. */
static inline BallastCapture *
ballast_cut_get_whole (const BallastCut *self)
{
  return ballast_runs_get_first (&self->given, BALLAST_SIDE_B);
}

/* The range, up to the end of that capture at most; without one, all of it. */
BallastRange ballast_cut_clamp (const BallastCut *self, const BallastExcerpt *excerpt);

/* Whether the state's threads include the one of this name and id. */
gboolean
ballast_cut_keeps_thread (const BallastCut *self, BallastStringId name, BallastStringId id);

G_END_DECLS
