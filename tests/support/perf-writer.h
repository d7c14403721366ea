#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Writes the binary files of simpleperf and perf, to the description of their formats. */

/* Appends little-endian values. In @layout, "2", "4" and "8" take a guint64 and write that many
 * bytes, "s" takes a string and ends it with a NUL, and "b" takes a GString and frees it.
 */
GString *put_values (GString *out, const char *layout, const guint64 *values);
#define PUT(out, layout, ...) put_values (out, layout, (const guint64[]){ __VA_ARGS__ })
#define BYTES(layout, ...) PUT (g_string_new (NULL), layout, __VA_ARGS__)
#define AT(pointer) ((guint64) (guintptr) (pointer))

/* A protobuf message from pairs of a field's number and its value: "v" for a varint, "s" for a
 * string, "b" for a GString, which is freed.
 */
GString *new_message (const char *layout, const guint64 *pairs);
#define MESSAGE(layout, ...) new_message (layout, (const guint64[]){ __VA_ARGS__ })

/* @bytes after their 32-bit count. Frees them. */
GString *new_counted (GString *bytes);

void free_bytes (GString *bytes);

G_END_DECLS
