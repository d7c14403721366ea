#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* For each of two or more @labels, as little of it as tells it from the others: "3" for
 * "server-3.heap" or "3 (snapshot 2)". Where that cannot be done, they are numbered from 1.
 */
GStrv ballast_dup_axis_labels (const char *const *labels);

G_END_DECLS
