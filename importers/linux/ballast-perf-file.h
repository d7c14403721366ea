#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

#define BALLAST_PERF_MAGIC "PERFILE2"
#define BALLAST_PERF_SWAPPED_MAGIC "2ELIFREP"

/* The sections after the records. Those from 128 on are simpleperf's. */
typedef enum
{
  BALLAST_PERF_FEATURE_BUILD_IDS = 2,
  BALLAST_PERF_FEATURE_ARCHITECTURE = 6,
  BALLAST_PERF_FEATURE_COMMAND = 11,
  BALLAST_PERF_FEATURE_EVENT_NAMES = 12,
  BALLAST_PERF_FEATURE_FOLDER = 24,
  BALLAST_PERF_FEATURE_FILES = 128,
  BALLAST_PERF_FEATURE_META = 129,
  BALLAST_PERF_FEATURE_PROTOBUF_FILES = 132,
  BALLAST_PERF_N_FEATURES = 256,
} BallastPerfFeature;

/* All of a perf.data but its records. The spans last as long as it does. */
typedef struct
{
  GArray *attrs;    /* a BallastSpan of each event's perf_event_attr */
  GPtrArray *names; /* of the events */
  BallastSpan data;
  BallastSpan features[BALLAST_PERF_N_FEATURES];
  char *command;
  gboolean is_simpleperf;
  gboolean is_cut_off;

  /* Private. */
  GMappedFile *mapping;
  BallastSpan bytes;
  GHashTable *events_by_id;
} BallastPerfFile;

typedef struct
{
  guint event;
  guint32 pid, tid;
  guint64 address, time, period;
  BallastSpan chain; /* 64-bit words, innermost first */
  BallastSpan calls; /* from --call-graph lbr: 3 words each, from, to and flags, innermost first */
  gboolean has_chain;
  gboolean has_raw_stack; /* bytes that were left for a later unwinding */
  gsize useful_size;      /* all that is needed to read the same again */
} BallastPerfSample;

/* @input must not be read while the result lives. */
BallastPerfFile *ballast_perf_file_new (BallastInput *input, GError **error);
void ballast_perf_file_free (BallastPerfFile *self);

/* A value of simpleperf's meta information, or the empty span. */
BallastSpan ballast_perf_file_get_meta (const BallastPerfFile *self, const char *key);

/* Whether @event only carries other records, and never has samples. */
gboolean ballast_perf_file_is_dummy (const BallastPerfFile *self, guint event);

/* The samples a second that were asked of @event, or 0 if it has a fixed period. */
guint64 ballast_perf_file_get_frequency (const BallastPerfFile *self, guint event);

void ballast_perf_file_add_id (BallastPerfFile *self, guint64 event, guint64 id);

/* FALSE if @body is too short or of no known event. */
gboolean ballast_perf_file_read_sample (const BallastPerfFile *self,
                                        BallastSpan body,
                                        BallastPerfSample *sample);

/* Reads the thread and time that end the kernel's other records; they are 0 if absent. */
BallastPerfSample ballast_perf_file_read_trailer (const BallastPerfFile *self, BallastSpan body);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastPerfFile, ballast_perf_file_free)

G_END_DECLS
