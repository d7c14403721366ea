#pragma once

#include "model/series/ballast-site-blame.h"

G_BEGIN_DECLS

/* Pruned captures list a name only once it is large enough; until then it grows in their
 * remainder. Taken as it is listed, a steady leak would be one step.
 */

/* What has no name at each point. @charges are those of ballast_sites_assign_blame(). */
gint64 *ballast_remainder_new (const BallastSites *sites, const GArray *charges);

/* If @values start where the @remainder falls by about as much, fills in their share of it before
 * that, and gives that point; otherwise 0.
 */
guint ballast_remainder_fill_in (const gint64 *remainder, gint64 *values, guint n_points);

G_END_DECLS
