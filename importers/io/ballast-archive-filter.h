#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Decompresses xz or bzip2, and adds to @n_read what it takes from @packed. Like a converter's
 * stream, it fails with G_IO_ERROR_PARTIAL_INPUT or G_IO_ERROR_INVALID_DATA.
 */
GInputStream *ballast_archive_filter_new (GInputStream *packed, guint64 *n_read);

G_END_DECLS
