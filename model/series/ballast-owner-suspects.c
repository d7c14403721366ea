#include "model/series/ballast-ranker.h"

#include "model/code/ballast-code-signs.h"
#include "model/series/ballast-owner-blame.h"
#include "model/series/ballast-owner-path.h"
#include "model/series/ballast-site-owners.h"

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer data)
{
  const BallastObject *objects = data;

  return ballast_compare_keys (&objects[*(const BallastObjectId *) a].id,
                               &objects[*(const BallastObjectId *) b].id);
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

static gboolean
lies_in (const BallastSites *sites, BallastObjectId object, guint32 above)
{
  return sites->tree.nodes[sites->placed[object]].parent == above;
}

void
ballast_entry_choose_object (const BallastRanker *self, BallastEntry *entry, GArray *objects)
{
  const BallastSites *sites = self->sites;
  BallastGraph *graph = ballast_capture_get_graph (self->last);
  const BallastObjectId *holders = ballast_graph_get_nearest_holders (graph);
  gboolean is_field = ballast_sites_get_kind (sites, entry->blamed) == BALLAST_SITE_FIELD;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (BallastObjectId));

  for (guint i = 0; i < objects->len; i++)
    {
      BallastObjectId object = g_array_index (objects, BallastObjectId, i);

      if (is_field ? lies_in (sites, object, entry->blamed) : sites->placed[object] == entry->site)
        g_array_append_val (found, object);
    }
  if (found->len == 0)
    return;

  entry->object = choose_instance (graph->objects, found, CLAMP (entry->grown_share, 0, 1));
  if (!is_field)
    return;

  /* The field's own object is the one by which the others are reached. A string may be reached
   * from the table of strings instead.
   */
  for (guint i = 0; i < found->len; i++)
    {
      BallastObjectId object = g_array_index (found, BallastObjectId, i);
      const char *name = ballast_sites_spell (sites, sites->placed[object]);

      if (!lies_in (sites, holders[object], entry->blamed) && !ballast_is_string_class (name))
        entry->object = object;
    }
  for (BallastObjectId above = entry->object; above != BALLAST_OBJECT_ROOT; above = holders[above])
    if (lies_in (sites, above, entry->blamed) &&
        ballast_sites_get_kind (sites, sites->placed[above]) == BALLAST_SITE_PLAIN)
      entry->object = above;
}

/* A small object may be the leak of something far larger. */
static void
find_heaviest_follower (BallastTrend *self, const BallastRanker *ranker, const BallastEntry *entry)
{
  const BallastEntry *heaviest = entry;

  for (guint i = 0; i < ranker->entries->len; i++)
    {
      const BallastEntry *other = ranker->entries->pdata[i];

      if (ballast_entry_get_leader (other) == entry && other->growth > heaviest->growth)
        heaviest = other;
    }

  if (heaviest != entry && heaviest->tie == BALLAST_TIE_KEPT)
    {
      self->kept = ballast_entry_keep_name (ranker, heaviest);
      self->kept_growth = heaviest->growth;
    }
}

/* The class that stands for a field: of what it gained, or else the nearest on its path. */
static const char *
find_class_of_field (const BallastTrend *self, const BallastSites *sites, const BallastEntry *entry)
{
  g_autoptr (GArray) gains = ballast_account_list_gains (entry->account, sites);

  for (guint i = 0; i < gains->len; i++)
    {
      const char *name = ballast_sites_get_name (
          sites, sites->tree.nodes[g_array_index (gains, guint32, i)].label.name);

      if (!ballast_is_container (name) && !ballast_is_runtime_class (name))
        return name;
    }

  for (guint i = self->path != NULL ? self->path->len : 0; i-- > 0;)
    if (!ballast_is_container (g_array_index (self->path, BallastOwnerStep, i).class_name))
      return g_array_index (self->path, BallastOwnerStep, i).class_name;

  return NULL;
}

/* A field is known when its classes are, unless such a class is a leak of its own. What only
 * follows a suspect does not make it known.
 */
static void
list_merged (BallastTrend *self, const BallastRanker *ranker, const BallastEntry *entry)
{
  gboolean is_field = ballast_sites_get_kind (ranker->sites, entry->blamed) == BALLAST_SITE_FIELD;
  const char *class = is_field ? find_class_of_field (self, ranker->sites, entry) : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint i = 0; i < ranker->entries->len; i++)
    {
      const BallastEntry *other = ranker->entries->pdata[i];
      const char *name = ballast_entry_get_name (ranker, other);
      gboolean follows = other != entry && ballast_entry_get_leader (other) == entry;
      gboolean counts = is_field && other->explanation == entry && other->tie == BALLAST_TIE_KEPT;

      if (g_strcmp0 (name, class) == 0 && (other->is_suspect || counts))
        class = NULL;
      if (!follows)
        continue;

      g_ptr_array_insert (names, counts ? 0 : -1, g_strdup (name));
      self->n_slight += !counts;
    }

  if (class != NULL)
    g_ptr_array_insert (names, 0, g_strdup (class));
  if (names->len > 0)
    self->merged = (GStrv) g_ptr_array_free (g_steal_pointer (&names), FALSE);
}

void
ballast_trend_add_owners (BallastTrend *self,
                          const BallastRanker *ranker,
                          const BallastEntry *entry)
{

  GStringChunk *texts = ranker->series->texts;
  BallastStringId counted = ballast_account_count (entry->account, ranker->sites, ranker->values);

  if (counted != BALLAST_STRING_EMPTY)
    {
      self->instances = g_memdup2 (ranker->values, ranker->series->n_points * sizeof (gint64));
      self->instance_class =
          g_string_chunk_insert (texts, ballast_sites_get_name (ranker->sites, counted));
    }
  if (entry->object != BALLAST_OBJECT_ROOT)
    {
      self->path = ballast_owner_path_new (ranker->last, entry->object, FALSE, texts);
      self->brief_path = ballast_owner_path_new (ranker->last, entry->object, TRUE, texts);
    }

  self->tie = entry->tie;
  if (entry->explanation != NULL)
    self->leader = ballast_entry_keep_name (ranker, ballast_entry_get_leader (entry));
  if (!entry->is_suspect)
    return;

  self->counts_contents =
      ballast_sites_get_kind (ranker->sites, entry->blamed) != BALLAST_SITE_FIELD &&
      entry->account.n_charges > 1;
  self->grows_itself = entry->grows_itself;
  find_heaviest_follower (self, ranker, entry);
  list_merged (self, ranker, entry);
}
