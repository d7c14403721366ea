#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A vector or a hash table that fills at a steady pace grows by a factor at a time. Each rise is
 * larger than the last, and lasts longer, so its last pause is often the longest so far.
 */

/* If @values are such a container's, and its next rise is not overdue, the point of its last rise;
 * otherwise 0.
 */
guint ballast_find_last_doubling (const gint64 *values, guint n_points);

G_END_DECLS
