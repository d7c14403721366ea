#pragma once

#include "app/workspace/ballast-arrangement.h"
#include "model/compare/ballast-budget.h"

G_BEGIN_DECLS

/* A gate that could not judge does not pass. Each of these fails with the reason. */

/* Whether finding nothing in what is arranged shows that nothing is there. */
gboolean ballast_gate_may_pass (const BallastArrangement *arrangement, GError **error);

/* Whether the change in @view is one that a budget can be held against at all. */
gboolean ballast_gate_can_weigh (const BallastArrangement *arrangement,
                                 const BallastView *view,
                                 GError **error);

/* Whether that change, being within the budget, shows that the budget is kept. */
gboolean ballast_gate_may_pass_change (const BallastArrangement *arrangement,
                                       const BallastBudget *budget,
                                       const BallastView *view,
                                       GError **error);

/* Sets @excess to a sentence if the comparison in @view is over @budget, else to NULL. Where the
 * rows are only part of a footprint and the user has not narrowed the view, that counts too.
 */
gboolean ballast_gate_check_budget (const BallastBudget *budget,
                                    const char *budget_text,
                                    const BallastView *view,
                                    char **excess,
                                    GError **error);

G_END_DECLS
