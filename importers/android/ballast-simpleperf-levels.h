#pragma once

#include "importers/android/ballast-simpleperf-block.h"

G_BEGIN_DECLS

/* The attributes and groupings that a report's sort keys allow. */
typedef struct
{
  const BallastSimpleperfBlock *block;
  const struct BallastSimpleperfLevel *attributes[BALLAST_SIMPLEPERF_N_KEYS];
  guint n_attributes;
  GHashTable *processes; /* from a pid to the name to show */
} BallastSimpleperfLevels;

/* Adds the attributes to the block's builder. */
void ballast_simpleperf_levels_init (BallastSimpleperfLevels *self,
                                     const BallastSimpleperfBlock *block);

/* Fills @texts, which has room for BALLAST_MAX_ATTRIBUTES, for a record of @row. */
void ballast_simpleperf_levels_get_texts (BallastSimpleperfLevels *self,
                                          const BallastSimpleperfRow *row,
                                          BallastStringId *texts);

/* What @row is called in the flat table: its symbol, or else its finest key. */
BallastStringId ballast_simpleperf_levels_get_row_name (BallastSimpleperfLevels *self,
                                                        const BallastSimpleperfRow *row);

/* Adds the groupings, once the builder has the frames, and frees the rest. */
void ballast_simpleperf_levels_finish (BallastSimpleperfLevels *self);

G_END_DECLS
