/* Usage: the bytes that a component reaches. Walking from each one is quadratic when many
 * share something big, so the walks share their work.
 *
 * A hub is a component that is costly to walk. The hubs that a component leads to are marked
 * first, costliest first, and its own walk stops at what is marked. A set of marks is a node in
 * a tree, made from its parent's by one more walk:
 *
 *     nothing ── A ─┬─ x            x and y hold the hub A
 *                   ├─ y
 *                   └─ A+B ─┬─ p    p and q hold the hubs A and B
 *                           └─ q
 *
 * One sweep over that tree, unmarking on the way back, gives every usage. The choice of hubs
 * affects only its speed. No method is fast on every graph, so nobody waits for the sweep: a
 * question that it has not yet answered gets a plain walk, and moves it on by as much work.
 */

#include "model/graph/ballast-usage.h"
#include "model/base/ballast-index.h"
#include "model/graph/ballast-components.h"

#define HUB_COST 32
#define MAX_HUBS 8

/* The first sets are the components' own reaches, under the same numbers. The
 * empty set follows, and then the unions of hubs.
 */
typedef struct
{
  gint64 bytes; /* BALLAST_UNKNOWN until walked */
  guint32 parent;
  guint32 start;       /* the component that it adds */
  guint32 first_child; /* the next to sweep */
  guint32 next_sibling;
} Set;

typedef struct
{
  guint8 *is_marked;
  guint32 *trail; /* the marked components, in order */
  guint32 n_marked;
  gint64 work;
} Walker;

struct _BallastUsage
{
  BallastComponents components;
  BALLAST_ARRAY (Set) sets;
  guint32 empty_set;

  Walker plain;
  Walker sweep;
  guint32 swept_set;    /* what the sweep has marked */
  guint32 *n_inherited; /* by set: the marks that its parent has */
};

/* Estimates in edges, by component. */
typedef struct
{
  guint32 whole;
  guint32 beyond_hubs;
} Cost;

typedef struct
{
  BallastUsage *usage;
  Cost *costs;
  BallastIndex unions;
} Planner;

/* Costliest first. */
typedef struct
{
  guint32 items[MAX_HUBS];
  guint len;
  gboolean is_partial;
} Hubs;

/* On a tie the higher number goes first, since it may reach the other. */
static guint64
get_rank (const Planner *self, guint32 hub)
{
  return (guint64) self->costs[hub].whole << 32 | hub;
}

static void
insert_hub (const Planner *self, Hubs *hubs, guint32 hub)
{
  guint place = 0;

  while (place < hubs->len && get_rank (self, hubs->items[place]) > get_rank (self, hub))
    place++;
  if (place < hubs->len && hubs->items[place] == hub)
    return;

  if (hubs->len < MAX_HUBS)
    hubs->len++;
  else
    hubs->is_partial = TRUE;

  for (guint i = hubs->len - 1; i > place; i--)
    hubs->items[i] = hubs->items[i - 1];
  if (place < hubs->len)
    hubs->items[place] = hub;
}

static void
insert_hubs_of (const Planner *self, Hubs *hubs, guint32 component)
{
  const Set *sets = self->usage->sets.items;
  guint32 set = sets[component].parent;

  for (; set > self->usage->empty_set; set = sets[set].parent)
    insert_hub (self, hubs, sets[set].start);
  if (set != self->usage->empty_set)
    insert_hub (self, hubs, set);
}

static inline gboolean
set_equal (gconstpointer sets, guint32 row, gconstpointer key)
{
  const Set *set = (const Set *) sets + row, *wanted = key;

  return set->parent == wanted->parent && set->start == wanted->start;
}

/* BALLAST_NONE when out of memory. */
static guint32
intern_union (Planner *self, const Hubs *hubs)
{
  BallastUsage *usage = self->usage;
  guint32 set = hubs->len > 0 ? hubs->items[0] : usage->empty_set;

  for (guint i = 1; i < hubs->len; i++)
    {
      Set wanted = { .parent = set, .start = hubs->items[i] };
      guint32 hash = ballast_index_hash_pair (wanted.parent, wanted.start);

      set = ballast_index_find (&self->unions, hash, set_equal, usage->sets.items, &wanted);
      if (set != BALLAST_NONE)
        continue;

      set = usage->sets.len;
      if (!ballast_array_append (&usage->sets, wanted) ||
          !ballast_index_insert (&self->unions, hash, set))
        return BALLAST_NONE;
    }

  return set;
}

static gboolean
plan_component (Planner *self, guint32 component)
{
  const BallastComponents *components = &self->usage->components;
  guint64 beyond_hubs = 0, whole;
  Hubs hubs = { 0 };
  guint32 parent;

  for (guint32 i = components->starts.items[component]; i < components->starts.items[component + 1];
       i++)
    {
      guint32 held = components->held.items[i];

      beyond_hubs++;
      if (self->costs[held].beyond_hubs >= HUB_COST)
        insert_hub (self, &hubs, held);
      else
        {
          beyond_hubs += self->costs[held].beyond_hubs;
          insert_hubs_of (self, &hubs, held);
        }
    }

  /* Hubs overlap, so this can only be too high. */
  whole = beyond_hubs;
  for (guint i = 0; i < hubs.len; i++)
    whole += self->costs[hubs.items[i]].whole;

  self->costs[component] = (Cost){ MIN (whole, components->held.len),
                                   hubs.is_partial ? HUB_COST : MIN (beyond_hubs, HUB_COST) };
  parent = intern_union (self, &hubs);
  self->usage->sets.items[component] = (Set){ .parent = parent, .start = component };
  return parent != BALLAST_NONE;
}

static gboolean
plan_sets (BallastUsage *self)
{
  guint32 n_components = self->components.sizes.len;
  g_autofree Cost *costs = ballast_try_new0 (Cost, n_components);
  Planner planner = { self, costs };
  gboolean fits = costs != NULL && ballast_array_reserve (&self->sets, n_components + 1);

  self->empty_set = self->swept_set = n_components;
  self->sets.len = n_components + 1;
  for (guint32 component = 0; fits && component < n_components; component++)
    fits = plan_component (&planner, component);

  ballast_index_clear (&planner.unions);
  return fits;
}

static void
link_sets (BallastUsage *self)
{
  const guint32 *starts = self->components.starts.items;
  Set *sets = self->sets.items;

  for (guint32 set = 0; set < self->sets.len; set++)
    sets[set].first_child = BALLAST_NONE;

  sets[self->empty_set].bytes = 0;
  for (guint32 set = 0; set < self->sets.len; set++)
    if (set < self->empty_set && starts[set] == starts[set + 1])
      sets[set].bytes = self->components.sizes.items[set];
    else if (set != self->empty_set)
      {
        sets[set].bytes = BALLAST_UNKNOWN;
        sets[set].next_sibling = sets[sets[set].parent].first_child;
        sets[sets[set].parent].first_child = set;
      }
}

static gboolean
walker_init (Walker *self, guint32 n_components)
{
  self->is_marked = ballast_try_new0 (guint8, n_components);
  self->trail = ballast_try_new (guint32, n_components);
  return self->is_marked != NULL && self->trail != NULL;
}

static void
walker_clear (Walker *self)
{
  g_free (self->is_marked);
  g_free (self->trail);
}

static inline void
walker_mark (Walker *self, guint32 component)
{
  self->work++;
  if (!self->is_marked[component])
    {
      self->is_marked[component] = TRUE;
      self->trail[self->n_marked++] = component;
    }
}

/* Marks all that @start reaches, and gives the bytes of what was not marked before. */
static gint64
walker_walk (Walker *self, const BallastComponents *components, guint32 start)
{
  const guint32 *starts = components->starts.items;
  guint32 next = self->n_marked;
  gint64 bytes = 0;

  walker_mark (self, start);
  for (; next < self->n_marked; next++)
    {
      guint32 component = self->trail[next];

      bytes += components->sizes.items[component];
      for (guint32 i = starts[component]; i < starts[component + 1]; i++)
        walker_mark (self, components->held.items[i]);
    }

  return bytes;
}

static void
walker_rewind (Walker *self, guint32 n_marked)
{
  while (self->n_marked > n_marked)
    self->is_marked[self->trail[--self->n_marked]] = FALSE;
}

/* Enters the next child of the swept set, or leaves it. FALSE when the sweep is over. */
static gboolean
sweep_one (BallastUsage *self)
{
  Set *sets = self->sets.items, *swept = &sets[self->swept_set];
  guint32 child = swept->first_child;

  if (child != BALLAST_NONE)
    {
      swept->first_child = sets[child].next_sibling;
      self->n_inherited[child] = self->sweep.n_marked;
      sets[child].bytes =
          swept->bytes + walker_walk (&self->sweep, &self->components, sets[child].start);
      self->swept_set = child;
      return TRUE;
    }
  if (self->swept_set == self->empty_set)
    return FALSE;

  walker_rewind (&self->sweep, self->n_inherited[self->swept_set]);
  self->swept_set = swept->parent;
  return TRUE;
}

gboolean
ballast_graph_plan_usage (BallastGraph *graph)
{
  BallastUsage *self = g_new0 (BallastUsage, 1);

  if (ballast_components_find (&self->components, graph) && plan_sets (self) &&
      walker_init (&self->plain, self->components.sizes.len) &&
      walker_init (&self->sweep, self->components.sizes.len))
    self->n_inherited = ballast_try_new (guint32, self->sets.len);

  if (self->n_inherited == NULL)
    {
      ballast_usage_free (self);
      return FALSE;
    }

  link_sets (self);
  graph->usage = self;

  return TRUE;
}

void
ballast_usage_free (BallastUsage *self)
{
  ballast_components_clear (&self->components);
  walker_clear (&self->plain);
  walker_clear (&self->sweep);
  g_free (self->sets.items);
  g_free (self->n_inherited);
  g_free (self);
}

gint64
ballast_usage_get (BallastUsage *self, BallastObjectId object)
{
  Set *set = &self->sets.items[self->components.of_object[object]];

  while (set->bytes == BALLAST_UNKNOWN && self->sweep.work < self->plain.work && sweep_one (self))
    continue;

  if (set->bytes == BALLAST_UNKNOWN)
    {
      set->bytes = walker_walk (&self->plain, &self->components, set->start);
      walker_rewind (&self->plain, 0);
    }

  return set->bytes;
}
