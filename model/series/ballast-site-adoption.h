#pragma once

#include "model/series/ballast-site-merging.h"

G_BEGIN_DECLS

/* Some growth has a stack that does not show its cause. This gives such @charges to the growing
 * name that they most likely belong to, and gives whether there were any.
 */
gboolean ballast_sites_adopt_strays (const BallastSites *sites, GArray *charges);

G_END_DECLS
