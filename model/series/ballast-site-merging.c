#include "model/series/ballast-site-merging.h"

#include "model/code/ballast-code-signs.h"

#define MAX_LEADS 64 /* a bit for each */
#define MAX_CLIMB 64

/* Of a name's growth, what must come through one caller for it not to split. */
#define NEARLY_ALL 0.9

/* Of what a frame holds, what must be growing for the frame to be the leak. */
#define MOST 0.75

/* Two names under one frame may be two leaks. More, or two far below it, are parts of one thing. */
#define MANY_PARTS 3
#define FAR_BELOW 3

/* A program is large enough to have layers if a leak has so many callers. */
#define DEEP 6

/* A smaller share of a name's growth does not steer its climb. */
#define TRIFLE 0.001

/* A growing name. */
typedef struct
{
  const BallastCharge *charges;
  guint n_charges;
  const BallastCharge *heaviest;
  double growth;
} Lead;

/* How far one of a lead's charges has climbed. */
typedef struct
{
  guint32 at, next;
  double growth;
} Climber;

typedef struct
{
  double held, held_by_growing;
  guint64 leads;
  BallastStringId takes; /* a name whose charges below this go to it; BALLAST_NONE for all */
} Subtree;

typedef struct
{
  const BallastSites *sites;
  const BallastOwnCode *own_code;
  const guint32 *callers;
  const guint32 *callers_of;
  GArray *leads;
  Subtree *subtrees;
} Merger;

static BallastStringId
get_name (const Merger *self, guint32 site)
{
  return self->sites->tree.nodes[site].label.name;
}

static int
compare_leads (gconstpointer a, gconstpointer b)
{
  return BALLAST_COMPARE (((const Lead *) b)->growth, ((const Lead *) a)->growth);
}

static void
list_leads (Merger *self, GArray *charges)
{
  for (BallastCharge *charge = (BallastCharge *) charges->data, *end = charge + charges->len;
       charge < end;)
    {
      Lead lead = { charge, .heaviest = charge };

      for (; charge < end && charge->name == lead.charges->name; charge++, lead.n_charges++)
        {
          lead.growth += MAX (ballast_charge_get_own_growth (charge), 0);
          if (ballast_charge_get_own_growth (charge) >
              ballast_charge_get_own_growth (lead.heaviest))
            lead.heaviest = charge;
        }
      if (lead.charges->grows && lead.growth > 0)
        g_array_append_val (self->leads, lead);
    }

  g_array_sort (self->leads, compare_leads);
  g_array_set_size (self->leads, MIN (self->leads->len, MAX_LEADS));
}

static void
sum_subtrees (Merger *self, const GArray *charges)
{
  for (guint i = 0; i < charges->len; i++)
    {
      const BallastCharge *charge = &g_array_index (charges, BallastCharge, i);
      double held = (double) ballast_sites_get_history (self->sites, charge->site)->latest;

      self->subtrees[charge->blamed].held += held;
      self->subtrees[charge->blamed].held_by_growing +=
          charge->grows && charge->growth > 0 ? held : 0;
    }

  for (guint i = 0; i < self->leads->len; i++)
    {
      const Lead *lead = &g_array_index (self->leads, Lead, i);

      for (guint j = 0; j < lead->n_charges; j++)
        if (ballast_charge_get_own_growth (&lead->charges[j]) > 0)
          self->subtrees[lead->charges[j].blamed].leads |= (guint64) 1 << i;
    }

  for (guint32 site = self->sites->tree.n_nodes - 1; site > 0; site--)
    {
      Subtree *above = &self->subtrees[self->sites->tree.nodes[site].parent];

      above->held += self->subtrees[site].held;
      above->held_by_growing += self->subtrees[site].held_by_growing;
      above->leads |= self->subtrees[site].leads;
    }
}

/* Moves those that can to their nearest caller called @name, if they are nearly all. */
static gboolean
step_up (const Merger *self, GArray *climbers, BallastStringId name)
{
  double all = 0, through = 0;

  for (Climber *climber = (Climber *) climbers->data;
       climber < (Climber *) climbers->data + climbers->len; climber++)
    {
      climber->next = self->callers[climber->at];
      for (guint i = 0; i < MAX_CLIMB && get_name (self, climber->next) != name; i++)
        climber->next = self->callers[climber->next];

      all += climber->growth;
      through += get_name (self, climber->next) == name ? climber->growth : 0;
    }

  for (guint i = 0; i < climbers->len && through >= NEARLY_ALL * all; i++)
    if (get_name (self, g_array_index (climbers, Climber, i).next) == name)
      g_array_index (climbers, Climber, i).at = g_array_index (climbers, Climber, i).next;

  return through >= NEARLY_ALL * all;
}

static Subtree
sum_at (const Merger *self, const GArray *climbers, BallastStringId name)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Subtree sum = { 0 };

  for (guint i = 0; i < climbers->len; i++)
    {
      guint32 at = g_array_index (climbers, Climber, i).at;

      if (get_name (self, at) == name && g_hash_table_add (seen, GUINT_TO_POINTER (at)))
        {
          sum.held += self->subtrees[at].held;
          sum.held_by_growing += self->subtrees[at].held_by_growing;
          sum.leads |= self->subtrees[at].leads;
        }
    }

  return sum;
}

static gboolean
is_lead (const Merger *self, BallastStringId name)
{
  for (guint i = 0; i < self->leads->len; i++)
    if (g_array_index (self->leads, Lead, i).charges->name == name)
      return TRUE;

  return FALSE;
}

static void
mark (Merger *self, const GArray *climbers, BallastStringId name, BallastStringId takes)
{
  for (guint i = 0; i < climbers->len; i++)
    {
      guint32 at = g_array_index (climbers, Climber, i).at;
      Subtree *subtree = &self->subtrees[at];

      if (get_name (self, at) == name)
        subtree->takes = subtree->takes == BALLAST_STRING_EMPTY || subtree->takes == takes
                             ? takes
                             : BALLAST_NONE;
    }
}

static gboolean
share_prefix (const char *a, const char *b)
{
  gsize length = ballast_function_measure_prefix (a);

  return length > 0 && a[length] != ':' && length == ballast_function_measure_prefix (b) &&
         strncmp (a, b, length) == 0 && !g_str_equal (a, b);
}

/* With no boundary between modules, a library shows as a layer of C functions with one prefix.
 * Gives the frame that calls into the outermost such layer, or the root.
 */
static guint32
find_client (const Merger *self, const BallastCharge *charge)
{
  const BallastDraftNode *nodes = self->sites->tree.nodes;
  guint32 client = BALLAST_NODE_ROOT, at = charge->blamed;
  guint depth = 0, n_layers = 0;

  for (guint32 site = charge->site; site != charge->blamed; site = nodes[site].parent)
    if (nodes[site].parent == charge->blamed &&
        nodes[site].label.detail != nodes[at].label.detail &&
        ballast_read_allocator_sign (ballast_sites_spell (self->sites, site), "") !=
            BALLAST_IS_ALLOCATOR)
      return BALLAST_NODE_ROOT;

  for (; at != BALLAST_NODE_ROOT && depth < MAX_CLIMB; at = self->callers[at], depth++)
    if (depth > 0 &&
        share_prefix (ballast_sites_spell (self->sites, charge->blamed),
                      ballast_sites_spell (self->sites, at)) &&
        !ballast_own_code_is_beside_main (self->own_code, ballast_sites_spell (self->sites, at)))
      {
        client = self->callers[at];
        n_layers = depth;
      }

  return n_layers >= 2 || depth > DEEP + n_layers ? client : BALLAST_NODE_ROOT;
}

/* Climbs through the frames that nearly all of its growth has in common. While the growth is most
 * of what they hold, it marks each at which it gains parts. A caller that grows itself, or calls
 * into the library that it lies in, takes it in any case.
 */
static void
climb (Merger *self, const Lead *lead)
{
  g_autoptr (GArray) climbers = g_array_new (FALSE, FALSE, sizeof (Climber));
  guint32 client = find_client (self, lead->heaviest), site = self->callers[lead->heaviest->blamed];
  gboolean is_most = TRUE;
  guint n_parts = 1;

  for (const BallastCharge *charge = lead->charges; charge < lead->charges + lead->n_charges;
       charge++)
    if (charge == lead->heaviest || ballast_charge_get_own_growth (charge) >= TRIFLE * lead->growth)
      g_array_append_vals (climbers,
                           &(Climber){ charge->blamed, .growth = (double) charge->growth }, 1);

  for (guint depth = 1; depth <= MAX_CLIMB && site != BALLAST_NODE_ROOT &&
                        !ballast_function_is_entry (ballast_sites_spell (self->sites, site));
       depth++, site = self->callers[site])
    {
      BallastStringId name = get_name (self, site);
      Subtree sum;
      guint n_here;

      if (!step_up (self, climbers, name))
        continue;

      sum = sum_at (self, climbers, name);
      n_here = (guint) __builtin_popcountll (sum.leads);
      if (site == client || (is_most && is_lead (self, name)))
        mark (self, climbers, name, lead->charges->name);

      /* The program's helper around the library, if this caller is the only one that leaks. */
      if (site == client && self->callers_of[name] == BALLAST_NONE)
        client = self->callers[site];

      is_most &= sum.held_by_growing >= MOST * sum.held;
      if (is_most && n_here > n_parts &&
          (n_here - n_parts + 1 >= MANY_PARTS || (n_parts == 1 && depth >= FAR_BELOW)))
        mark (self, climbers, name, BALLAST_NONE);
      n_parts = n_here;
    }
}

static gboolean
move_to_marks (const Merger *self, BallastCharge *charge)
{
  guint32 above = self->callers[charge->blamed], before = charge->blamed;
  BallastStringId own_name = charge->name;

  for (guint depth = 0; above != BALLAST_NODE_ROOT && depth < MAX_CLIMB;
       depth++, above = self->callers[above])
    if (self->subtrees[above].takes == BALLAST_NONE ||
        self->subtrees[above].takes == charge->name || self->subtrees[above].takes == own_name)
      {
        charge->blamed = above;
        charge->name = get_name (self, above);
      }

  return charge->blamed != before;
}

gboolean
ballast_sites_merge_growth (const BallastSites *sites,
                            const BallastOwnCode *own_code,
                            const guint32 *callers,
                            const guint32 *callers_of,
                            GArray *charges)
{
  g_autoptr (GArray) leads = g_array_new (FALSE, FALSE, sizeof (Lead));
  g_autofree Subtree *subtrees = NULL;
  Merger self = { sites, own_code, callers, callers_of, leads };
  gboolean has_moved = FALSE;

  list_leads (&self, charges);
  if (leads->len == 0)
    return FALSE;

  subtrees = g_new0 (Subtree, sites->tree.n_nodes);
  self.subtrees = subtrees;
  sum_subtrees (&self, charges);
  for (guint i = 0; i < leads->len; i++)
    climb (&self, &g_array_index (leads, Lead, i));
  for (guint i = 0; i < charges->len; i++)
    has_moved |= move_to_marks (&self, &g_array_index (charges, BallastCharge, i));

  return has_moved;
}
