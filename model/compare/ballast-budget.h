#pragma once

#include "model/compare/ballast-explanation.h"

G_BEGIN_DECLS

/* How much growth is allowed: an amount, or a percentage of A. */
typedef BallastAmount BallastBudget;

gboolean ballast_budget_parse (const char *text, BallastBudget *budget, GError **error);

/* What is over a budget. */
typedef struct
{
  gint64 growth;            /* 0 if nothing is */
  gboolean is_of_footprint; /* and in bytes, while the rows keep the budget */
} BallastExcess;

/* Where the rows are only part of a footprint and @change @is_of_all of them, that counts too.
 * Fails when the budget is in another unit than the comparison.
 */
gboolean ballast_budget_check (const BallastBudget *self,
                               const BallastComparison *comparison,
                               BallastChange change,
                               gboolean is_of_all,
                               BallastExcess *excess,
                               GError **error);

/* For a budget that holds as shown: fails with why it cannot be said to hold all the same. */
gboolean ballast_budget_may_pass (const BallastBudget *self,
                                  const BallastComparison *comparison,
                                  const BallastExplanation *explanation,
                                  GError **error);

G_END_DECLS
