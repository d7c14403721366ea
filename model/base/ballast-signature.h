#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A first line for stacks of which some could be taken for lines of a log. */
#define BALLAST_FOLDED_MARK "# folded stacks"

/* How Ballast knows its own pictures and reports, which it may write over. */

/* A PDF's Creator. Its version must be one that does not compress it. */
#define BALLAST_SIGNATURE "Ballast"

/* Both take a whole file as cairo wrote it. */
void ballast_sign_png (GString *png);
void ballast_sign_svg (GString *svg);

/* Whether @file is a picture, a report or a table that Ballast wrote. This blocks. */
gboolean ballast_file_is_signed (GFile *file);

G_END_DECLS
