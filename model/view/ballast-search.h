#pragma once

#include "model/tree/ballast-tree.h"

G_BEGIN_DECLS

/* A byte for each string of @tree, set where it contains @text in any letter case. */
guint8 *
ballast_match_names (const BallastTree *tree, const char *text, gboolean is_regex, GError **error);

typedef struct
{
  guint8 *names;
  guint8 *blocks; /* a byte for each object of the graph */
  guint n_matches;
  gint64 total[BALLAST_MAX_COLUMNS]; /* of what lies under any match, counted once */
  GArray *steps;                     /* the matches in the shown tree, heaviest first */
} BallastSearch;

/* Figures come from @base within @base_top, the matches to step through from @shown within its. */
BallastSearch *ballast_search_new (const BallastTree *base,
                                   BallastNodeId base_top,
                                   const BallastTree *shown,
                                   BallastNodeId shown_top,
                                   const char *text,
                                   gboolean is_regex,
                                   GError **error);
BallastSearch *ballast_search_ref (BallastSearch *self);
void ballast_search_unref (BallastSearch *self);

/* By name, and a block also by its description or id. */
gboolean
ballast_search_matches (const BallastSearch *self, const BallastTree *tree, BallastNodeId node);

G_END_DECLS
