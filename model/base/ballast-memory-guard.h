#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* GLib's allocators end the program when memory runs out. So work that grows with its input first
 * asks whether there is room, and is refused while the small allocations still succeed.
 */

/* How many bytes must stay free. Call it before any thread starts. Until then there is always
 * room, which suits a command: it would end either way.
 */
void ballast_keep_room (gsize size);

/* Whether the system would grant @size bytes now, besides those. */
gboolean ballast_has_room (guint64 size);
gboolean ballast_check_room (guint64 size, GError **error);

/* g_try_new() and g_try_new0(), which also fail if they would leave no room. */
#define ballast_try_new(Type, n)                                                                   \
  (ballast_has_room (sizeof (Type) * (n)) ? g_try_new (Type, n) : NULL)
#define ballast_try_new0(Type, n)                                                                  \
  (ballast_has_room (sizeof (Type) * (n)) ? g_try_new0 (Type, n) : NULL)

G_END_DECLS
