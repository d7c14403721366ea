#include "model/graph/ballast-neighbourhood.h"

#include "model/base/ballast-veil.h"
#include "model/graph/ballast-keys.h"

#include "model/graph/ballast-cycles.h"

/* BALLAST_NONE for the middle of a long list. */
static guint32
find_slot (const BallastNeighbours *self, guint32 index)
{
  if (index < BALLAST_NEIGHBOURS_KEPT || self->length <= G_N_ELEMENTS (self->kept))
    return index;

  return self->length - index <= BALLAST_NEIGHBOURS_KEPT
             ? (guint32) G_N_ELEMENTS (self->kept) - (self->length - index)
             : BALLAST_NONE;
}

const BallastNeighbour *
ballast_neighbours_get (const BallastNeighbours *self, guint32 index)
{
  g_assert (index < self->length && find_slot (self, index) != BALLAST_NONE);

  return &self->kept[find_slot (self, index)];
}

static gboolean
dominates (BallastGraph *graph, BallastObjectId owner, BallastObjectId object)
{
  const BallastObjectId *dominators = ballast_graph_get_dominators (graph);

  while (object != BALLAST_OBJECT_ROOT && dominators[object] != owner)
    object = dominators[object];

  return object != BALLAST_OBJECT_ROOT;
}

static void
put (BallastNeighbourhood *self,
     const BallastOwners *owners,
     BallastNeighbours *list,
     guint32 index,
     BallastLink link)
{
  BallastGraph *graph = ballast_capture_get_graph (self->capture);
  BallastObjectId object = link.edge.object;
  guint32 slot = find_slot (list, index), n_holders;
  const BallastEdge *holders;

  if (slot == BALLAST_NONE)
    return;

  holders = ballast_graph_get_holders (graph, object, &n_holders);
  list->kept[slot] = (BallastNeighbour){
    object,
    link.edge.label,
    link.n_references,
    (n_holders > 0 && holders[0].object == BALLAST_OBJECT_ROOT ? BALLAST_NEIGHBOUR_ROOT : 0) |
        (dominates (graph, object, self->centre) ? BALLAST_NEIGHBOUR_DOMINATOR : 0) |
        (dominates (graph, self->centre, object) ? BALLAST_NEIGHBOUR_RETAINED : 0) |
        (owners->in_cycle[object] ? BALLAST_NEIGHBOUR_IN_CYCLE : 0),
    ballast_graph_get_retained (graph)[object],
  };
}

static void
put_steps (BallastNeighbourhood *self,
           const BallastOwners *owners,
           BallastNeighbours *list,
           const GArray *steps,
           guint32 length)
{
  list->length = length;
  for (guint32 i = 0; i < length; i++)
    put (self, owners, list, i, (BallastLink){ g_array_index (steps, BallastEdge, i), 1 });
}

/* Without the link to @on_cycle, unless it has more references than the cycle shows. A block that
 * holds itself is shown once, among the held.
 */
static void
put_links (BallastNeighbourhood *self,
           const BallastOwners *owners,
           BallastNeighbours *list,
           GArray *links,
           BallastObjectId on_cycle)
{
  for (guint32 i = links->len; i-- > 0;)
    {
      BallastLink link = g_array_index (links, BallastLink, i);

      if ((link.edge.object == on_cycle && link.n_references == 1) ||
          (link.edge.object == self->centre && list == &self->holders))
        g_array_remove_index (links, i);
    }

  list->length = links->len;
  for (guint32 i = 0; i < links->len; i++)
    put (self, owners, list, i, g_array_index (links, BallastLink, i));
}

BallastNeighbourhood *
ballast_neighbourhood_new (BallastCapture *capture, BallastObjectId object)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  BallastObjectId first = BALLAST_NONE, last = BALLAST_NONE;
  g_autoptr (BallastOwners) owners = NULL;
  BallastNeighbourhood *self;

  if (graph == NULL || object == BALLAST_OBJECT_ROOT || object >= graph->n_objects)
    return NULL;

  owners = ballast_owners_new (capture, object);
  self = g_atomic_rc_box_new0 (BallastNeighbourhood);
  self->capture = g_object_ref (capture);
  self->centre = object;
  self->has_leaked_roots = ballast_capture_has_leaked_roots (capture);
  self->cycle_length = owners->cycle->len;
  if (self->cycle_length > 0)
    {
      const BallastEdge *steps = (gconstpointer) owners->cycle->data;

      self->closing_label = steps[owners->closing].label;
      self->junction = owners->junction;
      self->closing_field = ballast_owners_dup_closing_field (owners, capture);
      first = steps[0].object;
      if (steps[owners->closing].object == object && owners->closing > 0)
        last = steps[owners->closing - 1].object;
    }

  put_steps (self, owners, &self->path, owners->path, owners->path->len);
  put_steps (self, owners, &self->loop, owners->cycle, owners->closing);
  put_links (self, owners, &self->holders, owners->holders, last);
  put_links (self, owners, &self->held, owners->held, first);
  return self;
}

gboolean
ballast_neighbourhood_hides (const BallastNeighbourhood *self, BallastStringId label)
{
  return self->hides_data && ballast_capture_is_key (self->capture, label);
}

BallastNeighbourhood *
ballast_neighbourhood_dup_veiled (const BallastNeighbourhood *self)
{
  BallastNeighbourhood *copy = g_atomic_rc_box_dup (sizeof *self, (BallastNeighbourhood *) self);

  g_object_ref (copy->capture);
  copy->hides_data = TRUE;
  copy->closing_field = g_strdup (
      ballast_neighbourhood_hides (copy, self->closing_label) ? BALLAST_KEY : self->closing_field);
  return copy;
}

BallastNeighbourhood *
ballast_neighbourhood_ref (const BallastNeighbourhood *self)
{
  return g_atomic_rc_box_acquire ((BallastNeighbourhood *) self);
}

static void
clear (gpointer data)
{
  BallastNeighbourhood *self = data;

  g_object_unref (self->capture);
  g_free (self->closing_field);
}

void
ballast_neighbourhood_unref (BallastNeighbourhood *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* What has no bytes of its own, such as V8's "(GC roots)", only groups others. */
static gboolean
is_better_start (BallastGraph *graph, BallastObjectId object, BallastObjectId best)
{
  const gint64 *retained = ballast_graph_get_retained (graph);

  if ((graph->objects[object].size > 0) != (graph->objects[best].size > 0))
    return graph->objects[object].size > 0;

  return retained[object] > retained[best];
}

BallastObjectId
ballast_neighbourhood_suggest (BallastCapture *capture)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  BallastObjectId best = BALLAST_NONE;

  if (graph != NULL && ballast_capture_has_leaked_roots (capture))
    best = ballast_count_cycles (capture, 0, 0).largest;
  if (graph == NULL || best != BALLAST_NONE)
    return best;

  for (BallastObjectId object = 1; object < graph->n_objects; object++)
    if (best == BALLAST_NONE || is_better_start (graph, object, best))
      best = object;

  return best;
}
