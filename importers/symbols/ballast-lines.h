#pragma once

#include "importers/symbols/ballast-symbols-config.h"
#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

typedef struct
{
  guint64 address;
  BallastStringId file;
  guint32 line;
} BallastLine;

/* Both fill in @lines, which are in the order of their addresses, from the DWARF in @path,
 * as far as it goes. Inlined code gets the line that calls it in the function that holds it,
 * so that the line agrees with the symbol.
 */
#if HAVE_LIBDW
void ballast_lines_read_with_libdw (const char *path,
                                    BallastLine *lines,
                                    guint n_lines,
                                    BallastBuilder *builder,
                                    GCancellable *cancellable);
#define ballast_lines_read ballast_lines_read_with_libdw
#else
#define ballast_lines_read ballast_lines_read_with_llvm
#endif
void ballast_lines_read_with_llvm (const char *path,
                                   BallastLine *lines,
                                   guint n_lines,
                                   BallastBuilder *builder,
                                   GCancellable *cancellable);

G_END_DECLS
