#pragma once

#include "model/insights/ballast-insights.h"

G_BEGIN_DECLS

/* A line with its figure, and the sentences that explain it. Both are plain text. */
char *ballast_insight_dup_title (const BallastInsight *self);
char *ballast_insight_dup_text (const BallastInsight *self);

G_END_DECLS
