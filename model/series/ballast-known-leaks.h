#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Suspects that are accepted, each with a reason: the contents of a suppression file. */
typedef GPtrArray BallastKnownLeaks;

BallastKnownLeaks *ballast_known_leaks_new (void);

/* Adds the entries of a file. Errors name the line. This blocks. */
gboolean ballast_known_leaks_read (BallastKnownLeaks *self, GFile *file, GError **error);

/* NULL unless @name is known, with or without its parameters. */
const char *ballast_known_leaks_get_reason (const BallastKnownLeaks *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastKnownLeaks, g_ptr_array_unref)

G_END_DECLS
