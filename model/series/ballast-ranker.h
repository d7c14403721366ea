#pragma once

#include "model/series/ballast-series.h"
#include "model/series/ballast-site-blame.h"

G_BEGIN_DECLS

/* A name while the series is ranked. */
typedef struct _BallastEntry BallastEntry;
struct _BallastEntry
{
  BallastAccount account;
  BallastJudgement judgement;
  gint64 growth, peak;
  guint first_listed; /* the point at which it left the remainder, or 0 */

  gboolean is_suspect;
  gboolean is_freed_at_exit;
  double rank;               /* its rate, with that of what it drags along */
  guint32 site;              /* the one that grew most */
  guint32 blamed;            /* for that site */
  double grown_share;        /* of that site */
  gboolean grows_itself;     /* and not only in the containers that it owns */
  BallastObjectId object;    /* where its path ends, or the root */
  BallastEntry *explanation; /* the suspect that it comes with, or holds */
  BallastTie tie;
};

typedef struct
{
  BallastSeries *series;
  BallastSites *sites;
  double least;
  double period; /* the bytes that a sample stands for, or 0 */
  GPtrArray *entries;
  gint64 *values; /* to work in */
  const gint64 *remainder;
  BallastCapture *last;
  double creep; /* the share of its size by which a name may grow by itself */
} BallastRanker;

static inline const char *
ballast_entry_get_name (const BallastRanker *self, const BallastEntry *entry)
{
  return ballast_sites_get_name (self->sites, entry->account.charges->name);
}

/* The same, for as long as the series lives. */
static inline const char *
ballast_entry_keep_name (const BallastRanker *self, const BallastEntry *entry)
{
  return g_string_chunk_insert (self->series->texts, ballast_entry_get_name (self, entry));
}

/* The suspect whose leak @entry is part of, or else itself. */
static inline BallastEntry *
ballast_entry_get_leader (const BallastEntry *entry)
{
  while (entry->explanation != NULL)
    entry = entry->explanation;

  return (BallastEntry *) entry;
}

/* The steps of ballast_series_rank(). */

/* Clears the growing entries that look like a leak by themselves, but not beside the others:
 * the table of a cache that is full, and the result of a batch job.
 */
void ballast_clear_by_company (BallastRanker *self);

/* Whether the rule would suspect @entry if it had @values, which end @added above its own.
 * @entry is NULL for a name that the series does not have.
 */
typedef gboolean (*BallastSuspicion) (const BallastRanker *ranker,
                                      const BallastEntry *entry,
                                      const gint64 *values,
                                      gint64 added);

/* Sets the slowest leaks of the series, by planting ever faster ones until they are suspected. */
void ballast_find_slowest_leaks (BallastRanker *self, BallastSuspicion is_suspected);

/* Gives @entry the object that its path leads to, of its @objects in the last capture. */
void ballast_entry_choose_object (const BallastRanker *self, BallastEntry *entry, GArray *objects);

/* Adds what only object graphs tell: counts, a path, its ties and the names taken in. */
void ballast_trend_add_owners (BallastTrend *self,
                               const BallastRanker *ranker,
                               const BallastEntry *entry);

/* In an object graph, takes out of @suspects those that are part of another's leak. */
void ballast_fold_followers (BallastRanker *self, GPtrArray *suspects);

/* Gives each of the series' suspects, whose entries are @suspects, the allocation sites that it
 * took in. A known leak or a finding may name one of those.
 */
void ballast_list_merged (const BallastRanker *self, const GPtrArray *suspects);

G_END_DECLS
