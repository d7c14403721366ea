#include "model/series/ballast-followers.h"

#include <glib/gi18n.h>

#include "model/series/ballast-site-owners.h"

static void
find_paths (BallastRanker *self, GPtrArray *suspects, BallastCapture *last)
{
  g_autofree BallastPathQuery *queries = g_new0 (BallastPathQuery, suspects->len);

  for (guint i = 0; i < suspects->len; i++)
    queries[i] = (BallastPathQuery){ ((BallastEntry *) suspects->pdata[i])->site,
                                     ((BallastEntry *) suspects->pdata[i])->grown_share };

  ballast_sites_find_paths (self->sites, last, queries, suspects->len);
  for (guint i = 0; i < suspects->len; i++)
    ((BallastEntry *) suspects->pdata[i])->path = queries[i].path;
}

/* The reference by which the path of @entry last leaves an instance of @owner, or NULL. */
static const BallastOwnerStep *
find_step_from (const BallastRanker *self, const BallastEntry *entry, const BallastEntry *owner)
{
  const char *name = ballast_sites_get_last_name (self->sites, owner->account.charges->name);

  for (guint i = entry->path != NULL ? entry->path->len : 0; i-- > 1;)
    if (g_str_equal (g_array_index (entry->path, BallastOwnerStep, i - 1).class_name, name))
      return &g_array_index (entry->path, BallastOwnerStep, i);

  return NULL;
}

/* Whether @entry grows only because @other does: it lies under instances of @other, or it is
 * their holder and grows in nothing but the collection that they are in.
 */
static gboolean
is_explained_by (const BallastRanker *self, const BallastEntry *entry, const BallastEntry *other)
{
  const BallastOwnerStep *own, *others;

  if (!other->grows_itself)
    return FALSE;
  if (find_step_from (self, entry, other) != NULL)
    return TRUE;

  own = find_step_from (self, entry, entry);
  others = find_step_from (self, other, entry);
  return !entry->grows_itself && own != NULL && others != NULL &&
         g_str_equal (own->label, others->label);
}

void
ballast_fold_followers (BallastRanker *self, GPtrArray *suspects, BallastCapture *last)
{
  find_paths (self, suspects, last);
  for (guint i = suspects->len; i-- > 0;)
    for (guint j = 0; j < suspects->len; j++)
      {
        BallastEntry *entry = suspects->pdata[i], *other = suspects->pdata[j];

        if (i != j && is_explained_by (self, entry, other))
          {
            other->rank += entry->rank;
            entry->explanation = other;
            entry->is_suspect = FALSE;
            g_ptr_array_remove_index (suspects, i);
            break;
          }
      }
}

void
ballast_explain_follower (const BallastRanker *self, const BallastEntry *entry, GString *reason)
{
  const BallastEntry *suspect = entry->explanation;

  while (suspect->explanation != NULL)
    suspect = suspect->explanation;

  g_string_printf (reason,
                   find_step_from (self, suspect, entry) != NULL
                       ? _ ("It grows because it holds the suspect %s.")
                       : _ ("It grows because the suspect %s drags it along."),
                   ballast_entry_get_name (self, suspect));
}
