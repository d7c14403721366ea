/* The plain arrays of a graph, which its algorithms work on. */

#pragma once

#include "model/base/ballast-types.h"

G_BEGIN_DECLS

/* Not a block: it weighs nothing and holds the roots. It reaches every object. */
#define BALLAST_OBJECT_ROOT 0

/* The class of the object that holds the blocks that no root reaches, if there are any. */
#define BALLAST_UNROOTED "(unrooted)"

typedef enum
{
  BALLAST_OBJECT_UNCOUNTED = 1 << 0,      /* named, but never given a size */
  BALLAST_OBJECT_SYNTHETIC = 1 << 1,      /* the root or "(unrooted)": no id, no count */
  BALLAST_OBJECT_UNROOTED = 1 << 2,       /* "(unrooted)", or reached only through it */
  BALLAST_OBJECT_LAST_RESORT = 1 << 3,    /* a root that starts a path only where no other does */
  BALLAST_OBJECT_DESCRIBES_CODE = 1 << 4, /* its description has none of its contents */
} BallastObjectFlags;

typedef struct
{
  guint64 id; /* a block index or an address */
  gint64 size;
  BallastStringId class_name;
  BallastStringId type;
  BallastStringId description;
  BallastObjectFlags flags;
} BallastObject;

/* Whether its description may be the user's data. */
static inline gboolean
ballast_object_tells_contents (const BallastObject *self)
{
  return self->description != BALLAST_STRING_EMPTY &&
         !(self->flags & BALLAST_OBJECT_DESCRIBES_CODE);
}

typedef struct
{
  BallastObjectId object; /* the other end */
  BallastStringId label;  /* the field or key that holds the reference */
} BallastEdge;

/* The edges of object N are those from starts[N] up to starts[N + 1]. */
typedef struct
{
  guint32 *starts;
  BallastEdge *edges;
} BallastAdjacency;

typedef struct
{
  guint32 n_objects;
  BallastObject *objects;
  BallastAdjacency held;
} BallastReferences;

/* The middle of a counting sort: turns @n counts into the ends of their runs, and sets
 * counts[n] to the total. Placing each item at --counts[key] then leaves the starts.
 */
static inline void
ballast_counts_to_ends (guint32 *counts, guint32 n)
{
  for (guint32 i = 1; i < n; i++)
    counts[i] += counts[i - 1];

  counts[n] = counts[n - 1];
}

G_END_DECLS
