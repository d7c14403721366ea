#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* The mappings of a Linux process, as smaps and pmap both list them. */

typedef enum
{
  BALLAST_FIGURE_VIRTUAL,
  BALLAST_FIGURE_RESIDENT,
  BALLAST_FIGURE_PSS,
  BALLAST_FIGURE_PRIVATE,
  BALLAST_FIGURE_DIRTY,
  BALLAST_FIGURE_SWAPPED,
  BALLAST_FIGURE_DIRTY_SWAPPED,
  BALLAST_N_FIGURES,
} BallastMappingFigure;

/* In bytes. Start it zeroed. */
typedef struct
{
  gint64 values[BALLAST_N_FIGURES];
  guint known; /* a bit for each */
} BallastMappingFigures;

typedef struct
{
  guint64 start, end; /* equal when it has no range */
  BallastStringId name;
  BallastStringId permissions;
  BallastMappingFigures figures;
} BallastMapping;

typedef struct
{
  BallastInput *input;
  BallastBuilder *builder;
  BALLAST_ARRAY (BallastMapping) list;
  BallastMappingFigures stated_totals;
  gboolean is_unordered;
} BallastMappings;

/* The figures that a key of smaps or a column of pmap counts towards, as bits; often none. */
guint ballast_mapping_key_get_figures (BallastSpan key);

/* FALSE unless @kibibytes is a number that a mapping could have. */
gboolean
ballast_mapping_figures_add (BallastMappingFigures *self, guint figures, BallastSpan kibibytes);

/* Whether a mapping would be the first of another reading, or of another process. */
gboolean ballast_mappings_start_again (BallastMappings *self, guint64 start, BallastSpan name);

/* FALSE once the builder has failed. */
gboolean ballast_mappings_add (BallastMappings *self, BallastMapping mapping);

/* Gives the builder its metrics, records and regions. */
gboolean ballast_mappings_finish (BallastMappings *self, GError **error);
void ballast_mappings_clear (BallastMappings *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastMappings, ballast_mappings_clear)

G_END_DECLS
