#pragma once

#include "importers/runtimes/ballast-br-layout.h"

G_BEGIN_DECLS

typedef void (*BallastBrRecordFunc) (const BallastBrRecord *record, gpointer data);

/* What is known of the files read so far. Start it zeroed. */
typedef struct
{
  gint64 n_lines; /* of references, readable or not */
  gint64 log_limit;
  gint64 first_bad_line;      /* in its own file */
  const char *first_expected; /* NULL until a line is skipped */
} BallastBrTally;

/* Checks the start of a log without consuming it, and gives the capture that
 * it belongs to, which is empty if it names none. NULL if it is no log.
 */
char *ballast_br_dup_capture (BallastInput *input, GError **error);

/* Hands each record to @func, and the metadata to @builder as properties. */
gboolean ballast_br_read (BallastInput *input,
                          BallastBuilder *builder,
                          BallastBrTally *tally,
                          BallastBrRecordFunc func,
                          gpointer data,
                          GError **error);

G_END_DECLS
