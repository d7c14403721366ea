#include "model/series/ballast-site-owners.h"

#include <glib/gi18n.h>

#include "model/ballast-veil.h"
#include "model/code/ballast-code-signs.h"
#include "model/owners/ballast-keys.h"

/* Of a longer path, so many steps are kept at each end. */
#define PATH_END 24

/* Fields are told apart by a hash this small, since keys can be without number. */
#define N_FIELDS 251

typedef struct
{
  BallastStringId name;
  gboolean is_known;
  gboolean can_own;

  /* Most objects have the same owner as the last one of their class. */
  guint32 last_owner, last_site;
  guint32 last_field, as_owner;
} Class;

typedef struct
{
  BallastSites *sites;
  BallastCapture *capture;
  const BallastObject *objects;
  Class *classes; /* by the capture's string */
  guint8 *fields; /* by object: that by which its nearest holder has it */
} Placer;

gboolean
ballast_is_runtime_class (const char *class_name)
{
  return class_name[0] == '(' && !ballast_is_container (class_name);
}

static Class *
get_class (Placer *self, BallastObjectId object)
{
  BallastStringId id = self->objects[object].class_name;
  Class *class = &self->classes[id];

  if (!class->is_known)
    {
      const char *name = ballast_capture_get_string (self->capture, id);

      *class = (Class){ ballast_sites_intern (self->sites, BALLAST_NAME_OF_CLASS, name), TRUE,
                        !ballast_is_container (name), BALLAST_NONE };
    }

  return class;
}

static guint32
intern_site (Placer *self, guint32 parent, const Class *class, guint8 field)
{
  return ballast_draft_intern (&self->sites->tree, parent,
                               (BallastLabel){ class->name, field, BALLAST_LEVEL_OWNER });
}

static guint32
place (Placer *self, BallastObjectId object, BallastObjectId holder, guint32 holder_site)
{
  Class *class = get_class (self, object), *above = get_class (self, holder);
  guint32 owner = self->sites->tree.nodes[holder_site].parent;

  if (above->can_own && above->name != class->name &&
      !(self->objects[holder].flags & BALLAST_OBJECT_SYNTHETIC))
    {
      if (above->last_field != self->fields[object])
        above->as_owner = intern_site (self, BALLAST_NODE_ROOT, above, self->fields[object]);
      above->last_field = self->fields[object];
      owner = above->as_owner;
    }

  if (class->last_owner != owner)
    {
      class->last_owner = owner;
      class->last_site = intern_site (self, owner, class, 0);
    }

  return class->last_site;
}

/* Never 0. Indexes are all one field. */
static guint8
hash_field (const char *label)
{
  guint hash = 0;

  for (; *label != '\0'; label++)
    if (!g_ascii_isdigit (*label))
      hash = hash * 33 + (guchar) *label;

  return (guint8) (1 + hash % N_FIELDS);
}

static guint8 *
dup_fields (BallastCapture *capture)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  guint32 n_objects = ballast_graph_get_n_objects (graph), n_edges;
  const BallastObjectId *holders = ballast_graph_get_nearest_holders (graph);
  g_autofree guint8 *hashes =
      g_new0 (guint8, ballast_strings_get_n (ballast_capture_get_strings (capture)));
  guint8 *fields = g_new0 (guint8, n_objects);

  for (BallastObjectId holder = 0; holder < n_objects; holder++)
    for (const BallastEdge *edge = ballast_graph_get_held (graph, holder, &n_edges); n_edges-- > 0;
         edge++)
      if (holders[edge->object] == holder && fields[edge->object] == 0)
        {
          if (hashes[edge->label] == 0)
            hashes[edge->label] = hash_field (ballast_capture_get_string (capture, edge->label));
          fields[edge->object] = hashes[edge->label];
        }

  return fields;
}

/* The site of each object. */
static guint32 *
place_objects (BallastSites *sites, BallastCapture *capture)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  guint32 n_objects = ballast_graph_get_n_objects (graph);
  const BallastObjectId *holders = ballast_graph_get_nearest_holders (graph);
  g_autofree Class *classes =
      g_new0 (Class, ballast_strings_get_n (ballast_capture_get_strings (capture)));
  g_autofree BallastObjectId *pending = g_new (BallastObjectId, n_objects);
  g_autofree guint8 *fields = dup_fields (capture);
  Placer self = { sites, capture, ballast_graph_get_objects (graph), classes, fields };
  guint32 *placed = g_new0 (guint32, n_objects);

  for (BallastObjectId object = 1; object < n_objects; object++)
    {
      BallastObjectId above = object;
      guint32 n_pending = 0;

      for (; above != BALLAST_OBJECT_ROOT && placed[above] == 0; above = holders[above])
        pending[n_pending++] = above;
      for (; n_pending-- > 0; above = pending[n_pending])
        placed[pending[n_pending]] = place (&self, pending[n_pending], above, placed[above]);
    }

  return placed;
}

void
ballast_sites_add_objects (BallastSites *self, BallastCapture *capture, BallastUnit unit)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  const BallastObject *objects = ballast_graph_get_objects (graph);
  guint32 n_objects = ballast_graph_get_n_objects (graph);
  g_autofree guint32 *placed = place_objects (self, capture);

  for (BallastObjectId object = 1; object < n_objects; object++)
    self->tree.self[0][placed[object]] +=
        unit == BALLAST_UNIT_BYTES
            ? objects[object].size
            : (objects[object].flags & (BALLAST_OBJECT_UNCOUNTED | BALLAST_OBJECT_SYNTHETIC)) == 0;
}

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer data)
{
  const BallastObject *objects = data;
  guint64 first = objects[*(const BallastObjectId *) a].id;
  guint64 second = objects[*(const BallastObjectId *) b].id;

  return (first > second) - (first < second);
}

/* One that is most of the growth by itself, or else a middling one of the newest: the very
 * newest may be in honest use.
 */
static BallastObjectId
choose_instance (const BallastObject *objects, GArray *instances, double grown_share)
{
  BallastObjectId largest = g_array_index (instances, BallastObjectId, 0);
  double sum = 0;

  for (guint i = 0; i < instances->len; i++)
    {
      BallastObjectId object = g_array_index (instances, BallastObjectId, i);

      sum += (double) objects[object].size;
      if (objects[object].size > objects[largest].size)
        largest = object;
    }
  if ((double) objects[largest].size > sum * grown_share / 2 &&
      (double) objects[largest].size > 2 * sum / instances->len)
    return largest;

  g_array_sort_with_data (instances, compare_ids, (gpointer) objects);
  return g_array_index (instances, BallastObjectId,
                        instances->len - 1 - (guint) (instances->len * grown_share / 2));
}

static void
clear_step (gpointer data)
{
  BallastOwnerStep *step = data;

  g_free (step->id);
  g_free (step->class_name);
  g_free (step->label);
}

static GArray *
dup_path (BallastCapture *capture, BallastObjectId object)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  g_autoptr (GArray) edges = ballast_graph_dup_path (graph, object);
  GArray *path = g_array_new (FALSE, FALSE, sizeof (BallastOwnerStep));

  g_array_set_clear_func (path, clear_step);
  for (guint i = 0; i < edges->len; i++)
    {
      BallastEdge edge = g_array_index (edges, BallastEdge, i);
      BallastOwnerStep step;

      if (i == PATH_END && edges->len > 2 * PATH_END + 1)
        {
          step = (BallastOwnerStep){
            g_strdup (""),
            g_strdup_printf ("(%s more)", ballast_format_count (edges->len - 2 * PATH_END).text),
            g_strdup (""),
          };
          i = edges->len - PATH_END - 1;
        }
      else
        step = (BallastOwnerStep){
          ballast_object_dup_step (graph, ballast_capture_get_strings (capture), edge.object),
          g_strdup (ballast_capture_get_string (
              capture, ballast_graph_get_objects (graph)[edge.object].class_name)),
          g_strdup (ballast_capture_is_key (capture, edge.label)
                        ? BALLAST_KEY
                        : ballast_capture_get_string (capture, edge.label)),
        };
      g_array_append_val (path, step);
    }

  return path;
}

void
ballast_sites_find_paths (BallastSites *self,
                          BallastCapture *capture,
                          BallastPathQuery *queries,
                          guint n_queries)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  guint32 n_objects = ballast_graph_get_n_objects (graph);
  g_autofree guint32 *placed = place_objects (self, capture);
  g_autofree GArray **instances = g_new0 (GArray *, self->tree.n_nodes);

  for (guint i = 0; i < n_queries; i++)
    instances[queries[i].site] = g_array_new (FALSE, FALSE, sizeof (BallastObjectId));
  for (BallastObjectId object = 1; object < n_objects; object++)
    if (instances[placed[object]] != NULL)
      g_array_append_val (instances[placed[object]], object);

  for (guint i = 0; i < n_queries; i++)
    {
      g_autoptr (GArray) found = instances[queries[i].site];

      if (found->len > 0)
        queries[i].path =
            dup_path (capture, choose_instance (ballast_graph_get_objects (graph), found,
                                                CLAMP (queries[i].grown_share, 0, 1)));
    }
}
