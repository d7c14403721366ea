#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* NULL unless @path is a plain file that starts with @head. The head is read, not mapped: the file
 * may be a capture that is being written again, and a mapped page that was cut off is a SIGBUS.
 */
GMappedFile *ballast_map_file_with_head (const char *path, const char *head);

G_END_DECLS
