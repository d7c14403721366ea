#pragma once

#include "model/series/ballast-site-blame.h"

G_BEGIN_DECLS

/* As ballast_sites_assign_blame(), for the sites of object graphs. An instance answers for itself.
 * Anything else counts for the nearest field or variable above it that exists only once, if that
 * grew by @least or has no class above it, and otherwise for that class.
 */
GArray *ballast_sites_blame_owners (const BallastSites *self, double least);

/* How many more objects a site has at the last point than at the first. */
gint64 ballast_sites_get_gained (const BallastSites *self, guint32 site);

/* Of guint32, outermost first: the sites in which what a field holds became many more. */
GArray *ballast_account_list_gains (BallastAccount account, const BallastSites *sites);

/* Fills @counts, which has room for each point, with the instances of a class, or with the entries
 * of a field that gained any. Gives their class, or empty where there is nothing to count.
 */
BallastStringId
ballast_account_count (BallastAccount account, const BallastSites *sites, gint64 *counts);

G_END_DECLS
