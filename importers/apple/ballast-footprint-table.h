#pragma once

#include "importers/apple/ballast-apple-report.h"

G_BEGIN_DECLS

/* The metrics, of which the last three may be absent. */
typedef enum
{
  BALLAST_FOOTPRINT_DIRTY,
  BALLAST_FOOTPRINT_CLEAN,
  BALLAST_FOOTPRINT_RECLAIMABLE,
  BALLAST_FOOTPRINT_SWAPPED,
  BALLAST_FOOTPRINT_WIRED,
  BALLAST_FOOTPRINT_REGIONS,
  BALLAST_FOOTPRINT_N_COLUMNS,
} BallastFootprintColumn;

typedef struct
{
  BallastStringId process;
  BallastStringId category;
  BallastAppleSize figures[BALLAST_FOOTPRINT_N_COLUMNS];
} BallastFootprintRow;

typedef struct
{
  BALLAST_ARRAY (BallastFootprintRow) rows;
  BallastAppleSize totals[BALLAST_FOOTPRINT_N_COLUMNS]; /* as stated */
  gboolean has_total[BALLAST_FOOTPRINT_N_COLUMNS];
} BallastFootprintTable;

/* What the text and the JSON both say. Set the report and zero the rest. */
typedef struct
{
  BallastAppleReport report;
  BallastFootprintTable processes;
  BallastFootprintTable summary; /* counts once what the processes share */
  gboolean has_column[BALLAST_FOOTPRINT_N_COLUMNS];
  gint64 bytes_per_unit; /* of the JSON's figures; 0 for 1 */

  guint n_processes;
  BallastStringId process; /* the latest, as "Orchard [410]" */
  gint64 pid;
  gint64 physical[2]; /* its footprint and its peak, or 0 */
} BallastFootprint;

/* The column with this heading or key, or BALLAST_NONE. */
guint ballast_footprint_find_column (BallastSpan name);

void
ballast_footprint_add_total (BallastFootprintTable *table, guint column, BallastAppleSize size);

/* For a report without categories: all of a footprint as one row. */
void ballast_footprint_add_lump (BallastFootprint *self,
                                 BallastFootprintTable *table,
                                 BallastStringId process,
                                 BallastAppleSize size);

/* Where an auxiliary value goes, or NULL if it is of no interest. */
gint64 *ballast_footprint_find_auxiliary (BallastFootprint *self, BallastSpan key);

gboolean ballast_footprint_read_json (BallastFootprint *self, GError **error);

/* Fills the builder. FALSE if there are no figures. */
gboolean ballast_footprint_settle (BallastFootprint *self);

/* The pid of the only process of the report that starts with @head, or BALLAST_UNKNOWN. */
gint64 ballast_footprint_find_pid (BallastSpan head);

G_END_DECLS
