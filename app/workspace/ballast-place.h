#pragma once

#include "app/workspace/ballast-sifting.h"
#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* Which sources are shown, and how: a step of the history, or what a finding returns to. */
typedef struct
{
  /* Of BallastSource, and never changed. A source shown alone, or a series, is on side B.
   * While B is empty, A's first is shown alone.
   */
  GPtrArray *sides[BALLAST_N_SIDES];
  gboolean is_series;
  BallastViewState *state;
  GPtrArray *notes;  /* sentences on how the sources were chosen; may be NULL */
  GArray *omissions; /* of BallastOmission: those that were not; may be NULL */
} BallastPlace;

/* An empty side, which holds references. */
GPtrArray *ballast_side_new (void);

/* The same sources; it takes @state. */
BallastPlace ballast_place_copy (const BallastPlace *self, BallastViewState *state);
void ballast_place_clear (BallastPlace *self);

gboolean ballast_place_is_comparison (const BallastPlace *self);
gboolean ballast_place_has_source (const BallastPlace *self, BallastSource *source);

/* Why @source was left out, or NULL. */
const BallastOmission *ballast_place_find_omission (const BallastPlace *self,
                                                    BallastSource *source);

/* B's first, or the last of a series. */
BallastSource *ballast_place_get_main_source (const BallastPlace *self);

/* The sources that its view is made from, A's first; it borrows them. */
GPtrArray *ballast_place_list_shown (const BallastPlace *self);

/* NULL until all of those have loaded. Given their @series, only the last needs a capture. */
BallastLineup *ballast_place_dup_lineup (const BallastPlace *self, const BallastSeries *series);

/* Whether the sides of a comparison measure the same, and are few enough. */
gboolean ballast_place_check_sides (const BallastPlace *self, GError **error);

/* A run of @side of a comparison that looks cut short, or NULL. */
BallastSource *ballast_place_find_cut (const BallastPlace *self, BallastSide side);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastPlace, ballast_place_clear)

G_END_DECLS
