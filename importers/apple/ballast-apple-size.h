#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* A figure that a tool printed, and how far the true value may lie from it. */
typedef struct
{
  gint64 value;
  gint64 rounding;
} BallastAppleSize;

/* Takes "12.5M", "6092KB", "48 bytes" or "9664 KB"; multipliers are powers of 1024.
 * A number with no unit counts @bare_unit bytes: 1, or the size of a page.
 */
gboolean ballast_apple_eat_size (BallastSpan *span, gint64 bare_unit, BallastAppleSize *size);

/* The same, where the size must be the whole span. */
gboolean ballast_apple_to_size (BallastSpan span, gint64 bare_unit, BallastAppleSize *size);

/* For values that are not negative. It saturates, and the builder refuses what adds up to more. */
static inline gint64
ballast_apple_sum (gint64 a, gint64 b)
{
  return a > G_MAXINT64 - b ? G_MAXINT64 : a + b;
}

static inline void
ballast_apple_size_add (BallastAppleSize *sum, BallastAppleSize size)
{
  sum->value = ballast_apple_sum (sum->value, size.value);
  sum->rounding = ballast_apple_sum (sum->rounding, size.rounding);
}

/* Whether @a exceeds @b by more than the rounding of both explains. */
static inline gboolean
ballast_apple_size_exceeds (BallastAppleSize a, BallastAppleSize b)
{
  return a.value - b.value > ballast_apple_sum (a.rounding, b.rounding);
}

G_END_DECLS
