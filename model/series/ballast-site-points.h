#pragma once

#include "model/series/ballast-sites.h"

G_BEGIN_DECLS

/* Adds a point. The values of @metric are multiplied by @factor. */
gboolean ballast_sites_add (BallastSites *self,
                            BallastCapture *capture,
                            guint metric,
                            double factor,
                            GError **error);

/* After the last point: the moment of a run that follows its teardown. It is no point itself. */
gboolean ballast_sites_add_end (BallastSites *self, BallastCapture *moment, GError **error);

G_END_DECLS
