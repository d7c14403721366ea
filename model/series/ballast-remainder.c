#include "model/series/ballast-remainder.h"

#include <math.h>

gint64 *
ballast_remainder_new (const BallastSites *sites, const GArray *charges)
{
  gint64 *remainder = g_new0 (gint64, sites->n_points);

  for (guint i = 0; i < charges->len; i++)
    {
      const BallastCharge *charge = &g_array_index (charges, BallastCharge, i);
      const char *name = ballast_strings_get (sites->names, charge->name);

      if (g_str_equal (name, BALLAST_UNLISTED) || g_str_equal (name, BALLAST_UNLISTED_CALLERS))
        ballast_history_add_changes (ballast_sites_get_history (sites, charge->site), remainder);
    }

  ballast_changes_to_values (remainder, sites->n_points);
  return remainder;
}

guint
ballast_remainder_fill_in (const gint64 *remainder, gint64 *values, guint n_points)
{
  guint first = 0;
  double fall, share;

  while (first < n_points && values[first] == 0)
    first++;
  if (first == 0 || first == n_points || values[first] < 0)
    return 0;

  fall = (double) (remainder[first - 1] - remainder[first]);
  if (fall < (double) values[first] / 2)
    return 0;

  /* Others may have left it at the same point. */
  share = MIN ((double) values[first] / fall, 1);
  for (guint i = 0; i < first; i++)
    values[i] = llround ((double) MAX (remainder[i] - remainder[first], 0) * share);

  return first;
}
