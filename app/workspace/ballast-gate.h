#pragma once

#include "app/workspace/ballast-arrangement.h"
#include "model/compare/ballast-budget.h"

G_BEGIN_DECLS

/* A gate that could not judge does not pass. Each of these fails with the reason. */

/* Whether finding nothing in what is arranged shows that nothing is there. */
gboolean ballast_gate_may_pass (const BallastArrangement *arrangement, GError **error);

/* Holds the change in @view against @budget, if it is one that can be. */
gboolean ballast_gate_check_budget (const BallastArrangement *arrangement,
                                    const BallastBudget *budget,
                                    const BallastView *view,
                                    BallastExcess *excess,
                                    GError **error);

/* Whether that change, being within the budget, shows that the budget is kept. */
gboolean ballast_gate_may_pass_change (const BallastArrangement *arrangement,
                                       const BallastBudget *budget,
                                       const BallastView *view,
                                       GError **error);

/* Whether having no hitch over the budget, in that share of the running time, shows that it is
 * kept. */
gboolean ballast_gate_may_pass_hitches (const BallastArrangement *arrangement,
                                        double judged,
                                        GError **error);

G_END_DECLS
