#pragma once

#include "app/workspace/ballast-gathering.h"
#include "app/workspace/ballast-workspace.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_ARRIVAL (ballast_arrival_get_type ())

/* Sources that were opened at once, while they load in the background. It lives until they have.
 *
 * Signals: "split" with a listed log or archive and the first of its members, which are listed by
 * then and should take its place; "arranged" with a BallastArrangement, at most once.
 */
G_DECLARE_FINAL_TYPE (BallastArrival, ballast_arrival, BALLAST, ARRIVAL, GObject)

/* Lists and loads @sources, of which there is at least one. @counts is as in a BallastGathering,
 * or NULL. The workspace owns the arrival.
 */
BallastArrival *
ballast_workspace_receive (BallastWorkspace *workspace, GPtrArray *sources, const GArray *counts);

/* As they are listed. */
GPtrArray *ballast_arrival_get_sources (BallastArrival *self);

G_END_DECLS
