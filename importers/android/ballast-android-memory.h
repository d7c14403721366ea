#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* So that no sum over the columns of all tables overflows. */
#define BALLAST_ANDROID_MAX_BYTES (G_GINT64_CONSTANT (1) << 47)

/* The row for swapped memory that a total of PSS counts, and the PSS of no other row does. */
#define BALLAST_ANDROID_SWAPPED "(swapped)"

/* The columns that Android's tables of memory may have. */
typedef enum
{
  BALLAST_ANDROID_PSS,
  BALLAST_ANDROID_RSS,
  BALLAST_ANDROID_VIRTUAL,
  BALLAST_ANDROID_SHARED_DIRTY,
  BALLAST_ANDROID_PRIVATE_DIRTY,
  BALLAST_ANDROID_PRIVATE_CLEAN,
  BALLAST_ANDROID_SWAP,
  BALLAST_ANDROID_SWAP_PSS,
  BALLAST_ANDROID_HEAP_ALLOC,
  BALLAST_ANDROID_IGNORED,
  BALLAST_ANDROID_N_FIGURES,
} BallastAndroidFigure;

typedef struct
{
  BallastStringId name;
  gint64 bytes[BALLAST_ANDROID_N_FIGURES];
  guint64 start; /* these two are 0 without addresses */
  guint64 end;
} BallastAndroidRow;

/* One process at one time. */
typedef struct
{
  BallastStringId process; /* "net.example.kart (4100)"; may be empty */
  guint figures;           /* a bit for each that it has */
  guint32 first_row;
  guint32 end_row;
  gboolean has_total;
  BallastAndroidRow total;
} BallastAndroidTable;

/* All the tables of a report. Set the first two fields and zero the rest. */
typedef struct
{
  BallastInput *input;
  BallastBuilder *builder;
  BALLAST_ARRAY (BallastAndroidTable) tables;
  BALLAST_ARRAY (BallastAndroidRow) rows;
  guint figures; /* that all the tables have, once the metrics are added */
} BallastAndroidMemory;

void ballast_android_memory_clear (BallastAndroidMemory *self);

/* Reads a whole word as kilobytes. */
gboolean ballast_android_read_kilobytes (BallastSpan word, gint64 *bytes);

void
ballast_android_memory_start_table (BallastAndroidMemory *self, BallastSpan process, guint figures);

/* Both go to the latest table. */
void ballast_android_memory_add_row (BallastAndroidMemory *self, const BallastAndroidRow *row);
void ballast_android_memory_set_total (BallastAndroidMemory *self, const BallastAndroidRow *total);

/* After the last table. It also declares their totals. */
void ballast_android_memory_add_metrics (BallastAndroidMemory *self);

BallastRecordId ballast_android_memory_add_record (BallastAndroidMemory *self,
                                                   const BallastStringId *texts,
                                                   const BallastAndroidRow *row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastAndroidMemory, ballast_android_memory_clear)

G_END_DECLS
