#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* An empty folder whose name ends in @suffix. It is freed, and deleted with its files, after
 * the test. G_TEST_OPTION_ISOLATE_DIRS would do, but GLib 2.74 leaks with it.
 */
GFile *make_scratch_folder (const char *suffix);

GFile *make_scratch_subfolder (GFile *folder, const char *name);

/* The result is freed after the test. A @size of -1 means up to the terminator. */
GFile *write_scratch_file (GFile *folder, const char *name, const char *data, gssize size);

G_END_DECLS
