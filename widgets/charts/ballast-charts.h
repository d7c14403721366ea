#pragma once

#include "model/view/ballast-resolve.h"

G_BEGIN_DECLS

/* Every chart, in the order of their tabs: what ballast_view_new() chooses from. Each is the
 * start of a BallastChart. The list is in meson.build.
 */
extern const BallastChartKind *const ballast_charts[];

G_END_DECLS
