#pragma once

#include "model/code/ballast-own-code.h"
#include "model/series/ballast-site-merging.h"

G_BEGIN_DECLS

/* The charges on one name. */
typedef struct
{
  const BallastCharge *charges;
  guint n_charges;
} BallastAccount;

/* BallastCharges, ordered by name. Allocators, containers and wrappers that are shared with
 * what does not grow pass the blame upwards. @least is as for ballast_judge_values().
 * With @own_code so do libraries and helpers, and the parts of one leak are merged.
 */
GArray *
ballast_sites_assign_blame (const BallastSites *self, const BallastOwnCode *own_code, double least);

/* Moves @account, which starts zeroed, to the next name in @charges. */
gboolean ballast_account_next (BallastAccount *account, const GArray *charges);

/* Fills the @n @values with the sum of its sites' @histories. */
void
ballast_account_add_up (BallastAccount account, const GArray *histories, guint n, gint64 *values);

static inline void
ballast_account_get_values (BallastAccount account, const BallastSites *sites, gint64 *values)
{
  ballast_account_add_up (account, sites->histories, sites->n_points, values);
}

G_END_DECLS
