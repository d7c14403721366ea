#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Whether an export or a report may go to @output. @inputs has a GFile for each file or folder
 * that it is made from. @format is the importer that would read it, or NULL. This blocks.
 */
gboolean
ballast_destination_check (GFile *output, const char *format, GPtrArray *inputs, GError **error);

G_END_DECLS
