#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Orders @ids by keys[id], largest first; equal ones keep their order.
 * A radix sort, since a million siblings make qsort() the slowest step of loading.
 */
void ballast_sort_descending (guint32 *ids, gsize n, const gint64 *keys);

/* For rows that begin with a guint64, such as an address: their order, and how many of @n in
 * that order begin with @key or less.
 */
int ballast_compare_keys (const void *a, const void *b);
gsize ballast_count_keys_up_to (const void *rows, gsize n, gsize row_size, guint64 key);

G_END_DECLS
