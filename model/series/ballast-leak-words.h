#pragma once

#include "model/series/ballast-leak-rule.h"

G_BEGIN_DECLS

/* "capture 3" or "moment 3", for the @point that is counted from 0. */
BallastFigure ballast_series_format_point (const BallastSeries *series, guint point);

/* A BallastTrend's summary. */
char *ballast_judgement_dup_summary (const BallastJudgement *self,
                                     const BallastSeries *series,
                                     const BallastTrend *trend);

/* The start of its reason: what its shape says. */
GString *ballast_judgement_dup_reason (const BallastJudgement *self,
                                       const BallastSeries *series,
                                       const BallastTrend *trend);

/* Appends how sure the suspicion is, and why it is not surer. */
void ballast_judgement_append_confidence (const BallastJudgement *self,
                                          const BallastSeries *series,
                                          BallastConfidence confidence,
                                          GString *reason);

G_END_DECLS
