#pragma once

#include "model/code/ballast-own-code.h"
#include "model/series/ballast-sites.h"

G_BEGIN_DECLS

/* A site that ever had memory, and who answers for it. */
typedef struct
{
  guint32 site;
  guint32 blamed;         /* the site itself, or one above it */
  BallastStringId name;   /* of @blamed */
  BallastStringId caller; /* of the next above that could answer, or empty */
  gint64 growth;          /* from the first third of the points to the last, on average */
  guint8 is_own;          /* the user has code in its stack */
  guint8 is_pooled;       /* its stack may only be of the one that found a pool empty */
  guint8 is_adopted;      /* by a name that is not in its stack */
  guint8 grows;           /* its name does, as a whole */
} BallastCharge;

/* One leak is often many allocations. Moves the @charges of growing names, which are in the order
 * of their names, up to the frame that they have in common. @callers has, for each site, the next
 * above it that could answer, and @callers_of is BALLAST_NONE for each name that has several. Gives
 * whether any moved.
 */
gboolean ballast_sites_merge_growth (const BallastSites *sites,
                                     const BallastOwnCode *own_code,
                                     const guint32 *callers,
                                     const guint32 *callers_of,
                                     GArray *charges);

/* What naming goes by. */
static inline double
ballast_charge_get_own_growth (const BallastCharge *self)
{
  return self->is_pooled ? 0 : (double) self->growth;
}

G_END_DECLS
