#pragma once

#include "model/compare/ballast-explanation.h"

G_BEGIN_DECLS

/* How much growth is allowed: an amount, or a percentage of A. */
typedef struct
{
  double amount; /* in base units, or percent */
  BallastUnit unit;
  gboolean has_unit; /* a bare number suits any metric */
} BallastBudget;

/* "5MiB", "10%", "250ms", "1000". K, M and G are powers of 1024, with or without "iB" or "B". */
gboolean ballast_budget_parse (const char *text, BallastBudget *budget, GError **error);

/* Fails when the budget is in another unit than @metric. */
gboolean ballast_budget_check (const BallastBudget *self,
                               const BallastMetric *metric,
                               BallastChange change,
                               gboolean *is_exceeded,
                               GError **error);

/* For a budget that holds as shown: why it cannot be said to hold all the same, or NULL. */
char *ballast_budget_dup_doubt (const BallastBudget *self,
                                const BallastComparison *comparison,
                                const BallastExplanation *explanation);

G_END_DECLS
