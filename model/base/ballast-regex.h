#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Regular expressions from users and files, which may backtrack without end. */

GRegex *ballast_regex_new (const char *pattern, GRegexCompileFlags flags, GError **error);

/* FALSE with a BALLAST_ERROR_LIMIT when it takes too many steps to tell. */
gboolean ballast_regex_match (const GRegex *regex, const char *name, GError **error);

G_END_DECLS
