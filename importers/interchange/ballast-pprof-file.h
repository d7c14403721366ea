#pragma once

#include "importers/ballast-importer.h"
#include "importers/io/ballast-protobuf.h"
#include "model/base/ballast-array.h"

G_BEGIN_DECLS

/* The fields of the message Profile. Those up to the strings are repeated. */
typedef enum
{
  BALLAST_PPROF_SAMPLE_TYPES = 1,
  BALLAST_PPROF_SAMPLES,
  BALLAST_PPROF_MAPPINGS,
  BALLAST_PPROF_LOCATIONS,
  BALLAST_PPROF_FUNCTIONS,
  BALLAST_PPROF_STRINGS,
  BALLAST_PPROF_DROP_FRAMES,
  BALLAST_PPROF_KEEP_FRAMES,
  BALLAST_PPROF_TIME,
  BALLAST_PPROF_DURATION,
  BALLAST_PPROF_PERIOD_TYPE,
  BALLAST_PPROF_PERIOD,
  BALLAST_PPROF_COMMENTS,
  BALLAST_PPROF_DEFAULT_TYPE,
  BALLAST_PPROF_N_FIELDS,
} BallastPprofField;

/* The fields of a Sample. */
enum
{
  BALLAST_PPROF_SAMPLE_LOCATIONS = 1,
  BALLAST_PPROF_SAMPLE_VALUES,
  BALLAST_PPROF_SAMPLE_LABELS,
};

/* The fields of a ValueType. */
enum
{
  BALLAST_PPROF_TYPE_NAME = 1,
  BALLAST_PPROF_TYPE_UNIT,
  BALLAST_PPROF_N_TYPE_FIELDS,
};

/* All occurrences of one field, still encoded. */
typedef struct
{
  BALLAST_ARRAY (char) bytes;
  BALLAST_ARRAY (guint32) ends;
  BALLAST_ARRAY (guint64) ids; /* only of messages that have one */
  BallastIndex index;          /* of the ids that are not their row plus one */
} BallastPprofTable;

/* A profile sorted by field. Anything may refer to what comes later, so nothing is resolved. */
typedef struct
{
  BallastInput *input;
  BallastBuilder *builder;
  BallastPprofTable tables[BALLAST_PPROF_N_FIELDS];
  guint64 numbers[BALLAST_PPROF_N_FIELDS];
  gboolean is_cut_off;
  gboolean has_loose_ends; /* something that was looked up is not there */
} BallastPprofFile;

BallastMatch ballast_pprof_sniff (BallastSpan head);

/* Set the input and builder and zero the rest. Every message that it keeps is well formed. */
gboolean ballast_pprof_file_read (BallastPprofFile *self, GError **error);
void ballast_pprof_file_clear (BallastPprofFile *self);

guint32 ballast_pprof_file_count (const BallastPprofFile *self, BallastPprofField field);

/* Empty when @row is past the last. */
BallastSpan
ballast_pprof_file_get (const BallastPprofFile *self, BallastPprofField field, guint64 row);

/* The row of a mapping, location or function, or BALLAST_NONE. */
guint32 ballast_pprof_file_find (BallastPprofFile *self, BallastPprofField field, guint64 id);

/* Both are empty when the file lacks the string. */
BallastSpan ballast_pprof_file_get_string (BallastPprofFile *self, guint64 index);
BallastStringId ballast_pprof_file_intern (BallastPprofFile *self, guint64 index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastPprofFile, ballast_pprof_file_clear)

G_END_DECLS
