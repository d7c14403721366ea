#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The ways in which a text reaches us. Each gives new bytes. */
typedef GBytes *(*Encoder) (GBytes *text);

GBytes *encode_crlf (GBytes *text);
GBytes *encode_utf8_bom (GBytes *text);

/* As in a ticket: by four spaces, except for empty lines; or all lines by a tab. */
GBytes *encode_indented (GBytes *text);
GBytes *encode_tabbed (GBytes *text);

/* With @prefix before each line, and @noise, which may be NULL, as every fifth line. In both,
 * "%" stands for a number that varies in width.
 */
GBytes *encode_with_prefix (GBytes *text, const char *prefix, const char *noise);

/* With lines above and below: a shell's prompts, a build's log, Markdown's fences. */
GBytes *encode_in_terminal (GBytes *text);
GBytes *encode_in_log (GBytes *text);
GBytes *encode_in_fence (GBytes *text);

/* With a byte order mark. NULL when @text is not UTF-8. */
GBytes *encode_utf16le (GBytes *text);
GBytes *encode_utf16be (GBytes *text);

GBytes *encode_gzip (GBytes *text);
GBytes *encode_zstd (GBytes *text);
GBytes *encode_xz (GBytes *text);
GBytes *encode_bzip2 (GBytes *text);

/* Several members or frames, some empty, that end in the middle of lines. */
GBytes *encode_gzip_members (GBytes *text);
GBytes *encode_zstd_frames (GBytes *text);
GBytes *encode_xz_streams (GBytes *text);
GBytes *encode_bzip2_streams (GBytes *text);

G_END_DECLS
