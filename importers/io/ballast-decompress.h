#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Unlike GZlibDecompressor, these go on after the first member or frame. They add to @n_read what
 * they take from @packed.
 */
GInputStream *ballast_decompress_gzip (GInputStream *packed, guint64 *n_read);
GInputStream *ballast_decompress_zstd (GInputStream *packed, guint64 *n_read);

G_END_DECLS
