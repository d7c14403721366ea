#include "model/series/ballast-ranker.h"

/* A site with a smaller share of a suspect's growth does not keep it from being known. */
#define SLIGHT 0.01

typedef struct
{
  BallastStringId name;
  double growth;
  gboolean is_slight;
} Site;

static int
compare_sites (gconstpointer a, gconstpointer b)
{
  const Site *first = a, *second = b;

  return first->is_slight != second->is_slight ? first->is_slight - second->is_slight
                                               : BALLAST_COMPARE (second->growth, first->growth);
}

/* Whether each name is a suspect by itself. */
static guint8 *
judge_sites (const BallastRanker *self, const GArray *plain)
{
  guint8 *is_suspect = g_new0 (guint8, ballast_strings_get_n (self->sites->names));

  for (BallastAccount account = { 0 }; ballast_account_next (&account, plain);)
    {
      BallastJudgement judgement;

      ballast_account_get_values (account, self->sites, self->values);
      judgement = ballast_sites_judge (self->sites, self->values, self->least);
      is_suspect[account.charges->name] = ballast_judgement_weigh (&judgement, 0);
    }

  return is_suspect;
}

static GArray *
list_sites (BallastAccount account, const BallastStringId *name_of_site, const guint8 *is_suspect)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  GArray *sites = g_array_new (FALSE, FALSE, sizeof (Site));
  double growth = 0;

  for (const BallastCharge *charge = account.charges; charge < account.charges + account.n_charges;
       charge++)
    {
      BallastStringId name = name_of_site[charge->site];
      guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, GUINT_TO_POINTER (name)));

      if (charge->growth <= 0)
        continue;
      if (place == 0)
        place = g_array_append_vals (sites, &(Site){ name }, 1)->len;

      g_hash_table_insert (places, GUINT_TO_POINTER (name), GUINT_TO_POINTER (place));
      g_array_index (sites, Site, place - 1).growth += (double) charge->growth;
      growth += (double) charge->growth;
    }

  for (Site *site = (Site *) sites->data; site < (Site *) sites->data + sites->len; site++)
    site->is_slight =
        site->growth < SLIGHT * growth || (!is_suspect[site->name] && site->growth < growth / 2);

  g_array_sort (sites, compare_sites);
  return sites;
}

void
ballast_list_merged (const BallastRanker *self, const GPtrArray *suspects)
{
  g_autoptr (GArray) plain = ballast_sites_assign_blame (self->sites, NULL, self->least);
  g_autofree guint8 *is_suspect = judge_sites (self, plain);
  g_autofree BallastStringId *name_of_site = g_new0 (BallastStringId, self->sites->tree.n_nodes);

  for (guint i = 0; i < plain->len; i++)
    name_of_site[g_array_index (plain, BallastCharge, i).site] =
        g_array_index (plain, BallastCharge, i).name;

  for (guint i = 0; i < suspects->len; i++)
    {
      g_autoptr (GArray) sites =
          list_sites (((BallastEntry *) suspects->pdata[i])->account, name_of_site, is_suspect);
      BallastTrend *trend = self->series->suspects->pdata[i];

      trend->merged = g_new0 (char *, sites->len + 1);
      for (guint j = 0; j < sites->len; j++)
        {
          trend->merged[j] =
              g_strdup (ballast_sites_get_name (self->sites, g_array_index (sites, Site, j).name));
          trend->n_slight += g_array_index (sites, Site, j).is_slight;
        }
    }
}
