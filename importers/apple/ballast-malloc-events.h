#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

/* The columns of a malloc_history capture. Its one attribute is the thread. */
enum
{
  BALLAST_MALLOC_BYTES,
  BALLAST_MALLOC_COUNT,
  BALLAST_MALLOC_ALLOCATED, /* only events have it */
  BALLAST_MALLOC_N_METRICS,
};

/* An ALLOC, FREE, VM_ALLOC or VM_FREE of malloc_history. */
typedef struct
{
  guint64 address;
  gint64 size; /* BALLAST_UNKNOWN for a FREE that gives none */
  BallastStackId stack;
  BallastStringId thread;
  gboolean is_free;
  gboolean is_vm;
} BallastMallocEvent;

/* Takes the start of an unindented line, up to its stack. */
gboolean ballast_malloc_eat_event (BallastSpan *line, BallastMallocEvent *event);

/* Replays events, to find what is live at their end. */
typedef struct
{
  BallastBuilder *builder;
  BALLAST_ARRAY (BallastMallocEvent) blocks; /* the latest event at each address */
  BallastIndex block_index;
  GTree *ranges; /* live VM allocations, which never overlap; the values are the keys */
  gint64 n_allocations;
  gint64 n_frees;
  gint64 n_unmatched_frees;
} BallastMallocReplay;

/* Adds the metric of all that was ever allocated. */
void ballast_malloc_replay_init (BallastMallocReplay *self, BallastBuilder *builder);
void ballast_malloc_replay_apply (BallastMallocReplay *self, const BallastMallocEvent *event);

/* Adds what is live and the counts of events to the builder, and frees the rest. */
void ballast_malloc_replay_finish (BallastMallocReplay *self);

G_END_DECLS
