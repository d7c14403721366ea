#pragma once

#include "model/code/ballast-own-code.h"
#include "model/series/ballast-series.h"
#include "model/series/ballast-sites.h"

G_BEGIN_DECLS

/* Adds the suspects, the cleared and the bands to a series that has all else.
 * @last is the capture that was added to @sites last. @own_code is NULL without stacks.
 */
void ballast_series_rank (BallastSeries *self,
                          BallastSites *sites,
                          BallastCapture *last,
                          const BallastOwnCode *own_code);

G_END_DECLS
