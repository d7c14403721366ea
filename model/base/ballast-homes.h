#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* @text with "~" for anyone's home directory, on any system. */
char *ballast_dup_without_homes (const char *text);

G_END_DECLS
