/* Tarjan's strongly connected components, with the search's stack in an array. */

#include "model/graph/ballast-components.h"

typedef struct
{
  BallastObjectId object;
  guint32 next_edge;
  guint32 lowest; /* the earliest open object that it is known to reach */
} Visit;

typedef struct
{
  const BallastGraph *graph;
  BallastComponents *components;
  BALLAST_ARRAY (Visit) visits;

  /* Objects that were met and have no component yet; and by object, its place there plus 1. */
  BALLAST_ARRAY (BallastObjectId) open;
  guint32 *places;

  /* By component. */
  guint32 *last_holder;
  guint8 *n_holders; /* stops at 2 */
} Search;

static gboolean
begin_visit (Search *self, BallastObjectId object)
{
  Visit visit = { object, self->graph->held.starts[object], self->open.len + 1 };

  self->places[object] = visit.lowest;
  self->components->of_object[object] = BALLAST_NONE;
  return ballast_array_append (&self->open, object) && ballast_array_append (&self->visits, visit);
}

static gboolean
add_edges (Search *self, guint32 component, BallastObjectId member)
{
  BALLAST_FOR_EACH_EDGE (edge, &self->graph->held, member)
    {
      guint32 target = self->components->of_object[edge->object];

      if (target == component || self->last_holder[target] == component)
        continue;

      self->last_holder[target] = component;
      self->n_holders[target] = MIN (self->n_holders[target] + 1, 2);
      if (!ballast_array_append (&self->components->held, target))
        return FALSE;
    }

  return TRUE;
}

/* Makes a component of the open objects from @first on. */
static gboolean
close_component (Search *self, guint32 first)
{
  BallastComponents *components = self->components;
  guint32 component = components->sizes.len;
  gint64 size = 0;

  for (guint32 i = first; i < self->open.len; i++)
    {
      components->of_object[self->open.items[i]] = component;
      size += self->graph->objects[self->open.items[i]].size;
    }
  for (guint32 i = first; i < self->open.len; i++)
    if (!add_edges (self, component, self->open.items[i]))
      return FALSE;

  self->open.len = first;
  return ballast_array_append (&components->sizes, size) &&
         ballast_array_append (&components->starts, components->held.len);
}

/* Follows one edge of the latest visit, or ends it. */
static gboolean
step (Search *self)
{
  const BallastAdjacency *held = &self->graph->held;
  Visit *visit = &self->visits.items[self->visits.len - 1];

  if (visit->next_edge < held->starts[visit->object + 1])
    {
      BallastObjectId target = held->edges[visit->next_edge++].object;

      if (self->places[target] == 0)
        return begin_visit (self, target);
      if (self->components->of_object[target] == BALLAST_NONE)
        visit->lowest = MIN (visit->lowest, self->places[target]);
      return TRUE;
    }

  self->visits.len--;
  if (visit->lowest == self->places[visit->object])
    return close_component (self, visit->lowest - 1);

  visit[-1].lowest = MIN (visit[-1].lowest, visit->lowest);
  return TRUE;
}

static void
fold_trees (BallastComponents *self, const guint8 *n_holders)
{
  guint32 *starts = self->starts.items;
  guint32 next = 0, n_kept = 0;

  for (guint32 component = 0; component < self->sizes.len; component++)
    {
      for (; next < starts[component + 1]; next++)
        {
          guint32 target = self->held.items[next];

          if (n_holders[target] == 1 && starts[target] == starts[target + 1])
            self->sizes.items[component] += self->sizes.items[target];
          else
            self->held.items[n_kept++] = target;
        }
      starts[component + 1] = n_kept;
    }

  self->held.len = n_kept;
}

gboolean
ballast_components_find (BallastComponents *self, const BallastGraph *graph)
{
  g_autofree guint32 *places = ballast_try_new0 (guint32, graph->n_objects);
  g_autofree guint32 *last_holder = ballast_try_new0 (guint32, graph->n_objects);
  g_autofree guint8 *n_holders = ballast_try_new0 (guint8, graph->n_objects);
  Search search = { .graph = graph,
                    .components = self,
                    .places = places,
                    .last_holder = last_holder,
                    .n_holders = n_holders };
  gboolean fits;

  self->of_object = ballast_try_new (guint32, graph->n_objects);
  fits = places != NULL && last_holder != NULL && n_holders != NULL && self->of_object != NULL &&
         ballast_array_append (&self->starts, 0) && begin_visit (&search, BALLAST_OBJECT_ROOT);
  while (fits && search.visits.len > 0)
    fits = step (&search);

  g_free (search.visits.items);
  g_free (search.open.items);
  if (fits)
    fold_trees (self, n_holders);

  return fits;
}

void
ballast_components_clear (BallastComponents *self)
{
  g_free (self->of_object);
  g_free (self->sizes.items);
  g_free (self->starts.items);
  g_free (self->held.items);
  *self = (BallastComponents){ 0 };
}
