#pragma once

#include "importers/runtimes/ballast-br-layout.h"

G_BEGIN_DECLS

/* Where the files of one capture go, and what is known of those read so far. */
typedef struct
{
  BallastBuilder *builder; /* gets the metadata */
  void (*add_record) (const BallastBrRecord *record, gpointer data);
  gpointer data;

  gint64 n_lines; /* of references, readable or not */
  gint64 log_limit;
  gint64 first_bad_line;      /* in its own file */
  const char *first_expected; /* NULL until a line is skipped */
} BallastBrSink;

/* Checks the start of a log without consuming it, and gives the capture that
 * it belongs to, which is empty if it names none. NULL if it is no log.
 */
char *ballast_br_dup_capture (BallastInput *input, GError **error);

gboolean ballast_br_read (BallastInput *input, BallastBrSink *sink, GError **error);

G_END_DECLS
