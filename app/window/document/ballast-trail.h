#pragma once

#include "app/workspace/ballast-place.h"

G_BEGIN_DECLS

/* The places that Back and Forward go through. */
typedef struct
{
  GArray *places; /* of BallastPlace */
  guint position;
} BallastTrail;

void ballast_trail_init (BallastTrail *self);
void ballast_trail_clear (BallastTrail *self);

/* NULL when it is empty. */
BallastPlace *ballast_trail_get_place (const BallastTrail *self);

/* Takes @place, which replaces those ahead. */
void ballast_trail_push (BallastTrail *self, BallastPlace place);

/* The latest place, up to the present one, that shows @source alone; or NULL. */
const BallastPlace *ballast_trail_find_alone (const BallastTrail *self, BallastSource *source);

/* Drops the places that have @source, or with NULL all. */
void ballast_trail_forget (BallastTrail *self, BallastSource *source);

gboolean ballast_trail_can_go (const BallastTrail *self, int steps);

G_END_DECLS
