#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* The plain bytes of @packed, which starts with @head; NULL unless that is gzip, zstd, xz or bzip2.
 * It goes on after the first member or frame, and adds to @n_read what it takes from @packed.
 * Reading fails with G_IO_ERROR_PARTIAL_INPUT at a cut, and G_IO_ERROR_INVALID_DATA at damage.
 */
GInputStream *ballast_decompress (GInputStream *packed, BallastSpan head, guint64 *n_read);

G_END_DECLS
