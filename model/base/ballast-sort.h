#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* -1, 0 or 1, as qsort() wants. */
#define BALLAST_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Orders @ids by keys[id], largest first; equal ones keep their order.
 * A radix sort, since a million siblings make qsort() the slowest step of loading.
 */
void ballast_sort_descending (guint32 *ids, gsize n, const gint64 *keys);

/* The numbers below @n, by their groups, which are below @n_groups and lie @stride bytes apart. */
guint32 *ballast_list_by_group (const guint32 *groups, gsize stride, guint32 n, guint32 n_groups);

/* For rows that begin with a guint64, such as an address: their order, and how many of @n in
 * that order begin with @key or less.
 */
int ballast_compare_keys (const void *a, const void *b);
gsize ballast_count_keys_up_to (const void *rows, gsize n, gsize row_size, guint64 key);

G_END_DECLS
