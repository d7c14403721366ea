#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Orders @ids by keys[id], largest first; equal ones keep their order.
 * A radix sort, since a million siblings make qsort() the slowest step of loading.
 */
void ballast_sort_descending (guint32 *ids, gsize n, const gint64 *keys);

G_END_DECLS
