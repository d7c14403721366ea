#pragma once

#include "model/series/ballast-ranker.h"

G_BEGIN_DECLS

/* Gives each of the series' suspects, whose entries are @suspects, the allocation sites that it
 * took in. A known leak or a finding may name one of those.
 */
void ballast_list_merged (const BallastRanker *self, const GPtrArray *suspects);

G_END_DECLS
