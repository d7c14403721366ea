#pragma once

#include "app/window/review/ballast-review-store.h"

G_BEGIN_DECLS

/* What a window shows, as the JSON that is the state of its action "status". */
char *ballast_dup_status (BallastFindings *findings,
                          BallastReviewStore *store,
                          gboolean is_painted,
                          double magnification);

G_END_DECLS
