#pragma once

#include "importers/linux/ballast-perf-file.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_PERF_MMAP = 1,
  BALLAST_PERF_LOST = 2,
  BALLAST_PERF_COMM = 3,
  BALLAST_PERF_FORK = 7,
  BALLAST_PERF_SAMPLE = 9,
  BALLAST_PERF_MMAP2 = 10,
  BALLAST_PERF_LOST_SAMPLES = 13,
  BALLAST_PERF_SWITCH = 14,
  BALLAST_PERF_SWITCH_CPU_WIDE = 15,
  BALLAST_PERF_FIRST_OF_TOOL = 64,
  BALLAST_PERF_END_OF_ROUND = 68,
  BALLAST_PERF_HARDWARE_TRACE = 71,
  BALLAST_PERF_COMPRESSED = 81,
  BALLAST_PERF_PADDED_COMPRESSED = 83,
  BALLAST_PERF_FIRST_OF_SIMPLEPERF = 32768,
  BALLAST_PERF_KERNEL_SYMBOLS = 32769,
  BALLAST_PERF_PIECE = 32772,
  BALLAST_PERF_END_OF_PIECES = 32773,
  BALLAST_PERF_EVENT_IDS = 32774,
} BallastPerfRecordType;

typedef struct
{
  guint32 type;
  guint32 misc;
  BallastSpan body;
} BallastPerfRecord;

static inline gboolean
ballast_perf_record_is_of_kernel (const BallastPerfRecord *record)
{
  return (record->misc & 7) == 1;
}

typedef void (*BallastPerfVisitor) (const BallastPerfRecord *record, gpointer data);

/* Visits the records unpacked, joined and in the order of time, until the end, cancellation or
 * the failure of @builder. FALSE if damage or a cut kept some from being read.
 */
gboolean ballast_perf_records_visit (const BallastPerfFile *file,
                                     const BallastImportOptions *options,
                                     BallastBuilder *builder,
                                     BallastPerfVisitor visit,
                                     gpointer data);

G_END_DECLS
