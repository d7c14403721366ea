#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* A processor with several kinds of core has an event for each kind, such as "cpu_atom/cycles/P".
 * Gives the event that @name is a part of, "cycles:P", or else NULL.
 */
char *ballast_perf_dup_whole_event (const char *name);

/* Adds @name to the events that can be chosen, after its whole if it is a part. */
void ballast_perf_offer_event (GPtrArray *offered, const char *name);

/* Whether @name is @chosen or a part of it. */
gboolean ballast_perf_event_is_in (const char *name, const char *chosen);

/* Sets the error for a choice that is not among @offered, which ends in NULL. Returns FALSE. */
gboolean ballast_perf_refuse_event (const char *wanted, GPtrArray *offered, GError **error);

/* Warns that the recorder kept @n_kept samples and lost @n_lost, if it lost any. */
void ballast_perf_warn_of_loss (BallastBuilder *builder, guint64 n_lost, gint64 n_kept);

G_END_DECLS
