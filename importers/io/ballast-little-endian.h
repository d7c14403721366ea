#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* The number of @size bytes, at most 8, at @offset; 0 if @span ends before it does. */
static inline guint64
ballast_le_get (BallastSpan span, gsize offset, gsize size)
{
  guint64 value = 0;

  if (offset <= span.len && size <= span.len - offset)
    memcpy (&value, span.data + offset, size);

  return GUINT64_FROM_LE (value);
}

/* These consume from @rest, and leave it alone if it is too short. Results may be NULL. */
static inline gboolean
ballast_le_take_items (BallastSpan *rest, guint64 n, gsize item_size, BallastSpan *items)
{
  if (n > rest->len / item_size)
    return FALSE;

  if (items != NULL)
    *items = ballast_span_slice (*rest, 0, n * item_size);
  *rest = ballast_span_from (*rest, n * item_size);
  return TRUE;
}

static inline gboolean
ballast_le_take (BallastSpan *rest, gsize size, guint64 *value)
{
  if (value != NULL)
    *value = ballast_le_get (*rest, 0, size);

  return ballast_le_take_items (rest, 1, size, NULL);
}

/* Bytes that follow their 32-bit count. */
static inline gboolean
ballast_le_take_counted (BallastSpan *rest, BallastSpan *bytes)
{
  BallastSpan after = *rest;
  guint64 size;

  if (!ballast_le_take (&after, 4, &size) || !ballast_le_take_items (&after, size, 1, bytes))
    return FALSE;

  *rest = after;
  return TRUE;
}

/* The text at @offset, up to a NUL or the end. */
static inline BallastSpan
ballast_le_get_text (BallastSpan span, gsize offset)
{
  BallastSpan text = { "", 0 };

  span = ballast_span_from (span, offset);
  ballast_span_next (&span, '\0', &text);
  return text;
}

G_END_DECLS
