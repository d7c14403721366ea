#pragma once

#include "model/base/ballast-memory-guard.h"

G_BEGIN_DECLS

/* A typed array for what exists by the million. Unlike GArray it reports a
 * lack of memory instead of aborting. Start it zeroed; g_free() its items.
 */
#define BALLAST_ARRAY(Type)                                                                        \
  struct                                                                                           \
  {                                                                                                \
    Type *items;                                                                                   \
    guint32 len;                                                                                   \
    guint32 capacity;                                                                              \
  }

#define BALLAST_ARRAY_MAX_LEN (1u << 30)

/* Makes room for @n items in all. FALSE when that is too many. */
#define ballast_array_reserve(array, n)                                                            \
  (G_LIKELY ((gsize) (n) <= (array)->capacity) ||                                                  \
   ballast_array_grow (&(array)->items, &(array)->capacity, (n), sizeof *(array)->items))

#define ballast_array_append(array, ...)                                                           \
  (ballast_array_reserve (array, (gsize) (array)->len + 1) &&                                      \
   ((array)->items[(array)->len++] = __VA_ARGS__, TRUE))

gboolean ballast_array_grow (gpointer items_location, guint32 *capacity, gsize n, gsize item_size);

G_END_DECLS
