#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* All but the last are of a view that has its sheet of runs. */

/* What the figures are: "Pre-main time", or "Samples of draw". */
char *ballast_view_dup_runs_subject (const BallastView *view);

/* "Run A3 (before.txt)". */
char *ballast_run_sheet_dup_title (const BallastRunSheet *self, guint run);

/* By line: its figure, how far that is from the median, its phases, and whether it counts. */
char *ballast_view_dup_run_figures (const BallastView *view, guint run);

/* "A before.txt", or less. */
char *ballast_run_sheet_dup_side_title (const BallastRunSheet *self, BallastSide side);

/* "Median of 9 runs: 512 ms". */
char *ballast_run_sheet_dup_median (const BallastRunSheet *self, BallastSide side);

/* "Mean of 9 launches", or "1 launch". */
char *ballast_run_sheet_dup_mean_label (const BallastRunSheet *self, BallastSide side);

/* By line: that, its time, and its phases. */
char *ballast_run_sheet_dup_mean_figures (const BallastRunSheet *self, BallastSide side);

/* "112 ms over budget". */
char *ballast_run_sheet_dup_excess (const BallastRunSheet *self, gint64 time);

/* "Budget 400 ms". */
char *ballast_dup_launch_budget_label (void);

/* Adds which runs @state leaves out, and which outliers it keeps. */
void ballast_note_chosen_runs (GPtrArray *notes, const BallastViewState *state);

G_END_DECLS
