#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* Finds libraries that are linked in statically, by the prefix that their functions share with
 * their own allocator. @is_foreign has a byte for each frame; theirs are set.
 */
void ballast_mark_families (BallastCapture *capture, guint8 *is_foreign);

/* The same for the functions that a program gives a library to allocate with: those that allocate
 * for a library which never does so itself.
 */
void ballast_mark_hooks (BallastCapture *capture, guint8 *is_foreign);

G_END_DECLS
