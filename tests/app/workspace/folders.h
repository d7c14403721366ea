#pragma once

#include "app/workspace/ballast-batch.h"
#include "tests/support/scratch.h"

G_BEGIN_DECLS

/* A malloc_history report of a game whose Wake_Append holds @round MiB. */
char *dup_report (guint pid, const char *time, guint round);

/* The same at minute @round, in a file. */
void write_round (GFile *folder, const char *name, guint round);

/* @names are separated by spaces; "." is the folder itself. */
BallastBatch *read_batch (GFile *folder, const char *names, BallastWant want);

/* @expected is the labels of side A and a bar if there is one, those of side B, and then
 * "-LABEL:KIND" for each that was left out, separated by spaces.
 */
void assert_arranged (GFile *folder, const char *names, BallastWant want, const char *expected);

G_END_DECLS
