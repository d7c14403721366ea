#pragma once

#include "model/base/ballast-types.h"

G_BEGIN_DECLS

/* A hash index over rows that live in someone else's array: 8 bytes a slot
 * and no allocation per row, where GHashTable would cost several times that.
 * Start it zeroed.
 */
typedef struct
{
  struct BallastIndexSlot
  {
    guint32 hash;
    guint32 row_plus_one;
  } * slots;
  guint32 mask;
  guint32 n_rows;
} BallastIndex;

typedef gboolean (*BallastIndexEqual) (gconstpointer owner, guint32 row, gconstpointer key);

static inline guint32
ballast_index_hash (guint64 key)
{
  key = (key ^ (key >> 32)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  key = (key ^ (key >> 29)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  return (guint32) (key >> 32);
}

static inline guint32
ballast_index_hash_pair (guint32 first, guint32 second)
{
  return ballast_index_hash ((guint64) first << 32 | second);
}

/* The row that equals @key, or BALLAST_NONE. */
G_ALWAYS_INLINE static inline guint32
ballast_index_find (const BallastIndex *self,
                    guint32 hash,
                    BallastIndexEqual equal,
                    gconstpointer owner,
                    gconstpointer key)
{
  if (self->slots == NULL)
    return BALLAST_NONE;

  for (guint32 i = hash & self->mask; self->slots[i].row_plus_one != 0; i = (i + 1) & self->mask)
    if (self->slots[i].hash == hash && equal (owner, self->slots[i].row_plus_one - 1, key))
      return self->slots[i].row_plus_one - 1;

  return BALLAST_NONE;
}

/* FALSE when out of memory. */
gboolean ballast_index_insert (BallastIndex *self, guint32 hash, guint32 row);
void ballast_index_clear (BallastIndex *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastIndex, ballast_index_clear)

G_END_DECLS
