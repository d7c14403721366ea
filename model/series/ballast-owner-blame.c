#include "model/series/ballast-owner-blame.h"

#include "model/series/ballast-site-owners.h"

/* Objects are incidental to a collection if it gained this many times as many of others. */
#define FEW 32

static const BallastHistory *
get_counts (const BallastSites *sites, guint32 site)
{
  return &g_array_index (sites->counts, BallastHistory, site);
}

static gint64 *
dup_counts (const BallastSites *sites, guint32 site)
{
  gint64 *counts = g_new0 (gint64, sites->n_points);

  ballast_history_add_changes (get_counts (sites, site), counts);
  ballast_changes_to_values (counts, sites->n_points);
  return counts;
}

gint64
ballast_sites_get_gained (const BallastSites *self, guint32 site)
{
  g_autofree gint64 *counts = dup_counts (self, site);

  return counts[self->n_points - 1] - counts[0];
}

static gboolean
is_single (const BallastSites *sites, guint32 site)
{
  g_autofree gint64 *counts = dup_counts (sites, site);

  for (guint i = 0; i < sites->n_points; i++)
    if (counts[i] > 1)
      return FALSE;

  return TRUE;
}

static int
compare_charges (gconstpointer a, gconstpointer b)
{
  const BallastCharge *first = a, *second = b;

  return first->name != second->name ? BALLAST_COMPARE (first->name, second->name)
                                     : BALLAST_COMPARE (first->site, second->site);
}

static void
blame (const BallastSites *sites, BallastCharge *charge, guint32 site)
{
  charge->blamed = site;
  charge->name = sites->tree.nodes[site].label.name;
}

static GArray *
charge_nearest (const BallastSites *sites)
{
  GArray *charges = g_array_new (FALSE, FALSE, sizeof (BallastCharge));
  g_autofree guint32 *answers = g_new0 (guint32, sites->tree.n_nodes);

  for (guint32 site = 1; site < sites->tree.n_nodes; site++)
    {
      BallastSiteKind kind = ballast_sites_get_kind (sites, site);
      guint32 above = answers[sites->tree.nodes[site].parent];
      BallastCharge charge = { site };
      gboolean passes =
          kind == BALLAST_SITE_PLAIN || (kind == BALLAST_SITE_FIELD && !is_single (sites, site));

      answers[site] = passes && above != BALLAST_NODE_ROOT ? above : site;
      blame (sites, &charge, answers[site]);
      if (kind != BALLAST_SITE_ROOTS && ballast_sites_get_history (sites, site)->len > 0)
        g_array_append_val (charges, charge);
    }

  g_array_sort (charges, compare_charges);
  return charges;
}

static gboolean
has_risen (const gint64 *values, guint n_points, double least)
{
  for (guint i = 0; i < n_points; i++)
    if ((double) (values[n_points - 1] - values[i]) >= least)
      return TRUE;

  return FALSE;
}

/* So that a class whose fields only sit there is not listed in pieces. */
static void
return_to_class (const BallastSites *sites, BallastCharge *charge)
{
  guint32 top = charge->blamed;

  while (sites->tree.nodes[top].parent != BALLAST_NODE_ROOT)
    top = sites->tree.nodes[top].parent;

  if (ballast_sites_get_kind (sites, charge->blamed) == BALLAST_SITE_FIELD &&
      !ballast_is_scope_class (ballast_sites_spell (sites, top)))
    blame (sites, charge, top);
}

GArray *
ballast_sites_blame_owners (const BallastSites *self, double least)
{
  GArray *charges = charge_nearest (self);
  g_autofree gint64 *values = g_new (gint64, self->n_points);

  for (BallastAccount account = { 0 }; ballast_account_next (&account, charges);)
    {
      ballast_account_get_values (account, self, values);
      if (!has_risen (values, self->n_points, least))
        for (guint i = 0; i < account.n_charges; i++)
          return_to_class (self, (BallastCharge *) &account.charges[i]);
    }

  g_array_sort (charges, compare_charges);
  return charges;
}

GArray *
ballast_account_list_gains (BallastAccount account, const BallastSites *sites)
{
  const BallastDraftNode *nodes = sites->tree.nodes;
  g_autofree guint8 *is_inside = g_new0 (guint8, sites->tree.n_nodes);
  g_autoptr (GArray) grown = g_array_new (FALSE, FALSE, sizeof (guint32));
  GArray *gains = g_array_new (FALSE, FALSE, sizeof (guint32));
  gint64 most = 0;

  for (guint i = 0; i < account.n_charges; i++)
    is_inside[nodes[account.charges[i].site].parent] = TRUE;

  for (guint32 site = 1; site < sites->tree.n_nodes; site++)
    if (is_inside[nodes[site].parent] && ballast_sites_get_kind (sites, site) <= BALLAST_SITE_PLAIN)
      {
        most = MAX (most, ballast_sites_get_gained (sites, site));
        g_array_append_val (grown, site);
      }

  for (guint i = 0; i < grown->len && most > 1; i++)
    if (ballast_sites_get_gained (sites, g_array_index (grown, guint32, i)) * FEW >= most)
      g_array_append_vals (gains, &g_array_index (grown, guint32, i), 1);

  return gains;
}

/* Rather the program's objects than strings or storage. Pieces of strings are not worth a count. */
static guint32
find_entries (BallastAccount account, const BallastSites *sites)
{
  g_autoptr (GArray) gains = ballast_account_list_gains (account, sites);
  guint32 found = BALLAST_NODE_ROOT;

  for (guint i = 0; i < gains->len; i++)
    {
      guint32 site = g_array_index (gains, guint32, i);
      const char *name = ballast_sites_spell (sites, site);

      if (!ballast_is_runtime_class (name) && !ballast_is_string_class (name))
        return site;
      if (found == BALLAST_NODE_ROOT && !g_str_equal (name, "(concatenated string)"))
        found = site;
    }

  return found;
}

/* The way to a field may differ between captures, so its entries may have had several sites. */
static BallastStringId
count_entries (BallastAccount account, const BallastSites *sites, gint64 *changes)
{
  const BallastDraftNode *nodes = sites->tree.nodes;
  BallastDraftNode entries = nodes[find_entries (account, sites)];

  for (guint32 site = 1; site < sites->tree.n_nodes; site++)
    if (nodes[site].label.name == entries.label.name &&
        nodes[nodes[site].parent].label.name == nodes[entries.parent].label.name)
      ballast_history_add_changes (get_counts (sites, site), changes);

  return entries.label.name;
}

BallastStringId
ballast_account_count (BallastAccount account, const BallastSites *sites, gint64 *counts)
{
  BallastStringId counted = BALLAST_STRING_EMPTY;

  memset (counts, 0, sites->n_points * sizeof *counts);
  for (guint i = 0; i < account.n_charges; i++)
    if (account.charges[i].site == account.charges[i].blamed)
      {
        ballast_history_add_changes (get_counts (sites, account.charges[i].site), counts);
        counted = account.charges->name;
      }

  if (counted == BALLAST_STRING_EMPTY)
    counted = count_entries (account, sites, counts);

  ballast_changes_to_values (counts, sites->n_points);
  return counted;
}
