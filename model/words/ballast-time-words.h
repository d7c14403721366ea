/* What is said of time ranges and hitches. */

#pragma once

#include "model/time/ballast-activity.h"
#include "model/time/ballast-hitches.h"
#include "model/view/ballast-cut.h"

G_BEGIN_DECLS

/* "1.18 s", with as many digits as tell apart two times that are @step from each other. */
BallastFigure ballast_format_instant (gint64 time, gint64 step);

/* "1.18 s to 1.33 s". */
char *ballast_range_dup_label (BallastRange range);

/* "1.18 s to 1.33 s", or "The rest of the recording". Only for a cut with a range. */
char *ballast_cut_dup_side_label (const BallastCut *self, BallastSide side);

/* A sentence on what is kept; NULL if that is all. */
char *ballast_cut_dup_note (const BallastCut *self);

/* Its name, or among namesakes its id. */
char *ballast_thread_dup_label (const BallastThread *self, BallastCapture *capture);

/* "At 1.18 s, 146 ms against the usual 6.0 ms". */
char *ballast_hitch_dup_summary (const BallastHitch *self);

/* "ParseLevelJson ran for 110 ms of it, on the thread “main”." */
char *ballast_hitch_dup_cause (const BallastHitch *self, BallastCapture *capture);

/* "“main” repeats its work 239 times, every 16.7 ms, and usually runs for 6.0 ms." */
char *ballast_loop_dup_sentence (const BallastLoop *self, BallastCapture *capture);

G_END_DECLS
