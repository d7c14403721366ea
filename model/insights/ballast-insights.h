#pragma once

#include "model/insights/ballast-insight.h"

G_BEGIN_DECLS

#define BALLAST_MAX_INSIGHTS 6

/* Of BallastInsight, most important first. @budget is in bytes, or 0 for none. Slow. */
GPtrArray *ballast_list_insights (BallastCapture *capture, gint64 budget);

G_END_DECLS
