#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* Whether a frame is inside malloc or operator new, whether they are in a library
 * of their own or linked into the program. A program's own wrappers are not.
 */
gboolean ballast_is_allocator (const char *function, const char *module);

/* A BallastNamedFunc that takes such frames off the inner end of every stack. */
void ballast_cut_allocators (BallastBuilder *builder, gpointer data);

G_END_DECLS
