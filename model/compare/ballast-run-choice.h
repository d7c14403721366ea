#pragma once

#include "model/compare/ballast-pairing.h"
#include "model/state/ballast-view-state.h"

G_BEGIN_DECLS

/* Among a state's kept outliers, it stands for each. */
#define BALLAST_ALL_OUTLIERS "all"

/* One of the runs that were given, and whether it counts. */
typedef struct
{
  BallastCapture *capture; /* borrowed */
  BallastSide side;
  guint number;        /* within its side, from 1 */
  char name[16];       /* in a state: "A3", or "3" where nothing is compared */
  guint source;        /* the index of the given capture that holds it */
  gboolean is_outlier; /* among all the runs of its side, so leaving one out changes no other */
  gboolean is_left_out;
} BallastEntrant;

/* The BallastEntrants of @given, none an outlier or left out yet. */
GArray *ballast_entrants_new (const BallastRuns *given);

/* Leaves out those that @state names, and in a comparison the outliers that it does not keep.
 * Fails for a name that no run has, and where a side would have no run left.
 */
gboolean ballast_entrants_choose (GArray *self, const BallastViewState *state, GError **error);

/* Changes @state so that the run of this @name is left out if it counts, and counts otherwise.
 * Fails as the above does.
 */
gboolean
ballast_entrants_toggle (GArray *self, const char *name, BallastViewState *state, GError **error);

/* For a @state whose sides change places. */
void ballast_view_state_swap_runs (BallastViewState *state);

G_END_DECLS
