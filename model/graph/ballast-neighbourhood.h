#pragma once

#include "model/graph/ballast-owners.h"

G_BEGIN_DECLS

/* How many neighbours are kept of each end of a list. */
#define BALLAST_NEIGHBOURS_KEPT 24

typedef enum
{
  BALLAST_NEIGHBOUR_ROOT = 1 << 0,
  BALLAST_NEIGHBOUR_DOMINATOR = 1 << 1, /* every path to the centre leads through it */
  BALLAST_NEIGHBOUR_RETAINED = 1 << 2,  /* it would be freed with the centre */
  BALLAST_NEIGHBOUR_IN_CYCLE = 1 << 3,  /* with the centre */
} BallastNeighbourFlags;

typedef struct
{
  BallastObjectId object;
  BallastStringId label; /* the field that leads to it; for a holder, to the centre */
  guint32 n_references;
  BallastNeighbourFlags flags;
  gint64 retained;
} BallastNeighbour;

/* A list of any length, of which only the ends are kept. */
typedef struct
{
  guint32 length;
  BallastNeighbour kept[2 * BALLAST_NEIGHBOURS_KEPT];
} BallastNeighbours;

/* What lies around one block. Its size is fixed, it never changes, and any thread may read it. */
typedef struct
{
  BallastCapture *capture;
  BallastObjectId centre;
  gboolean has_leaked_roots;
  gboolean hides_data; /* as in BallastVeil */

  BallastNeighbours path;    /* from a root; the last is the centre */
  BallastNeighbours holders; /* those not on the path or the loop; largest retained first */
  BallastNeighbours held;    /* likewise */

  /* A shortest cycle leaves the centre through the loop, which may be empty, comes back to the
   * path by the closing reference, and follows the path to the centre.
   */
  guint32 cycle_length; /* 0 without a cycle */
  BallastNeighbours loop;
  BallastStringId closing_label;
  guint32 junction; /* the step of the path that the closing reference leads to */
  char *closing_field;
} BallastNeighbourhood;

/* NULL unless @object is a block of the capture's graph. Slow. */
BallastNeighbourhood *ballast_neighbourhood_new (BallastCapture *capture, BallastObjectId object);

/* A copy whose words leave out keys and contents. Slow. */
BallastNeighbourhood *ballast_neighbourhood_dup_veiled (const BallastNeighbourhood *self);
BallastNeighbourhood *ballast_neighbourhood_ref (const BallastNeighbourhood *self);
void ballast_neighbourhood_unref (BallastNeighbourhood *self);

/* Where to start without a selection: in a report of leaks the largest retain cycle, otherwise
 * the block that retains most. BALLAST_NONE without a graph. Slow.
 */
BallastObjectId ballast_neighbourhood_suggest (BallastCapture *capture);

/* Whether @label is to be shown as BALLAST_KEY. */
gboolean ballast_neighbourhood_hides (const BallastNeighbourhood *self, BallastStringId label);

/* @index must be within BALLAST_NEIGHBOURS_KEPT of an end. */
const BallastNeighbour *ballast_neighbours_get (const BallastNeighbours *self, guint32 index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastNeighbourhood, ballast_neighbourhood_unref)

G_END_DECLS
