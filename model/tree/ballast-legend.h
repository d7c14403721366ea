#pragma once

#include "model/tree/ballast-rows.h"

G_BEGIN_DECLS

/* A tint says what a colour means; the palette says what it looks like. */
typedef enum
{
  BALLAST_TINT_BLUE,
  BALLAST_TINT_PURPLE,
  BALLAST_TINT_GREEN,
  BALLAST_TINT_AMBER,
  BALLAST_TINT_PINK,
  BALLAST_TINT_TEAL,
  BALLAST_TINT_ORANGE,
  BALLAST_TINT_LIME,
  BALLAST_TINT_INDIGO,
  BALLAST_TINT_RED,
  BALLAST_N_HUES,
  BALLAST_TINT_OTHER = BALLAST_N_HUES, /* known, but too minor for a hue of its own */
  BALLAST_TINT_UNKNOWN,
  BALLAST_TINT_MIXED, /* a group of several */
  BALLAST_N_TINTS,
} BallastTint;

typedef struct
{
  BallastStringId key; /* BALLAST_NONE where it stands for all others, or all that is unknown */
  BallastTint tint;
} BallastLegendEntry;

/* What the colours of one capture mean, whatever the view. */
typedef struct
{
  BallastCapture *capture;
  guint attribute;    /* that colour follows; BALLAST_NONE for frames */
  gboolean by_prefix; /* the frames have no libraries, so their names decide */
  BallastLegendEntry entries[BALLAST_N_HUES + 2]; /* heaviest first */
  guint n_entries;
} BallastLegend;

/* Of a launch, as in ballast-launch.h. */
BallastTint ballast_phase_get_tint (guint phase);

/* Borrows @capture. */
void ballast_legend_init (BallastLegend *self, BallastCapture *capture);

/* A BallastTint for each node of @tree. @record_nodes, which may be NULL, is
 * each record's node, and goes through @moves if those are given.
 */
GBytes *ballast_legend_dup_tints (const BallastLegend *self,
                                  const BallastTree *tree,
                                  const BallastNodeId *record_nodes,
                                  const BallastNodeId *moves);

/* A BallastTint for each of @rows, which are of @tree at @top: the one that all occurrences of the
 * name have in @tints, or else mixed.
 */
GBytes *ballast_rows_dup_tints (const BallastRows *rows,
                                const BallastTree *tree,
                                BallastNodeId top,
                                GBytes *tints);

/* Keeps the entries whose tint has an area in @areas, and with @reorder puts the largest first. */
void
ballast_legend_narrow (BallastLegend *self, const double areas[BALLAST_N_TINTS], gboolean reorder);

G_END_DECLS
