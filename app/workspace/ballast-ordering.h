#pragma once

#include "app/workspace/ballast-source.h"

G_BEGIN_DECLS

/* In which order captures were taken. The arrays are of BallastSource. */

typedef enum
{
  BALLAST_ORDER_GIVEN,
  BALLAST_ORDER_NUMBERS,
  BALLAST_ORDER_TIMES,
} BallastOrder;

/* As a file manager would list them: "9" before "10". */
void ballast_sort_naturally (GPtrArray *sources);

/* By the numbers in their names, if those tell them apart. They need not be read. */
gboolean ballast_sort_by_numbers (GPtrArray *sources);

/* By their own times, else by those numbers. Gives what changed their order, if anything did. */
BallastOrder ballast_sort_as_taken (GPtrArray *sources);

/* Whether side @b came before side @a: by their names, then by their times. */
gboolean ballast_sides_are_reversed (GPtrArray *a, GPtrArray *b);

G_END_DECLS
