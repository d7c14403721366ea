#include "model/series/ballast-site-adoption.h"

/* A name with less of its growth outside a pool only happened to refill it. */
#define UNPOOLED 0.25

/* Each is a charge of a growing name in the user's code, of the name that grew most among those
 * that fit. */
typedef struct
{
  const BallastSites *sites;
  const BallastCharge *fastest;
  const BallastCharge *fastest_pooled;
  const BallastCharge **by_frame; /* whose stack has that name below the one that answers */
  double *growths;                /* by name */
  double *pooled_growths;
} Parents;

static void
offer (const Parents *self, const BallastCharge **best, const BallastCharge *charge)
{
  if (*best == NULL || self->growths[charge->name] > self->growths[(*best)->name])
    *best = charge;
}

static void
find_parents (Parents *self, const GArray *charges)
{
  const BallastDraftNode *nodes = self->sites->tree.nodes;
  const BallastCharge *all = (gconstpointer) charges->data;
  g_autofree guint8 *is_seen = g_new0 (guint8, self->sites->tree.n_nodes);

  for (const BallastCharge *charge = all; charge < all + charges->len; charge++)
    (charge->is_pooled ? self->pooled_growths : self->growths)[charge->name] +=
        (double) charge->growth;

  for (const BallastCharge *charge = all; charge < all + charges->len; charge++)
    if (charge->grows && charge->is_own && charge->is_pooled)
      offer (self, &self->fastest_pooled, charge);

  for (const BallastCharge *charge = all; charge < all + charges->len; charge++)
    if (charge->grows && charge->is_own && charge->growth > 0)
      {
        offer (self, &self->fastest, charge);
        for (guint32 site = charge->site; site != charge->blamed && !is_seen[site];
             site = nodes[site].parent)
          {
            is_seen[site] = TRUE;
            offer (self, &self->by_frame[nodes[site].label.name], charge);
          }
      }
}

/* A stack that is too deep for its profiler loses its outer end, and starts in the middle of
 * another. Go makes a goroutine on a stack of the runtime's.
 */
static const BallastCharge *
find_rest_of_stack (const Parents *self, guint32 site)
{
  const BallastDraftNode *nodes = self->sites->tree.nodes;

  while (nodes[nodes[site].parent].label.level == BALLAST_LEVEL_STACK &&
         nodes[site].parent != BALLAST_NODE_ROOT)
    site = nodes[site].parent;

  return g_str_equal (ballast_sites_get_name (self->sites, nodes[site].label.name),
                      "runtime.systemstack")
             ? self->fastest
             : self->by_frame[nodes[site].label.name];
}

gboolean
ballast_sites_adopt_strays (const BallastSites *sites, GArray *charges)
{
  guint32 n_names = ballast_strings_get_n (sites->names);
  g_autofree const BallastCharge **by_frame = g_new0 (const BallastCharge *, n_names);
  g_autofree double *growths = g_new0 (double, n_names);
  g_autofree double *pooled = g_new0 (double, n_names);
  Parents parents = { sites, .by_frame = by_frame, .growths = growths, .pooled_growths = pooled };
  gboolean has_moved = FALSE;

  find_parents (&parents, charges);
  for (guint i = 0; i < charges->len && parents.fastest != NULL; i++)
    {
      BallastCharge *charge = &g_array_index (charges, BallastCharge, i);
      const BallastCharge *parent =
          charge->growth <= 0 ? NULL
          : !charge->is_own   ? find_rest_of_stack (&parents, charge->site)
          : charge->is_pooled && growths[charge->name] < UNPOOLED * pooled[charge->name]
              ? parents.fastest_pooled
              : NULL;

      if (parent == NULL || parent->name == charge->name ||
          (double) charge->growth > growths[parent->name])
        continue;

      charge->name = parent->name;
      charge->is_adopted = has_moved = TRUE;
    }

  return has_moved;
}
