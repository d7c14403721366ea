#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Replaces @file whole or not at all, also through a link. A device or a pipe is written to. */
gboolean ballast_save (GFile *file, GBytes *contents, GError **error);

/* For what is too large to hold or too dear to lose: @write fills a file beside @file, which
 * then takes its place. A link is followed; what is read-only or no plain file is refused.
 */
typedef gboolean (*BallastWriteFunc) (GOutputStream *stream,
                                      gpointer data,
                                      GCancellable *cancellable,
                                      GError **error);
gboolean ballast_save_stream (GFile *file,
                              BallastWriteFunc write,
                              gpointer data,
                              GCancellable *cancellable,
                              GError **error);

/* Whether writing @output would replace @capture, or join or replace the .br logs that it stands
 * for. */
gboolean ballast_save_would_replace (GFile *output, GFile *capture);

G_END_DECLS
