#pragma once

#include "model/compare/ballast-budget.h"
#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* "+114%", or "new", "gone" or "not listed". */
BallastFigure ballast_change_format_relative (BallastChange change);

/* To stand beside the change: "+114% of A", "new", "within noise", or nothing. */
char *ballast_change_dup_badge (BallastChange change);

/* "40.0 MiB", or "40.0 MiB ± 1.2 MiB" with several runs. */
BallastFigure
ballast_change_format_side (BallastChange change, const BallastMetric *metric, BallastSide side);

/* "761 → 1,627, +866 (+114% of A)". */
char *ballast_change_dup_sentence (BallastChange change, const BallastMetric *metric);

/* Why it is or is not more than noise, or NULL where figures are exact. */
char *ballast_change_dup_confidence (BallastChange change, const BallastComparison *comparison);

/* "5.00 s", "4.80 s to 9.10 s", or "–". */
BallastFigure ballast_times_format (BallastTimes times);

/* "97.2%". */
BallastFigure ballast_explanation_format_matched (const BallastExplanation *self);

/* How the recordings differ, what was done about it and what they come to in total, as
 * sentences; NULL where they are alike.
 */
char *ballast_view_dup_basis (const BallastView *view);

/* "load_texture +24.0 MiB, legacy_fog −3.0 MiB, the rest +1.2 MiB. Grew 25.2 MiB, shrank 3.0 MiB."
 * With @as_markup it is Pango markup, in which each name links to its BallastStringId.
 */
char *ballast_view_dup_causes (const BallastView *view, gboolean as_markup);

/* @budget is as the user wrote it. */
char *
ballast_excess_dup_sentence (BallastExcess self, const BallastMetric *metric, const char *budget);

G_END_DECLS
