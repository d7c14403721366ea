#pragma once

#include "importers/apple/ballast-apple-size.h"

G_BEGIN_DECLS

/* The first four are also the order of the sizes in a region line. */
typedef enum
{
  BALLAST_VMMAP_VIRTUAL,
  BALLAST_VMMAP_RESIDENT,
  BALLAST_VMMAP_DIRTY,
  BALLAST_VMMAP_SWAPPED,
  BALLAST_VMMAP_REGIONS,
  BALLAST_VMMAP_ALLOCATIONS,
  BALLAST_VMMAP_ALLOCATED,
  BALLAST_VMMAP_FRAGMENTATION,
  BALLAST_VMMAP_IGNORED,
} BallastVmmapColumn;

#define BALLAST_VMMAP_N_SIZES 4
#define BALLAST_VMMAP_MAX_COLUMNS 16

typedef struct
{
  BallastSpan type;
  BallastSpan detail;
  guint64 start; /* both 0 for memory that has no address, such as page tables */
  guint64 end;
  BallastAppleSize sizes[BALLAST_VMMAP_N_SIZES];
  guint n_sizes;
} BallastVmmapRegion;

/* The columns of the table by type or by zone. */
typedef struct
{
  BallastVmmapColumn columns[BALLAST_VMMAP_MAX_COLUMNS];
  guint n_columns;
  gboolean has[BALLAST_VMMAP_IGNORED + 1]; /* by column */
  gboolean is_zones;
  gboolean in_pages;
} BallastVmmapHeading;

typedef struct
{
  BallastSpan name;
  BallastAppleSize figures[BALLAST_VMMAP_IGNORED + 1]; /* by column */
} BallastVmmapRow;

/* @bare_unit is the bytes in a size that has no suffix. A line whose range shows that
 * it counts pages changes it.
 */
gboolean
ballast_vmmap_parse_region (BallastSpan line, gint64 *bare_unit, BallastVmmapRegion *region);

/* The zone, or the path, that a region's detail names; otherwise empty. */
BallastSpan ballast_vmmap_get_zone (BallastSpan detail);
BallastSpan ballast_vmmap_get_path (BallastSpan detail);

/* Adds the columns named by the upper line of a heading, if @line is one. */
gboolean ballast_vmmap_parse_upper_heading (BallastSpan line, BallastVmmapHeading *heading);

/* Completes @heading, which is zeroed if there was no upper line. */
gboolean ballast_vmmap_parse_heading (BallastSpan line, BallastVmmapHeading *heading);

gboolean ballast_vmmap_parse_row (BallastSpan line,
                                  const BallastVmmapHeading *heading,
                                  gint64 page_size,
                                  BallastVmmapRow *row);

/* Whether @line is a row of today's table by type, as grep leaves it. Sets @heading to fit. */
gboolean ballast_vmmap_guess_heading (BallastSpan line, BallastVmmapHeading *heading);

G_END_DECLS
